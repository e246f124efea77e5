//! What a screen reader and a keyboard get.

use egui::{Key, Modifiers, Role, accesskit};
use egui_kittest::kittest::{NodeT, Queryable};
use hypertac::app::Launch;

use crate::driver::{Driver, game};

fn announced(driver: &Driver) -> String {
    let status = driver.harness.get_by_role(Role::Status).accesskit_node();
    assert_eq!(status.live(), accesskit::Live::Polite);
    status.label().unwrap()
}

#[test]
fn the_cursor_each_move_and_the_result_are_announced() {
    let mut driver = Driver::new(game("2222 1112 3333 1213"));
    driver.keys(&[Key::ArrowRight]);
    assert_eq!(announced(&driver), "2111, empty");
    driver.keys(&[Key::ArrowLeft]);
    assert_eq!(
        announced(&driver),
        "1111, empty, completes a line for Player 1"
    );
    driver.keys(&[Key::Space]);
    assert_eq!(announced(&driver), "Player 1 played 1111. Player 1 wins.");
}

#[test]
fn every_control_on_every_sheet_has_a_name() {
    let sheets = [
        (Modifiers::NONE, Key::F1),
        (Modifiers::NONE, Key::C),
        (Modifiers::NONE, Key::R),
        (Modifiers::NONE, Key::P),
    ];
    let more = [Key::N, Key::Comma, Key::L].map(|key| (Modifiers::COMMAND, key));
    for (modifiers, key) in sheets.into_iter().chain(more) {
        let mut driver = Driver::new(game("2222 1111 1112")).with_drawers();
        driver.keys_with(modifiers, &[key]);
        assert!(driver.dialog().is_some(), "{key:?}");
        let controls: Vec<_> = driver
            .harness
            .query_all_by(|node| egui::accessibility::is_input(node.role()))
            .collect();
        assert!(controls.len() > 20);
        for control in controls {
            assert!(
                control
                    .accesskit_node()
                    .label()
                    .is_some_and(|name| name.contains(char::is_alphanumeric)),
                "{control:?}"
            );
        }
    }
}

#[test]
fn tab_reaches_the_controls_and_escape_returns_to_the_board() {
    let mut driver = Driver::new(Launch::default()).with_drawers();
    assert!(driver.harness.get_by_label("Board").is_focused());
    for _ in 0..80 {
        if !driver.harness.get_by_label("Threats").is_focused() {
            driver.keys(&[Key::Tab]);
        }
    }
    driver.keys(&[Key::Space]);
    assert!(!driver.services().settings.show_threats && driver.moves().is_empty());
    driver.keys(&[Key::Escape, Key::Space, Key::Space]);
    assert_eq!(driver.moves(), "1111");
}

#[test]
fn a_clicked_button_does_not_take_the_keyboard() {
    let mut driver = Driver::new(Launch::default()).with_drawers();
    driver.click("Zoom out");
    driver.keys(&[Key::ArrowRight, Key::Space]);
    assert_eq!(driver.moves(), "2111");
}
