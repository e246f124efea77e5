//! An id names one game. Once that is deleted, nothing goes on under it.

use std::{collections::HashSet, fs};

use hypertac::{
    app::Launch,
    game::{GameId, Origin, Setup},
    modes::{Command, FileAction, Start},
    protocol::{Intent, OfferKind},
    store::library,
    system::disk::Folders,
};

use crate::{
    driver::{Driver, WIDE, game},
    online::{host, join, reach},
};

const NAMES: &str = r#"[X "Ann"] [O "Bob"]"#;

fn ids(driver: &Driver) -> Vec<GameId> {
    let entries = library::list(&Folders::under(driver.home.path()));
    entries.iter().map(library::Entry::id).collect()
}

fn delete_only_game(driver: &mut Driver) {
    let mut entries = library::list(&Folders::under(driver.home.path()));
    assert_eq!(entries.len(), 1);
    driver.perform(FileAction::Delete(entries.remove(0)));
}

/// Quits, launches with another game, and then launches into the room.
fn come_back(guest: Driver, invitation: &str) -> Driver {
    let another = Launch {
        setup: Some(Setup::default()),
        ..Launch::default()
    };
    let home = Driver::open(guest.quit(), another, WIDE, 1.0).quit();
    let joining = Launch {
        join: Some((invitation.parse().unwrap(), None)),
        ..Launch::default()
    };
    let mut guest = Driver::open(home, joining, WIDE, 1.0);
    guest.wait_until("the room", |it| it.table().info.room_code().is_some());
    guest
}

#[test]
fn a_game_deleted_in_one_window_goes_on_in_the_other_as_a_copy() {
    let mut first = Driver::new(Launch::default());
    first.play("2222 1111 1211");
    let deleted = first.table().key();
    let mut second = first.second_window();
    first.play("3131 3233");
    delete_only_game(&mut first);
    first.quit();

    second.click("Play on here");
    assert!(second.shows("That game was deleted") && second.library().is_empty());
    assert_eq!(second.table().info.origin, Origin::Copy);
    second.play("3131 3233");
    let driver = second.relaunch();
    assert!(ids(&driver).len() == 1 && !ids(&driver).contains(&deleted));
}

#[test]
fn an_old_file_of_a_deleted_game_is_a_new_game_with_its_own_result() {
    let mut driver = Driver::new(game(NAMES));
    driver.play("2222 1111 1211 3131");
    let earlier = fs::read_to_string(driver.path("current.htac")).unwrap();
    let deleted = driver.table().key();
    driver.play("3233");
    delete_only_game(&mut driver);
    let record = fs::read(driver.path("deleted.json")).unwrap();
    let record: serde_json::Value = serde_json::from_slice(&record).unwrap();
    assert_eq!(record, serde_json::json!({"version": 1, "ids": [deleted]}));

    // Only looking at it does not bring it back either.
    for _ in 0..2 {
        driver.perform(Start::Game(Default::default()));
        assert!(driver.library().is_empty());
        driver.perform(FileAction::Paste(earlier.clone()));
    }
    driver.play("1112 2121");
    assert!(driver.shows("Bob wins!") && driver.shows("Head to head: Ann 1, Bob 1"));
    assert!(ids(&driver).len() == 1 && !ids(&driver).contains(&deleted));
}

#[test]
fn a_deleted_online_game_stays_deleted_when_its_room_is_joined_again() {
    let (mut ada, invitation) = host(Launch::default());
    let mut bo = join(&invitation);
    bo.wait_until("the seat", |bo| bo.shows("Ada to move"));
    ada.play("2222");
    reach([&mut ada, &mut bo], "2222");
    bo.perform(Command::Resign);
    bo.wait_until("the result", |bo| bo.shows("Bo resigned"));
    delete_only_game(&mut bo);

    let mut bo = come_back(bo, &invitation);
    assert!(bo.shows("Bo resigned"));
    bo.click("Leave room");
    bo.perform(Start::Game(Default::default()));
    assert!(bo.library().is_empty());
}

#[test]
fn a_move_taken_back_online_is_in_the_move_list_on_a_later_visit() {
    let (mut ada, invitation) = host(Launch::default());
    let mut bo = join(&invitation);
    bo.wait_until("the seat", |bo| bo.shows("Ada to move"));
    ada.play("2222");
    reach([&mut ada, &mut bo], "2222");
    bo.play("1111");
    reach([&mut ada, &mut bo], "2222 1111");
    bo.perform(Command::Undo);
    ada.wait_until("the offer", |ada| ada.shows("asks to take a move back"));
    ada.perform(Command::Send(Intent::Accept(OfferKind::Takeback)));
    reach([&mut ada, &mut bo], "2222");
    bo.play("3333");
    reach([&mut ada, &mut bo], "2222 3333");

    let mut bo = come_back(bo, &invitation).with_drawers();
    bo.click("Branch at move 1: Bo 1111");
    assert_eq!(bo.moves(), "2222 1111");
}

#[test]
fn each_game_from_a_template_is_filed_under_an_id_of_its_own() {
    let template = |x: &str| {
        format!(
            r#"[Board "3x3"] [SetupX "{x}"] [SetupO "22"] [SetupTurn "O"] [Id "00000000000000a1"]"#
        )
    };
    let mut driver = Driver::new(game(&template("11 21")));
    driver.play("12 31");
    // Another start, and then the first again with its moves taken out.
    for (x, moves) in [("13 23", "12 33"), ("11 21", "13 31")] {
        driver = Driver::open(driver.quit(), game(&template(x)), WIDE, 1.0);
        driver.play(moves);
        assert_eq!(driver.library()[0], moves);
    }
    // One that is only looked at is filed too, and once.
    for _ in 0..2 {
        driver.perform(FileAction::Paste(template("11 12") + " 21 13"));
        driver.perform(Start::Game(Default::default()));
    }
    let ids = ids(&driver);
    assert_eq!(
        (ids.len(), HashSet::<&GameId>::from_iter(&ids).len()),
        (4, 4)
    );
}

#[test]
fn a_set_up_that_is_already_won_starts_no_match() {
    let text = format!(r#"[Board "3x3"] {NAMES} [SetupX "11 21 31"] [SetupO "22"]"#);
    let mut driver = Driver::new(game(&text));
    driver.perform(Command::Rematch);
    assert!(driver.shows("over from the start") && driver.shows("Ann wins!"));
    assert_eq!(driver.table().rematch().match_score(), None);
}
