//! The ladder, head-to-head records, the journal that they come from, and the library's list.

use std::fs;

use egui::{Event, Key, Modifiers};
use hypertac::{
    app::Launch,
    engine::{Level, ladder::Ladder, puzzles::Motif},
    game::Controller,
    modes::{Action, Command, catalogue::GAME_PRESETS},
    rules::{Board, Player},
};

use crate::driver::{Driver, WIDE, game};

const WON: &str = "2222 1111 1211 3131 3233";

pub fn rated_games(driver: &Driver) -> u32 {
    driver
        .services()
        .training
        .ratings()
        .on_ladder(Board::default())
        .unwrap()
        .results
        .iter()
        .map(|it| it.games())
        .sum()
}

pub fn against_level_1() -> Launch {
    Launch {
        controllers: [None, Some("computer:1".parse().unwrap())],
        ..Launch::default()
    }
}

pub fn open_and_resign(driver: &mut Driver, meanwhile: impl Fn(&mut Driver)) {
    driver.play("2222");
    driver.wait_until("a reply", |driver| {
        driver.mode().position().moves().len() == 2
    });
    meanwhile(driver);
    for name in ["Moves and aids", "Resign", "Resign the game"] {
        driver.click(name);
    }
}

#[test]
fn every_preset_has_a_ladder_that_never_falls() {
    for preset in &GAME_PRESETS {
        let ratings =
            Level::ALL.map(|level| Ladder::built_in(preset.board()).unwrap().rating(level));
        assert!(
            ratings.is_sorted() && ratings[4] > ratings[0],
            "{}: {ratings:?}",
            preset.name
        );
    }
}

#[test]
fn a_win_on_the_ladder_raises_the_rating_and_the_sides_take_turns_to_start() {
    let mut driver = Driver::new(game("[Board \"3x3\"]"));
    driver.keys(&[Key::P]);
    for name in [
        "Train: Ladder",
        "Ladder of: Plain 3x3",
        "Tesseract",
        "Play Scout",
    ] {
        driver.click(name);
    }
    let before = driver
        .services()
        .training
        .ratings()
        .on_ladder(Board::default())
        .unwrap();
    while driver.table().game.result().is_none() {
        let best = hypertac::engine::Engine::new()
            .choose(driver.mode().position(), Default::default())
            .unwrap();
        driver.app().perform(Action::Place(best));
        driver.wait_until("a reply", |driver| {
            driver.mode().position().to_move() != Some(Player::O)
        });
    }
    assert!(driver.shows("Your rating: ") && driver.shows("Up next: "));

    let mut driver = driver.relaunch();
    driver.keys(&[Key::P]);
    driver.click("Train: Ladder");
    assert!(driver.shows("Ladder of: Tesseract"));
    driver.settle();
    let after = driver
        .services()
        .training
        .ratings()
        .on_ladder(Board::default())
        .unwrap();
    assert!(
        after.rating.value() > before.rating.value()
            && after.next_opponent() > before.next_opponent()
    );
    assert!(driver.shows("You won 1, drew 0 and lost 0."));
    driver.click("Play Scout");
    assert_eq!(driver.table().controller(Player::O), Controller::Human);
}

#[test]
fn a_game_with_a_hint_or_an_undo_is_not_rated_even_across_a_relaunch() {
    let nothing = |_: &mut Driver| {};
    let hint = |driver: &mut Driver| driver.keys(&[Key::H]);
    let undo = |driver: &mut Driver| {
        driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
        driver.play("1111");
        driver.wait_until("a reply", |driver| {
            driver.mode().position().moves().len() == 2
        });
    };
    let redo = |driver: &mut Driver| driver.keys_with(Modifiers::COMMAND, &[Key::Z, Key::Y]);
    for (help, rated) in [
        (nothing as fn(&mut Driver), 1),
        (hint, 0),
        (undo, 0),
        (redo, 0),
    ] {
        let mut driver = Driver::new(against_level_1());
        open_and_resign(&mut driver, |driver| {
            help(driver);
            let home = driver.home.clone();
            drop(std::mem::replace(driver, Driver::new(Launch::default())));
            *driver = Driver::open(home, Launch::default(), WIDE, 1.0);
        });
        assert_eq!(
            (rated_games(&driver), driver.shows("Not rated")),
            (rated, rated == 0)
        );
    }
}

#[test]
fn resigning_while_looking_back_counts_and_playing_on_adds_nothing() {
    let mut driver = Driver::new(against_level_1());
    open_and_resign(&mut driver, |driver| {
        driver.play("1112");
        driver.wait_until("a reply", |driver| {
            driver.mode().position().moves().len() == 4
        });
        driver.app().perform(Command::Seek(2).into());
    });
    assert_eq!(rated_games(&driver), 1);
    for command in [Command::Seek(2), Command::PlayOn] {
        driver.app().perform(command.into());
    }
    driver.settle();
    assert_eq!((driver.library().len(), rated_games(&driver)), (1, 1));
}

