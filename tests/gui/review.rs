//! A game's review in the window: its arrows, a second try, and the puzzles that it leaves.

use egui::Key;
use hypertac::modes::Command;

use crate::driver::{Driver, game};

const LOST_AT_21: &str = "[Board \"3x3\"] 22 21 11 33 13 12 31";

fn reviewed(text: &str) -> Driver {
    let mut driver = Driver::new(game(text));
    open_review(&mut driver);
    driver
}

fn open_review(driver: &mut Driver) {
    driver.click("Review the game");
    driver.wait_until("the review", |driver| driver.shows("Try again"));
}

fn arrows(driver: &Driver) -> Vec<String> {
    let moves = driver.marks().arrows.moves.into_iter();
    moves
        .map(|(cell, _)| driver.mode().cell_name(cell))
        .collect()
}

fn try_move(driver: &mut Driver, name: &str) {
    driver.play(name);
    driver.wait_until("a verdict", |driver| !driver.shows("Looking"));
}

#[test]
fn the_sentence_the_arrows_and_the_punishment_are_one_line() {
    let mut driver = reviewed(LOST_AT_21);
    assert!(driver.shows("Player 2's move 1, 21, was the losing move"));
    driver.click("Show it");
    let marks = driver.marks();
    assert_eq!(driver.mode().cell_name(marks.fault.unwrap()), "21");
    assert!(marks.beacons.len() == 1 && !marks.reasons.is_empty());
    let line = arrows(&driver);
    assert!(driver.shows(&format!("a win in 3, starting at {}", line[0])));

    driver.click("Punishment");
    for name in &line {
        assert_eq!(&arrows(&driver)[0], name);
        driver.click("Step on");
    }
    assert!(driver.mode().position().outcome().is_some());
    driver.click("Done");
    assert!(driver.shows("was the losing move"));
}

#[test]
fn a_second_try_gets_a_verdict_and_leaves_the_game_alone() {
    let mut driver = reviewed(LOST_AT_21);
    let record = driver.table().record().to_string();
    driver.click("Try again");
    for (name, verdict) in [
        ("21", "is the move from the game"),
        ("12", "12 allows Player 1 a win in 3"),
        ("33", "33 draws with best play"),
    ] {
        try_move(&mut driver, name);
        assert!(driver.shows(verdict), "{name}");
        assert!(driver.mode().accepts_moves().is_err());
        driver.click("Try another");
    }
    driver.click("Done");
    assert!(driver.shows("was the losing move"));
    assert_eq!(driver.table().record().to_string(), record);
}

#[test]
fn a_second_try_may_be_for_the_computer_and_may_be_played_on() {
    let mut driver = reviewed(&format!("[OPlayer \"computer:1\"] {LOST_AT_21}"));
    driver.click("Try again");
    try_move(&mut driver, "33");
    driver.click("Play on from here");
    driver.wait_until("the variation", |driver| driver.shows("A variation"));
    assert_eq!(driver.moves(), "22 33");
}

#[test]
fn a_review_closes_by_its_button_or_by_escape() {
    let mut driver = reviewed(LOST_AT_21);
    driver.click("Close the review");
    open_review(&mut driver);
    driver.click("Try again");
    driver.keys(&[Key::Escape]);
    assert!(driver.shows("was the losing move"));
    driver.keys(&[Key::Escape]);
    assert!(driver.shows("Review the game") && driver.marks().fault.is_none());
}

#[test]
fn whoever_resigned_with_a_win_is_told() {
    let mut driver = Driver::new(game("[X \"Ann\"] [O \"Bo\"] 2222 1111"));
    driver.perform(Command::Resign);
    driver.wait_until("the result", |driver| driver.shows("Review the game"));
    open_review(&mut driver);
    assert!(driver.shows("Ann resigned with a win in 3") && driver.shows("comes back as a puzzle"));
    driver.click("Show it");
    assert_eq!(arrows(&driver).len(), 5);
}

#[test]
fn a_caption_names_the_win_that_the_line_takes() {
    let mut driver = reviewed("[Board \"3x3\"] 11 12 33 32 21 13 22");
    driver.click("Punishment");
    assert!(driver.shows(&format!("leaves Player 1 a win at {}", arrows(&driver)[0])));
    driver.click("Play on from here");
    assert!(!driver.table().game.is_variation());
}

#[test]
fn the_reviews_own_move_is_right_even_as_an_opinion() {
    let moves = "222 141 411 444 441 242 343 431 144 342 233 322 332 211 442 112 323 223 333 313 133 433 331 334 111 221 122";
    let mut driver = reviewed(&format!("[Board \"4x4x4\"] {moves}"));
    driver.click("Show it");
    let better = driver.mode().cell_name(driver.marks().beacons[0]);
    driver.click("Try again");
    driver.perform(Command::Redo);
    try_move(&mut driver, &better);
    assert!(driver.shows("Yes, that is better") && driver.shows("the engine's own choice"));
}
