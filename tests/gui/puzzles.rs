//! Puzzles: rated, daily, in a streak, from the player's own games, and as lessons.

use std::{collections::HashSet, fs};

use egui::Key;
use egui_kittest::kittest::Queryable;
use hypertac::{
    app::Launch,
    engine::{
        Limits,
        puzzles::{self, Kind, Puzzle, Verdict},
    },
    modes::{
        Action, Mode,
        catalogue::TOPICS,
        programme::{Programme, Source},
        puzzle::{Attempt, Progress},
    },
    rules::{Cell, Placement},
    store::progress,
    system::disk::Folders,
};
use serde_json::json;

use crate::driver::{Driver, game, solving};

pub fn attempt(driver: &Driver) -> &Attempt {
    let Mode::Puzzle(attempt) = driver.mode() else {
        panic!("no puzzle is open")
    };
    attempt
}

fn puzzle(driver: &Driver) -> &'static Puzzle {
    let Source::BuiltIn(puzzle) = attempt(driver).exercise.source else {
        panic!("this puzzle is not built in")
    };
    puzzle
}

pub fn start(driver: &mut Driver, programme: &str) {
    driver.keys(&[Key::P]);
    driver.click(&format!("Start {programme}"));
}

fn answer(driver: &mut Driver, cell: Cell) {
    driver.app().perform(Action::Place(cell));
    driver.wait_until("the verdict", |driver| {
        !matches!(attempt(driver).progress, Progress::Checking(_))
    });
}

pub fn solve(driver: &mut Driver) {
    let solution = attempt(driver).exercise.problem.solution().unwrap();
    for cell in solution.into_iter().step_by(2) {
        answer(driver, cell);
    }
    assert_eq!(attempt(driver).progress, Progress::Solved);
}

fn err(driver: &mut Driver) {
    let problem = attempt(driver).exercise.problem.clone();
    let is_wrong = |&cell: &_| {
        matches!(
            problem.judge(&[], cell, Limits::new()),
            Some(Verdict::Wrong { .. })
        )
    };
    answer(
        driver,
        problem.position.legal_moves().find(is_wrong).unwrap(),
    );
}

fn rating(driver: &Driver) -> f64 {
    driver.services().training.ratings().puzzle_rating().value()
}

#[test]
fn a_wrong_move_is_refuted_hints_solve_the_puzzle_and_old_progress_is_kept() {
    let mut driver = Driver::new(game("2222"));
    fs::copy(
        "tests/fixtures/puzzles-v1.json",
        driver.path("puzzles.json"),
    )
    .unwrap();
    let puzzle = puzzles::all()
        .iter()
        .find(|it| it.problem.kind == Kind::Win && it.problem.moves == 3)
        .unwrap();
    driver.app().perform(solving(puzzle));
    driver.settle();
    err(&mut driver);
    assert!(driver.shows("Why that fails"));
    assert_eq!(
        driver.mode().position().moves().len(),
        puzzle.problem.position.moves().len() + 2
    );
    let missed = rating(&driver);

    for _ in 0..3 {
        driver.keys(&[Key::H]);
        driver.wait_until("a hint", |driver| driver.shows("HINT 1 OF 3"));
        driver.keys(&[Key::H, Key::H]);
        driver.play(&driver.mode().cell_name(driver.marks().beacons[0]));
        driver.wait_until("the verdict", |driver| {
            !matches!(attempt(driver).progress, Progress::Checking(_))
        });
    }
    assert!(driver.shows("Solved, after a hint or a wrong try") && driver.moves() == "2222");
    let solved = progress::load(&Folders::under(driver.home.path())).unwrap();
    assert_eq!(
        solved,
        ["3x3x3x3-0a1b2c", "4x4x4-9f3a1c", &puzzle.id]
            .map(str::to_owned)
            .into()
    );
    driver.keys(&[Key::R]);
    solve(&mut driver);

    let mut driver = driver.relaunch();
    driver.keys(&[Key::P]);
    assert!(driver.shows(&format!("1 of {} solved", puzzles::all().len())));
    assert!(missed < 1000.0 && rating(&driver) == missed);
    let score = driver.services().training.ratings().by_motif[&puzzle.motif];
    assert_eq!((score.clean, score.tried), (0, 1));
}

