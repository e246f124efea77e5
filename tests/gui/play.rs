//! Two people at one screen.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use hypertac::{
    app::Launch,
    platform::Cue,
    record::cell_name,
    rules::{Outcome, Player},
    view::{Attention, View},
};

use crate::driver::{Driver, game, new_home};

const VIEWS: [View; 3] = [View::Whole, View::Cubes, View::Flat];

#[test]
fn every_cell_can_be_clicked_in_every_view_at_every_scale() {
    for (view, scale) in VIEWS
        .into_iter()
        .flat_map(|view| [1.0, 1.5, 2.0].map(|scale| (view, scale)))
    {
        let launch = Launch {
            view: Some(view),
            ..game("[Rules \"most-lines\"]")
        };
        let mut driver = Driver::open(new_home(), launch, vec2(800.0, 800.0), scale);
        let least = if view == View::Whole { 28.0 } else { 20.0 };
        assert!(
            driver.projection().closest_cells() >= least,
            "{view:?}: {}",
            driver.projection().closest_cells()
        );
        let shape = driver.services().board.shape;
        let names = shape
            .cells()
            .map(|cell| cell_name(shape, cell))
            .collect::<Vec<_>>()
            .join(" ");
        driver.play(&names);
        assert_eq!(driver.moves(), names, "{view:?} at {scale}");
    }
}

#[test]
fn a_win_is_explained_kept_and_can_be_undone() {
    let mut driver = Driver::new(Launch::default());
    let board = driver.board_rect();
    driver.play("2222 1111 1211 3131 3233");
    assert!(driver.shows("Player 1 wins!") && driver.shows("x rises, y stays, z rises, w rises"));
    assert_eq!((driver.board_rect(), driver.library().len()), (board, 1));
    assert_eq!(
        driver.cues.try_iter().collect::<Vec<_>>(),
        [
            Cue::Move(Player::X),
            Cue::Move(Player::O),
            Cue::Threat,
            Cue::Threat,
            Cue::Win
        ]
    );
    driver.play("1112");
    assert!(driver.shows("The game is over"));
    driver.keys_with(Modifiers::COMMAND, &[Key::Z, Key::Z]);
    assert_eq!(driver.moves(), "2222 1111 1211");
    driver.keys_with(Modifiers::COMMAND | Modifiers::SHIFT, &[Key::Z, Key::Z]);
    assert_eq!(driver.saved().outcome(), Some(Outcome::Win(Player::X)));
    driver.click("Rematch");
    assert_eq!(
        (driver.saved().tag("X"), driver.library().len()),
        (Some("Player 2"), 1)
    );
    assert!(driver.shows("Player 1 leads Player 2 by 1–0"));
}

#[test]
fn the_keyboard_alone_plays_and_wraps_round() {
    let mut driver = Driver::new(Launch::default());
    driver.keys(&[Key::Space, Key::Space, Key::Enter]);
    assert!(driver.shows("Cannot play 1111: that cell is already occupied by Player 1"));
    driver.keys(&[
        Key::ArrowLeft,
        Key::Enter,
        Key::ArrowUp,
        Key::W,
        Key::A,
        Key::Space,
    ]);
    driver.keys(&[
        Key::ArrowRight,
        Key::ArrowDown,
        Key::S,
        Key::D,
        Key::D,
        Key::Space,
    ]);
    assert_eq!(driver.moves(), "1111 3111 3223 1112");
    assert_eq!(driver.relaunch().mode().position().moves().len(), 4);
}

