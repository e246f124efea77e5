//! A data folder that was written by playing in the window, with game ids, version 2 of the journal,
//! an open activity and a deleted game. Every later release must open it whole.

use std::{fs, path::Path, rc::Rc};

use egui::Key;
use hypertac::{
    app::Launch,
    game::{GameId, Rated, Table},
    modes::{Command, FileAction, Start},
    rules::Board,
};
use tempfile::TempDir;

use crate::{
    driver::{Driver, WIDE, new_home},
    released::{FIXTURES, assert_no_notices, copy_folder, describe, library_tables},
};

const LIBRARY: [(&str, &str); 4] = [
    (
        "dfc554d0445d07fe",
        "4x4x4 gravity, Player 1 v Player 2: 241 242 231 243",
    ),
    (
        "8b61cc48ff48b7da",
        "3x3 classic, Player 1 v Computer (level 1): 22 31 11 33 13 32, O won",
    ),
    (
        "597db8292c71359d",
        "3x3 classic, Zoë v Bo: 11 12 21 22 31, X won",
    ),
    (
        "1f061fae507e61b6",
        "3x3 classic, Player 1 v Player 2: 22 11 12 32 13 31 21 23 33, drawn",
    ),
];
const DELETED: &str = "721347ff3d49d214";

fn home() -> Rc<TempDir> {
    let home = new_home();
    copy_folder(&Path::new(FIXTURES).join("home-with-ids"), home.path());
    home
}

fn open(home: Rc<TempDir>) -> Driver {
    Driver::open(home, Launch::default(), WIDE, 1.0)
}

fn games_between(driver: &Driver, names: [&str; 2]) -> Option<(u32, u32)> {
    let ratings = driver.services().training.ratings();
    let results = ratings.between(&names.map(str::to_owned))?.results;
    Some((results.wins, results.games()))
}

#[test]
fn the_folder_with_ids_opens_whole() {
    let mut driver = open(home());
    for _ in 0..2 {
        assert!(driver.shows("Streak: puzzle 2"));
        let behind = "3x3 classic, Player 1 v Player 2: 13 12 23 22 33, X won";
        assert_eq!(describe(driver.table()), behind);

        let games = library_tables(&driver);
        let found: Vec<_> = games
            .iter()
            .map(|it| (it.key().to_string(), describe(it)))
            .collect();
        assert_eq!(
            found,
            LIBRARY.map(|(id, game)| (id.to_owned(), game.to_owned()))
        );
        assert_eq!(games[1].info.rated, Rated::Yes);
        assert!(games[3].record().to_string().contains("(2. 33 13)"));

        driver.keys(&[Key::P, Key::Escape]);
        let training = &driver.services().training;
        let ratings = training.ratings();
        let ladder = ratings
            .on_ladder(Board::classic("3x3".parse().unwrap()))
            .unwrap();
        assert_eq!(
            (ladder.results[0].losses, ladder.results[0].games()),
            (1, 1)
        );
        assert_eq!(ladder.rating.to_string(), "543?");
        assert_eq!(
            ratings.change_from(games[1].key()).map(f64::round),
            Some(-116.0)
        );
        assert_eq!(games_between(&driver, ["Zoë", "Bo"]), Some((1, 1)));
        assert!(ratings.best_streak == 1 && training.is_solved("3x3x3x3-relay-8e9824"));
        assert_no_notices(&driver);
        driver = driver.relaunch();
    }
}

#[test]
fn its_deleted_game_stays_deleted() {
    let mut driver = open(home());
    driver.perform(Start::Game(Table::default()));
    let earlier = format!(r#"[Board "3x3"] [Id "{DELETED}"] 13 12 23"#);
    driver.perform(FileAction::Paste(earlier));
    driver.perform(Command::PlayOn);
    assert!(driver.shows("That game was deleted"));
    assert_ne!(driver.table().info.id, GameId::from_hex(DELETED));
    assert_eq!(library_tables(&driver).len(), LIBRARY.len());
}

#[test]
fn a_name_is_one_person_however_its_accent_is_encoded() {
    let mut driver = open(home());
    driver.keys(&[Key::P]);
    assert_eq!(games_between(&driver, ["Zoe\u{308}", "Bo"]), Some((1, 1)));
}

#[test]
fn a_damaged_list_of_deleted_games_is_set_aside_with_its_cause() {
    let home = home();
    fs::write(
        home.path().join("deleted.json"),
        r#"{"version": "1", "ids": []}"#,
    )
    .unwrap();
    let driver = open(home);
    assert!(driver.shows(r#"deleted.damaged-1.json: its version is "1", not 1"#));
    assert_eq!(library_tables(&driver).len(), LIBRARY.len());
}