#[test]
fn clean_solves_raise_the_rating_and_the_puzzles_follow_it() {
    let mut driver = Driver::new(Launch::default());
    start(&mut driver, "rated puzzles");
    for _ in 0..4 {
        let before = rating(&driver);
        assert!((f64::from(puzzle(&driver).difficulty) - before).abs() < 150.0);
        solve(&mut driver);
        assert!(driver.shows("Solved cleanly") && rating(&driver) > before);
        driver.keys(&[Key::Enter]);
    }
    assert_eq!(driver.services().training.ratings().tried.len(), 4);
}

#[test]
fn the_daily_puzzle_stays_all_day_shows_as_done_and_counts_days() {
    let mut driver = Driver::new(Launch::default());
    let today = driver.services().training.today();
    let notes = [1, 2, 4].map(|ago| json!({"at": 0, "day": today - ago, "kind": "daily_puzzle"}));
    fs::create_dir(driver.path("records")).unwrap();
    fs::write(
        driver.path("records/earlier-0.json"),
        json!({"version": 1, "notes": notes}).to_string(),
    )
    .unwrap();
    driver.keys(&[Key::P]);
    assert!(driver.shows("Solve it to make 3 days in a row"));
    driver.click("Start today's puzzle");
    let daily = puzzle(&driver);
    solve(&mut driver);
    let mut driver = driver.relaunch();
    driver.keys(&[Key::P]);
    assert!(driver.shows("Done for today: 3 days in a row"));
    driver.click("Start today's puzzle");
    assert_eq!(puzzle(&driver).id, daily.id);
}

#[test]
fn a_streak_rises_has_no_hints_and_ends_at_the_first_error() {
    let mut driver = Driver::new(Launch::default());
    start(&mut driver, "streak");
    for _ in 0..3 {
        let last = puzzle(&driver).difficulty;
        driver.keys(&[Key::H]);
        assert!(driver.shows("A streak has no hints"));
        solve(&mut driver);
        driver.keys(&[Key::Enter]);
        assert!(puzzle(&driver).difficulty > last);
    }
    err(&mut driver);
    assert!(driver.shows("The streak ends at 3. Your best is 3."));
    driver.click("New streak");
    solve(&mut driver);
    let mut driver = driver.relaunch();
    driver.keys(&[Key::P]);
    assert!(driver.shows("Your best is 3") && rating(&driver) == 1000.0);
}

#[test]
fn a_missed_win_comes_back_until_it_is_found_cleanly() {
    let mut driver = Driver::new(game(
        "[OPlayer \"computer:1\"] 2222 1111 1211 3131 1112 2121",
    ));
    driver.click("Review the game");
    driver.wait_until("the review", |driver| driver.shows("Show it"));
    let mut driver = driver.relaunch();
    start(&mut driver, "your missed wins");
    assert_eq!(
        (
            attempt(&driver).exercise.problem.moves,
            driver.mode().position().moves().len()
        ),
        (1, 4)
    );
    err(&mut driver);
    driver.keys(&[Key::Escape]);
    solve(&mut driver);
    driver.keys(&[Key::Enter]);
    solve(&mut driver);
    driver.keys(&[Key::Enter]);
    assert!(driver.shows("the wins that you missed in it come here"));
}

#[test]
fn every_strategy_lesson_can_be_finished() {
    let mut driver = Driver::new(Launch::default());
    driver.keys(&[Key::P]);
    driver.click("Train: Lessons");
    for topic in &TOPICS {
        let button = format!("Learn: {}", topic.title);
        driver.harness.get_by_label(&button).scroll_to_me();
        driver.pass(1);
        driver.click(&button);
        for step in &topic.steps {
            assert!(driver.shows(step.text));
            solve(&mut driver);
            driver.keys(&[Key::Enter]);
        }
    }
    assert!(driver.shows("FIRST STEPS") && driver.services().training.ratings().tried.is_empty());
}

#[test]
fn a_beginners_daily_puzzle_varies_over_the_small_boards() {
    let mut driver = Driver::new(Launch::default());
    let mut serve = |day| {
        driver
            .app()
            .perform(Action::NextPuzzle(Programme::Daily(day)));
        puzzle(&driver)
    };
    let served: Vec<&Puzzle> = (20_000..20_100).map(&mut serve).collect();
    assert!(served.iter().map(|it| &it.id).collect::<HashSet<_>>().len() > 80);
    let boards: HashSet<_> = served.iter().map(|it| &it.id[..it.id.len() - 6]).collect();
    assert_eq!(boards.len(), 4);
    assert!(
        served
            .iter()
            .all(|it| it.board().shape().cell_count() <= 81)
    );
}

