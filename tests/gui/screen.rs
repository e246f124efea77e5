//! What is on screen, and that it holds still.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use hypertac::{app::Launch, engine::puzzles, modes::Action, view::View};

use crate::driver::{Driver, game, solving};

fn type_name(driver: &mut Driver, name: &str) {
    name.chars()
        .for_each(|digit| driver.send(Event::Text(digit.into())));
    driver.harness.step();
}

#[test]
fn a_first_launch_is_the_board_the_players_and_the_view_switch_and_drawers_are_remembered() {
    let driver = Driver::new(Launch::default());
    let controls = |driver: &Driver| {
        driver
            .harness
            .query_all_by(|node| egui::accessibility::is_input(node.role()))
            .count()
    };
    assert!(
        controls(&driver) <= 20 && driver.shows("Player 2") && !driver.shows("Map"),
        "{}",
        controls(&driver)
    );
    assert!(
        driver.board_rect().size().min_elem() >= 700.0 && driver.board_rect().width() >= 1000.0
    );
    let mut driver = driver.with_drawers();
    driver.harness.run_steps(5);
    let driver = driver.relaunch();
    assert!(driver.shows("Map") && driver.shows("Previous move"));
}

#[test]
fn nothing_moves_while_a_finished_game_is_stepped_through_and_reviewed() {
    let mut driver = Driver::new(game("2222 1111")).with_drawers();
    let steps = |driver: &Driver| {
        ["Board", "Previous move", "Next move", "Undo"].map(|name| driver.rect_of(name))
    };
    let before = steps(&driver);
    driver.send(Event::Paste("[Board \"3x3\"] 22 21 11 33 13 12 31".into()));
    driver.harness.step();
    driver.click("Review the game");
    driver.wait_until("the review", |driver| driver.shows("Show it"));
    let cards = |driver: &Driver| ["Rematch", "Try again"].map(|name| driver.rect_of(name));
    let reviewed = cards(&driver);
    for name in ["Previous move", "Show it", "First move", "Last move"] {
        driver.click(name);
        assert_eq!(
            (steps(&driver), cards(&driver)),
            (before, reviewed),
            "{name}"
        );
    }
}

#[test]
fn a_cell_is_played_by_typing_its_name() {
    let mut driver = Driver::new(Launch::default());
    type_name(&mut driver, "31");
    assert!(driver.shows("Play at 3 1 _ _") && driver.marks().candidates.len() == 9);
    driver.keys(&[Key::Backspace]);
    type_name(&mut driver, "221");
    driver.keys(&[Key::Enter]);
    assert!(driver.moves() == "3221" && !driver.shows("Cannot play"));
    type_name(&mut driver, "14");
    assert!(driver.shows("from 1 to 3"));
    type_name(&mut driver, "01113");
    assert_eq!(driver.moves(), "3221 1113");
}

#[test]
fn the_cursor_appears_only_once_a_key_is_used() {
    let mut driver = Driver::new(Launch::default());
    driver.play("2222");
    assert_eq!(driver.marks().cursor, None);
    driver.keys(&[Key::ArrowRight]);
    assert!(driver.marks().cursor.is_some());
    driver.play("3333");
    assert_eq!(driver.marks().cursor, None);
}

#[test]
fn a_puzzle_leaves_the_players_view_alone() {
    for view in [View::Whole, View::Cubes, View::Flat] {
        let mut driver = Driver::new(Launch {
            view: Some(view),
            ..Launch::default()
        });
        let on = |shape: &str| {
            puzzles::all()
                .iter()
                .find(|it| it.board().shape().to_string() == shape)
                .unwrap()
        };
        for action in [solving(on("4x4x4")), solving(on("4x4x4x4")), Action::Leave] {
            driver.app().perform(action);
            let board = &driver.services().board;
            assert_eq!(board.camera.view(), view.on(board.shape));
        }
    }
}

#[test]
fn choosing_a_game_moves_none_of_the_forms_controls() {
    for (key, modifiers, prefix, [middle, last]) in [
        (Key::N, Modifiers::COMMAND, "", ["Game: Custom", "Start"]),
        (Key::C, Modifiers::NONE, "Game: ", ["Fair start", "Host"]),
    ] {
        let mut driver = Driver::new(Launch::default());
        driver.keys_with(modifiers, &[key]);
        let places =
            |driver: &Driver| ["Clock: None", middle, last].map(|name| driver.rect_of(name));
        let before = places(&driver);
        for name in [
            "Relay",
            "Score Four",
            "Contest",
            "Three boards",
            "Qubic",
            "Grand",
            "Plain 3x3",
        ] {
            driver.click(&format!("{prefix}{name}"));
            assert_eq!(places(&driver), before, "{name}");
        }
    }
}