#[test]
fn movement_follows_a_keys_place_and_commands_its_letter() {
    let mut driver = Driver::new(Launch::default());
    let press = |key, place| Event::Key {
        key,
        physical_key: Some(place),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    driver.send(press(Key::Z, Key::W));
    assert_eq!(driver.services().notices.announcement(), "1121, empty");
    driver.send(press(Key::T, Key::K));
    driver.harness.step();
    assert!(driver.shows("Show the panels"));
}

#[test]
fn losing_focus_ends_a_drag() {
    let mut driver = Driver::new(Launch::default());
    let pos = driver.centre("2222");
    driver.send(Event::PointerMoved(pos));
    driver.send(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    driver.send(Event::PointerMoved(pos + vec2(30.0, 0.0)));
    driver.send(Event::WindowFocused(false));
    let before = driver.projection().lens.matrix;
    driver.send(Event::WindowFocused(true));
    driver.send(Event::PointerMoved(pos + vec2(90.0, 0.0)));
    assert_eq!(driver.projection().lens.matrix, before);
}

#[test]
fn the_wheel_and_a_pinch_zoom_within_bounds() {
    let mut driver = Driver::new(Launch::default());
    let fitted = driver.projection().scale;
    driver.send(Event::PointerMoved(driver.centre("2222")));
    driver.send(Event::Zoom(1.5));
    assert!((driver.projection().scale / fitted - 1.5).abs() < 1e-3);
    let unit = MouseWheelUnit::Point;
    let phase = egui::TouchPhase::Move;
    driver.send(Event::MouseWheel {
        unit,
        delta: vec2(0.0, -1e6),
        phase,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    });
    assert!((driver.projection().scale / fitted - 0.5).abs() < 1e-3);
}

#[test]
fn a_piece_can_be_placed_while_the_board_unfolds() {
    let mut driver = Driver::new(Launch::default());
    driver.keys(&[Key::Space, Key::CloseBracket, Key::CloseBracket]);
    assert!(driver.services().board.camera.is_moving());
    driver.keys(&[Key::Space]);
    assert_eq!(
        (
            driver.moves().as_str(),
            driver.services().board.camera.view()
        ),
        ("1111", View::Flat)
    );
}

#[test]
fn the_map_shares_hover_and_takes_clicks() {
    let mut driver = Driver::new(Launch::default()).with_drawers();
    let middle = driver.rect_of("Map").center() - vec2(0.0, 12.0);
    driver.click_at(middle);
    assert_eq!(driver.moves(), "2222");
    assert_eq!(
        driver.services().board.attention,
        Attention::Pointer(driver.mode().position().moves()[0])
    );
}

#[test]
fn restarting_asks_first_and_keeps_the_game() {
    let mut driver = Driver::new(game("2222 1111 1112"));
    driver.keys(&[Key::R, Key::Escape]);
    assert_eq!(driver.moves(), "2222 1111 1112");
    driver.keys(&[Key::R, Key::Enter]);
    assert_eq!(
        (driver.moves(), driver.library()),
        (String::new(), vec!["2222 1111 1112".to_owned()])
    );
}

#[test]
fn the_banned_centre_cannot_be_played_by_mouse_or_key() {
    let mut driver = Driver::new(game("[Board \"3x3\"] [Rules \"no-centre\"]"));
    driver.play("22");
    driver.keys(&[Key::ArrowRight, Key::ArrowUp, Key::Space]);
    assert!(driver.moves().is_empty() && driver.shows("the centre is banned"));
}

#[test]
fn the_new_game_form_sets_board_names_and_clock() {
    let mut driver = Driver::new(Launch::default());
    for name in ["New game…", "Grand", "Clock: 1 min"] {
        driver.click(name);
    }
    driver.type_into("O's name", "Ada");
    driver.click("Start");
    assert!(driver.shows("View: 4 cubes") && driver.shows("View: 16 boards"));
    driver.play("1111");
    driver.harness.run_steps(610);
    assert!(driver.shows("Ada ran out of time"));
    assert_eq!(
        (driver.saved().outcome(), driver.library().len()),
        (Some(Outcome::Win(Player::X)), 1)
    );
}

#[test]
fn a_resignation_and_a_draw_are_reported() {
    let mut driver = Driver::new(game("2222")).with_drawers();
    driver.click("Resign");
    driver.click("Resign the game");
    assert!(driver.shows("Player 2 resigned"));
    assert!(Driver::new(game("[Board \"3x3\"] 22 11 33 31 21 23 12 32 13")).shows("A draw"));
}

#[test]
fn no_panel_covers_the_board_in_any_window_shape() {
    for size in [
        vec2(800.0, 600.0),
        vec2(500.0, 900.0),
        vec2(2400.0, 500.0),
        vec2(3840.0, 2160.0),
    ] {
        for view in VIEWS {
            let mut driver = Driver::open(
                new_home(),
                Launch {
                    view: Some(view),
                    ..game("2222 1111 1211 3131 3233")
                },
                size,
                1.0,
            );
            driver.keys(&[Key::M, Key::V]);
            driver.settle();
            let board = driver.board_rect();
            let shape = driver.services().board.shape;
            assert!(
                shape
                    .cells()
                    .all(|cell| board.contains(driver.centre(&cell_name(shape, cell))))
            );
            for button in driver.harness.query_all_by_role(egui::Role::Button) {
                assert!(
                    !button.rect().shrink(0.5).intersects(board),
                    "{button:?} at {size:?}"
                );
            }
        }
    }
}