#[test]
fn a_relay_defence_is_explained_by_where_it_sends_the_opponent() {
    let mut driver = Driver::new(Launch::default());
    let relay = puzzles::all()
        .iter()
        .filter(|it| it.problem.position.board().rules().placement() == Placement::Relay);
    let defences: Vec<_> = relay
        .filter(|it| it.problem.kind == Kind::Defend && it.problem.moves == 2)
        .collect();
    assert!(!defences.is_empty());
    for puzzle in defences {
        driver.app().perform(solving(puzzle));
        solve(&mut driver);
        assert!(
            driver.shows("no quick win: it sends") || driver.shows("just one safe move"),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn a_streak_and_its_half_solved_puzzle_resume_after_a_kill() {
    let mut driver = Driver::new(Launch::default());
    start(&mut driver, "streak");
    solve(&mut driver);
    let mut driver = driver.relaunch();
    assert!(driver.shows("Solved cleanly"));
    driver.keys(&[Key::Enter]);
    let second = puzzle(&driver);

    let mut driver = driver.relaunch();
    assert!(driver.shows("Streak: puzzle 2") && puzzle(&driver).id == second.id);
    err(&mut driver);
    let mut driver = driver.relaunch();
    assert!(driver.shows("The streak ends at 1"));
    driver.click("Leave");
    assert!(matches!(driver.relaunch().mode(), Mode::Local(_)));
}

#[test]
fn leaving_while_a_move_is_judged_does_not_take_it_back() {
    let mut driver = Driver::new(Launch::default());
    let is_long = |it: &&Puzzle| it.problem.kind == Kind::Win && it.problem.moves == 3;
    let puzzle = puzzles::all().iter().find(is_long).unwrap();
    let solution = puzzle.problem.solution().unwrap();
    driver.app().perform(solving(puzzle));
    driver.app().perform(Action::Place(solution[0]));
    driver.harness.step();

    let mut driver = driver.relaunch();
    driver.wait_until("the verdict", |driver| {
        driver.shows("Right so far: 2 to go")
    });
    let driver = driver.relaunch();
    let moves = driver.mode().position().moves();
    assert_eq!(
        moves[puzzle.problem.position.moves().len()..],
        solution[..2]
    );
}

#[test]
fn a_solved_win_that_is_missed_in_another_game_comes_back() {
    let missed = "[OPlayer \"computer:1\"] 2222 1111 1211 3131 1112 2121";
    let mut driver = Driver::new(game(missed));
    let review = |driver: &mut Driver| {
        driver.click("Review the game");
        driver.wait_until("the review", |driver| driver.shows("Show it"));
        driver.services().training.ratings().missed_wins.len()
    };
    let count = review(&mut driver);
    start(&mut driver, "your missed wins");
    solve(&mut driver);
    driver.perform(Action::Leave);
    assert_eq!(review(&mut driver), count - 1);
    driver.send(egui::Event::Paste(format!("[X \"Ann\"] {missed}")));
    assert_eq!(review(&mut driver), count);
}

#[test]
fn the_choice_of_board_is_remembered() {
    let mut driver = Driver::new(Launch::default());
    driver.keys(&[Key::P]);
    driver.click("Puzzles on: All boards");
    driver.click("Score Four");
    let mut driver = driver.relaunch();
    start(&mut driver, "rated puzzles");
    assert_eq!(
        puzzle(&driver).board().rules().placement(),
        Placement::Gravity
    );
}

#[test]
fn no_two_steps_of_the_lessons_are_from_one_game() {
    let steps = TOPICS.iter().flat_map(|topic| &topic.steps);
    let positions: Vec<_> = steps
        .map(|step| &step.puzzle().unwrap().problem.position)
        .collect();
    for (index, one) in positions.iter().enumerate() {
        for other in &positions[..index] {
            let shared = one
                .moves()
                .iter()
                .zip(other.moves())
                .take_while(|(a, b)| a == b);
            assert!(
                one.board() != other.board() || shared.count() < 3,
                "step {index}"
            );
        }
    }
}
