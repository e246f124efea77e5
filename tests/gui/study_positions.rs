//! Setting up a position, playing it out and sharing it; and when the study board stays shut.

use std::rc::Rc;

use egui::{Event, Key};
use hypertac::{
    app::Launch,
    engine::puzzles,
    game::Rated,
    modes::{Command, Dialog, FileAction, Mode, forms::LibraryFilter},
    protocol::position_word,
    rules::Player,
    store::library,
    system::disk::Folders,
};

use crate::{
    driver::{Driver, WIDE, game, playing, solving},
    study::{SCORE_FOUR, board, shown, studying},
};

fn pieces(driver: &Driver) -> [usize; 2] {
    Player::BOTH.map(|side| driver.mode().position().pieces(side).count())
}

#[test]
fn a_floating_piece_is_explained_and_a_set_up_is_kept_from_its_first_piece() {
    let mut driver = studying(SCORE_FOUR);
    driver.click("View: 4 boards");
    driver.pass(2);
    driver.click("Set up…");
    driver.play("222");
    assert!(driver.shows("The piece on 222 floats"));
    assert_eq!(
        driver.marks().fault,
        driver.mode().position().pieces(Player::X).next()
    );
    driver.click("Done");
    driver.keys(&[Key::Escape]);

    let mut driver = driver.relaunch();
    assert!(driver.shows("The piece on 222 floats"));
    driver.click("Piece: O");
    driver.play("221 111");
    driver.click("Undo");
    driver.click("Turn: O to move");
    assert!(driver.shows("No game gets here"));
    driver.click("Done");
    let record = driver.mode().record().to_string();
    assert!(
        record.contains("[SetupX \"222\"]\n[SetupO \"221\"]\n[SetupTurn \"O\"]"),
        "{record}"
    );
    assert_eq!(driver.library().len(), 1);
}

#[test]
fn two_winners_are_explained_and_another_board_can_be_chosen() {
    let mut driver = studying("[Board \"3x3\"] 11 12 21 22 31");
    driver.click("Set up…");
    assert!(driver.shows("X has won already."));
    driver.click("Piece: O");
    driver.play("32");
    assert!(driver.shows("Both sides have a line"));
    driver.play("32");
    assert_eq!(pieces(&driver), [3, 2]);

    driver.click("Game: Plain 3x3");
    driver.click("Relay");
    driver.click("Where: In any flat board");
    driver.click("In board z=3 w=1");
    for _ in 0..4 {
        driver.send(Event::Text("2".to_owned()));
        driver.harness.run_steps(2);
    }
    assert_eq!(pieces(&driver), [0, 1]);
    driver.click("Cancel");
    assert_eq!(shown(&driver), "11 12 21 22 31");
    assert_eq!(driver.services().board.shape.cell_count(), 9);
}

#[test]
fn a_position_is_played_out_against_the_computer_and_is_not_rated() {
    let mut driver = studying("1111 2222");
    driver.click("Play it out");
    driver.click("Play O against Scout (level 2)");
    driver.wait_until("its move", |it| pieces(it) == [2, 1]);
    assert_ne!(driver.table().info.rated, Rated::Yes);
    assert_eq!(driver.table().game.setup().diagram().unwrap().o.len(), 1);

    // It leads back to its study, even after a relaunch, with its moves in it.
    let reply = driver.moves();
    let mut driver = driver.relaunch();
    driver.keys(&[Key::B]);
    assert_eq!(shown(&driver), format!("1111 2222 {reply}"));
    assert_eq!(driver.library(), [shown(&driver)]);
}

#[test]
fn a_friend_is_set_the_puzzle_that_was_shared() {
    let mut driver = studying("[Board \"3x3\"] 11 12 21 22");
    driver.click("Share…");
    driver.wait_until("the task", |it| it.shows("X to play and win in 1."));
    let text = board(&driver)
        .sharing
        .as_ref()
        .unwrap()
        .text(driver.services());

    let mut friend = Driver::new(Launch::default());
    friend.perform(FileAction::Paste(text[..text.len() - 3].to_owned()));
    assert!(friend.shows("That puzzle is cut short"));
    friend.perform(FileAction::Paste(text));
    friend.wait_until("the puzzle", |it| it.shows("A puzzle from a friend"));
    let mut friend = friend.relaunch();
    friend.play("31");
    friend.wait_until("the verdict", |it| it.shows("Solved cleanly"));
    friend.click("Study this position");
    assert_eq!(pieces(&friend), [3, 2]);
}

#[test]
fn a_position_that_is_no_puzzle_opens_as_a_study() {
    let mut driver = studying("[Board \"3x3\"] 22");
    driver.click("Share…");
    driver.wait_until("the answer", |it| it.shows("so this is no puzzle"));
    let mut friend = Driver::new(Launch {
        message: Some(position_word(driver.mode().position())),
        ..Launch::default()
    });
    friend.wait_until("the study", |it| matches!(it.mode(), Mode::Study(_)));
    assert_eq!(pieces(&friend), [1, 0]);
}

#[test]
fn studying_costs_a_game_its_rating_and_a_puzzle_its_credit() {
    let mut driver = Driver::new(Launch {
        controllers: [None, "computer:1".parse().ok()],
        ..Launch::default()
    });
    driver.play("1111");
    assert_eq!(driver.table().info.rated, Rated::Yes);
    driver.keys(&[Key::B]);
    assert_eq!(driver.table().info.rated, Rated::No);
    assert!(driver.shows("no longer rated"));

    let puzzle = &puzzles::all()[0];
    driver.perform(solving(puzzle));
    driver.perform(Command::Study);
    assert_eq!(*driver.mode().position(), puzzle.problem.position);
    assert!(driver.services().training.ratings().tried[&puzzle.id].rating_change < 0.0);
}

#[test]
fn a_game_that_is_going_on_elsewhere_cannot_be_studied_by_any_way_in() {
    let mut driver = studying("2222");
    let in_room = "[Room \"abc\"] [Round \"1\"] 1111 2222 1112 1113";
    driver.perform(FileAction::Paste(in_room.into()));
    assert!(driver.shows("still going on in its room"));
    assert!(matches!(driver.mode(), Mode::Local(_)));

    let first = Driver::new(playing("1111 2222 1112 1113"));
    let text = first.table().record().to_string();
    let mut second = Driver::open(Rc::clone(&first.home), game(&text), WIDE, 1.0);
    second.keys(&[Key::B]);
    assert!(second.shows("No engine help here"));
    let storage = Folders::under(first.home.path());
    library::put(&storage, first.table(), jiff::Timestamp::UNIX_EPOCH).unwrap();
    second.perform(Dialog::Library(LibraryFilter::default()));
    crate::study::click_containing(&mut second, "Study Player");
    assert!(second.shows("still going on in another window"));
    assert!(matches!(second.mode(), Mode::Local(_)));
}
