//! Puzzles and fair starts.

use egui::Key;
use hypertac::{
    app::Launch,
    disk::Folders,
    engine::{
        Limits,
        openings::fair_starts,
        puzzles::{self, Kind, Verdict},
    },
    modes::{
        Mode,
        puzzle::{Attempt, Standing},
    },
    store::progress,
};

use crate::driver::{Driver, game};

fn attempt(driver: &Driver) -> &Attempt {
    let Mode::Puzzle(attempt) = driver.mode() else { panic!("no puzzle is open") };
    attempt
}

#[test]
fn a_wrong_move_is_refuted_hints_solve_the_puzzle_and_progress_is_kept() {
    let mut driver = Driver::new(game("2222"));
    std::fs::copy("tests/fixtures/puzzles-v1.json", driver.path("puzzles.json")).unwrap();
    let puzzle = puzzles::all().iter().find(|puzzle| puzzle.kind == Kind::Win && puzzle.moves == 3).unwrap();
    driver.app().perform(Attempt::start(puzzle));
    driver.settle();

    let is_wrong = |&cell: &_| matches!(puzzle.judge(&[], cell, Limits::new()), Some(Verdict::Wrong { .. }));
    driver.play(&driver.mode().cell_name(puzzle.position.legal_moves().find(is_wrong).unwrap()));
    driver.wait_until("the refutation", |driver| driver.shows("Why that fails"));
    assert_eq!(driver.mode().position().moves().len(), puzzle.position.moves().len() + 2);

    for _ in 0..3 {
        driver.keys(&[Key::H]);
        driver.wait_until("a hint", |driver| !driver.marks().beacons.is_empty());
        driver.play(&driver.mode().cell_name(driver.marks().beacons[0]));
        driver.wait_until("the verdict", |driver| !matches!(attempt(driver).standing, Standing::Checking(_)));
    }
    assert_eq!((attempt(&driver).standing, driver.moves().as_str()), (Standing::Solved, "2222"));
    let solved = progress::load(&Folders::under(driver.home.path())).unwrap();
    assert_eq!(solved, ["3x3x3x3-0a1b2c", "4x4x4-9f3a1c", &puzzle.id].map(str::to_owned).into());

    let mut driver = driver.relaunch();
    driver.keys(&[Key::P]);
    assert!(driver.shows(&format!("1 of {} solved", puzzles::all().len())));
    driver.click("Today's puzzle");
    assert!(attempt(&driver).puzzle.grade() > 1);
}

#[test]
fn contest_starts_fair_and_a_rematch_replays_the_opening_with_seats_swapped() {
    let mut driver = Driver::new(Launch::default());
    driver.click("New game…");
    assert!(driver.shows("The first player can always win"));
    driver.click("Contest");
    driver.click("Start");
    let (opening, position) = (driver.moves(), driver.mode().position().clone());
    assert!(fair_starts(position.board()).any(|moves| moves == position.moves()));
    driver.play(&driver.mode().cell_name(position.legal_moves().next().unwrap()));
    for name in ["Moves and aids", "Resign", "Resign the game", "Rematch"] {
        driver.click(name);
    }
    assert_eq!((driver.moves(), driver.saved().tag("X")), (opening, Some("Player 2")));
}
