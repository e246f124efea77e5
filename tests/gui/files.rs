//! Files, the clipboard and the library.

use std::fs;

use egui::{Event, Key, Modifiers, OutputCommand};
use hypertac::{
    app::Launch,
    modes::{Dialog, FileAction},
    platform::{Destination, FileKind, PathPrompt},
    record::Record,
};

use crate::driver::{Driver, WIDE, game, move_names, new_home, read_game};

#[test]
fn a_game_is_copied_and_pasted_as_text_and_bad_text_loses_nothing() {
    let mut driver = Driver::new(game("[Event \"Club\"] 2222 1111 1112"));
    driver.send(Event::Copy);
    let [OutputCommand::CopyText(text)] = &driver.harness.output().platform_output.commands[..]
    else {
        panic!("no copy")
    };
    assert_eq!(
        text.parse::<Record>().unwrap(),
        "[Event \"Club\"] 2222 1111 1112".parse().unwrap()
    );
    driver.send(Event::Paste("1111 1111".into()));
    driver.harness.step();
    assert!(driver.shows("line 1, at '1111'") && driver.saved().tag("Event") == Some("Club"));
    driver.send(Event::Paste("> [Board \"4x4x4\"]\n> 1) 111, 444".into()));
    assert_eq!(
        (driver.moves(), driver.library()),
        ("111 444".into(), vec!["2222 1111 1112".into()])
    );
}

#[test]
fn a_dropped_file_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut driver = Driver::new(Launch::default());
    driver
        .harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(
            "tests/fixtures/game-v1.htac".into(),
        )));
    driver.wait_until("the game", |driver| driver.moves() == "2222 1111 1211 3233");
}