#[test]
fn a_pasted_game_is_not_rated_whatever_it_says() {
    let mut driver = Driver::new(Launch::default());
    driver.send(Event::Paste(
        "[OPlayer \"computer:5\"] [Rated \"yes\"] 2222 1111 1211 3131".into(),
    ));
    driver.settle();
    driver.play("3233");
    assert!(driver.shows("Not rated") && rated_games(&driver) == 0);
}

#[test]
fn two_named_people_get_their_record_whoever_starts() {
    let mut driver = Driver::new(game("[X \"Ann\"] [O \"Bo\"]"));
    driver.play(WON);
    assert!(driver.shows("Head to head: Ann 1, Bo 0"));
    for command in [Command::Seek(4), Command::PlayOn] {
        driver.app().perform(command.into());
    }
    driver.settle();
    driver.play("1112 2121");
    assert!(driver.shows("Bo wins in this variation"));
    driver.click("Back to the game");
    assert!(driver.shows("Head to head: Ann 1, Bo 0"));
    driver.send(Event::Paste(
        "[Time \"12:00:00\"] [X \"bo\"] [O \"ANN\"]".into(),
    ));
    driver.settle();
    driver.play(WON);
    assert_eq!(driver.services().training.ratings().pairs.len(), 1);
    assert!(driver.shows("Head to head: Ann 1, Bo 1") || driver.shows("Head to head: bo 1, ANN 1"));
}

#[test]
fn two_copies_both_count_and_a_damaged_page_is_set_aside_with_a_notice() {
    let mut first = Driver::new(against_level_1());
    let mut second = Driver::open(first.home.clone(), against_level_1(), WIDE, 1.0);
    open_and_resign(&mut first, |_| {});
    open_and_resign(&mut second, |_| {});
    drop(second);
    fs::write(
        first.path("records/torn-0.json"),
        "{\"version\":1,\"notes\":[{\"at",
    )
    .unwrap();
    let mut driver = first.relaunch();
    driver.keys(&[Key::P]);
    assert_eq!(rated_games(&driver), 2);
    assert!(
        driver
            .services()
            .notices
            .list()
            .iter()
            .any(|notice| notice.text.contains("torn-0.damaged-1.json"))
    );
    assert!(
        fs::read_to_string(driver.path("records/torn-0.damaged-1.json"))
            .unwrap()
            .ends_with("at")
    );
}

#[test]
fn records_of_version_1_are_read_whole() {
    let mut driver = Driver::new(Launch::default());
    fs::create_dir(driver.path("records")).unwrap();
    fs::copy(
        "tests/fixtures/records-v1.json",
        driver.path("records/old-0.json"),
    )
    .unwrap();
    driver.keys(&[Key::P]);
    let records = &driver.services().training.ratings();
    assert_eq!(
        records.on_ladder(GAME_PRESETS[1].board()).unwrap().results[2].wins,
        1
    );
    assert_eq!(
        (
            records.pairs[0].results.losses,
            records.by_motif[&Motif::DoubleThreat].clean
        ),
        (1, 1)
    );
    assert_eq!(
        (
            records.days_in_a_row(20813),
            records.best_streak,
            records.missed_wins.len()
        ),
        (1, 7, 1)
    );
    assert_eq!(records.puzzle_rating().to_string(), "1121?");
}

#[test]
fn the_library_is_filtered_by_preset_player_and_result() {
    let mut driver = Driver::new(Launch::default());
    fs::create_dir(driver.path("games")).unwrap();
    for number in 0..600 {
        let text = match number % 3 {
            0 => format!("[X \"Ann\"] [O \"Bo\"] {WON}"),
            1 => format!("[X \"Cy\"] [O \"Ann\"] {WON}"),
            _ => "[Board \"4x4x4\"] [X \"Bo\"] 111 222 333".to_owned(),
        };
        fs::write(driver.path(&format!("games/{number:03}.htac")), text).unwrap();
    }
    driver.keys_with(Modifiers::COMMAND, &[Key::L]);
    driver.wait_until("the list", |driver| driver.shows("600 games, newest first"));
    driver.type_into("Player", "ann");
    assert!(driver.shows("400 games"));
    for name in ["Result: Any result", "They lost"] {
        driver.click(name);
    }
    assert!(driver.shows("200 games") && driver.shows("Cy  v  Ann") && !driver.shows("Ann  v  Bo"));
    for name in ["Game: All games", "Qubic"] {
        driver.click(name);
    }
    assert!(driver.shows("No game matches"));
}

#[test]
fn a_game_left_after_two_moves_stays_out_of_the_library() {
    for (moves, kept) in [("2222 1111", 0), ("2222 1111 1211", 1)] {
        let mut driver = Driver::new(game(moves));
        for name in ["New game…", "Start"] {
            driver.click(name);
        }
        assert_eq!(driver.library().len(), kept);
    }
}