#[test]
fn the_board_follows_the_move_list_and_saving_keeps_the_rest() {
    let mut driver = Driver::new(game("2222 1111 1211 3131")).with_drawers();
    driver.click("Move 1: Player 2 1111");
    driver.click("Next move");
    assert_eq!(driver.moves(), "2222 1111 1211");

    let path = driver.path("mine.htac");
    fs::write(&path, "precious").unwrap();
    let prompt = PathPrompt {
        kind: FileKind::SaveGame,
        path: driver.path("mine").display().to_string(),
        would_replace: false,
    };
    driver.app().perform(Dialog::Path(prompt).into());
    driver.harness.run_steps(3);
    driver.click("Save");
    driver.wait_until("the warning", |driver| driver.shows("already exists"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    // A press that comes before the warning could have been read is dropped.
    driver.pass(1);
    driver.click("Replace it");
    driver.wait_until("the save", |driver| driver.shows("Saved as"));
    assert_eq!(
        move_names(&read_game(&path).unwrap()),
        "2222 1111 1211 3131"
    );
}

#[test]
fn a_library_of_ten_thousand_can_be_used_before_it_is_all_read() {
    let home = new_home();
    fs::create_dir(home.path().join("games")).unwrap();
    for number in 0..10_000 {
        fs::write(
            home.path().join(format!("games/{number:05}.htac")),
            format!("[X \"No. {number}\"] 2222 1111"),
        )
        .unwrap();
    }
    let mut driver = Driver::open(home, Launch::default(), WIDE, 1.0);
    driver.keys_with(Modifiers::COMMAND, &[Key::L]);
    assert!(driver.shows("games so far"));
    driver.click("Delete No. 9999  v  Player 2");
    driver.click("Delete for good");
    assert!(!driver.path("games/09999.htac").exists());
    driver.wait_until("the rest", |driver| {
        driver.shows("9999 games, newest first")
    });
    driver.click("Replay No. 9998  v  Player 2");
    assert_eq!(driver.saved().tag("X"), Some("No. 9998"));
}

#[test]
fn play_goes_on_when_nothing_can_be_saved() {
    let mut driver = Driver::new(Launch::default());
    fs::remove_dir_all(driver.home.path()).unwrap();
    fs::write(driver.home.path(), "not a folder").unwrap();
    driver.play("2222 1111");
    assert!(driver.shows("not being saved") && driver.mode().position().moves().len() == 2);
    fs::remove_file(driver.home.path()).unwrap();
    driver.play("1211");
    assert_eq!(driver.moves(), "2222 1111 1211");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gif_export_shows_progress_and_has_a_frame_for_each_move() {
    let mut driver = Driver::new(game("2222 1111 1211"));
    let path = driver.path("game.gif");
    driver
        .app()
        .perform(FileAction::Transfer(FileKind::Gif, Destination::Known(path.clone())).into());
    driver.wait_until("progress", |driver| driver.shows("Exporting…"));
    let prompt = PathPrompt {
        kind: FileKind::SaveGame,
        path: String::new(),
        would_replace: false,
    };
    driver.app().perform(Dialog::Path(prompt).into());
    driver.wait_until("the export", |driver| driver.shows("Saved as"));
    assert!(
        driver.dialog().is_some(),
        "the export closed another file's prompt"
    );
    assert_eq!(
        gif::DecodeOptions::new()
            .read_info(fs::File::open(path).unwrap())
            .unwrap()
            .into_iter()
            .count(),
        4
    );
}

#[test]
fn looking_far_back_cannot_lose_an_unfinished_game() {
    let mut driver = Driver::new(game("2222 1111 1211 3233")).with_drawers();
    driver.click("First move");
    let mut driver = driver.relaunch();
    driver.play("3333");
    assert_eq!(driver.moves(), "3333");
    driver.click("Branch at move 1: Player 1 2222 1111 1211 …");
    driver.click("Last move");
    assert_eq!(driver.moves(), "2222 1111 1211 3233");
}

#[test]
fn a_replaced_game_is_set_aside_if_the_library_cannot_take_it() {
    let mut driver = Driver::new(game("2222 1111 1112"));
    fs::write(driver.path("games"), "not a folder").unwrap();
    driver.keys(&[Key::R, Key::Enter]);
    assert!(driver.moves().is_empty() && driver.shows("current.kept-1.htac"));
    assert_eq!(
        move_names(&read_game(&driver.path("current.kept-1.htac")).unwrap()),
        "2222 1111 1112"
    );
}

#[test]
fn a_pointer_that_moves_as_a_smaller_game_arrives_points_at_nothing() {
    let mut driver = Driver::new(Launch::default());
    let events = [
        Event::Paste("[Board \"3x3\"] 22".into()),
        Event::PointerMoved(driver.centre("3333")),
    ];
    driver.harness.input_mut().events.extend(events);
    driver.harness.step();
    assert_eq!(
        (driver.moves().as_str(), driver.marks().pointed),
        ("22", None)
    );
}

#[test]
fn pasted_moves_that_do_not_fit_the_default_board_use_the_one_on_screen() {
    let mut driver = Driver::new(game("[Board \"4x4x4\"] [Rules \"gravity\"]"));
    for (pasted, moves) in [
        ("111 441", "111 441"),
        ("[Board \"4x4x4\"] a1 b2", "111 441"),
        ("11 22", "111 221"),
        ("55 11", "111 221"),
    ] {
        driver.send(egui::Event::Paste(pasted.into()));
        driver.harness.step();
        assert_eq!(
            (
                driver.moves(),
                driver.saved().position().board().rules().to_string()
            ),
            (moves.into(), "gravity".into())
        );
    }
    assert!(driver.shows("put [Board \"5x5\"]"));
}

#[test]
fn a_saved_game_with_a_set_up_tag_from_the_first_release_still_opens() {
    let home = crate::driver::new_home();
    std::fs::write(
        home.path().join("current.htac"),
        "[Format \"1\"]\n[FEN \"x8\"]\n1. 2222 *",
    )
    .unwrap();
    let driver = Driver::open(home, Default::default(), crate::driver::WIDE, 1.0);
    assert_eq!(
        (
            driver.mode().position().moves().len(),
            driver.services().notices.list().len()
        ),
        (1, 0)
    );
}

#[test]
fn restart_has_keys_on_a_layout_that_puts_r_on_a_cursor_key() {
    for (key, modifiers) in [
        (egui::Key::R, egui::Modifiers::ALT),
        (egui::Key::F2, egui::Modifiers::NONE),
    ] {
        let mut driver = Driver::new(game("2222 1111 1112"));
        let physical_key = Some(if key == egui::Key::R {
            egui::Key::S
        } else {
            key
        });
        driver.send(egui::Event::Key {
            key,
            physical_key,
            pressed: true,
            repeat: false,
            modifiers,
        });
        driver.harness.run_steps(2);
        assert!(driver.shows("Start a new game?"));
    }
}
