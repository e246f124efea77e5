//! Relay, gravity and the swap, as a player meets them.

use egui::{Event, Key, Modifiers};
use hypertac::{
    app::Launch,
    engine::openings::fair_starts,
    engine::{Level, arena::play_levels, openings::fair_start, swap::even_first_move},
    modes::{
        Mode,
        catalogue::{Fairness, GAME_PRESETS},
    },
    rules::{Player, Position},
    view::{Form, Motion},
};

use crate::driver::{Driver, game};

fn count(driver: &Driver, form: Form) -> usize {
    driver
        .services()
        .board
        .scene
        .primitives
        .iter()
        .filter(|primitive| primitive.form() == form)
        .count()
}

fn point_at(driver: &mut Driver, name: &str) {
    driver.send(Event::PointerMoved(driver.centre(name)));
    driver.settle();
}

fn note(driver: &Driver) -> Option<String> {
    driver
        .mode()
        .cell_note(driver.marks().pointed.unwrap(), driver.services())
}

fn start(clicks: &[&str]) -> Driver {
    let mut driver = Driver::new(Launch::default());
    driver.keys_with(Modifiers::COMMAND, &[Key::N]);
    clicks
        .iter()
        .chain(&["Start"])
        .for_each(|name| driver.click(name));
    driver.settle();
    driver
}

fn names(driver: &Driver) -> [String; 2] {
    Player::BOTH.map(|side| driver.table().player(side).full_name())
}

#[test]
fn relay_frames_the_board_to_play_in_and_warns_of_cells_that_hand_over_a_win() {
    let mut driver = Driver::new(game(
        "[Rules \"relay\"]\n3212 1332 2213 2222 3122 1331 2113 1221",
    ));
    assert!(driver.shows("to move, in board z=1 w=2"));
    assert_eq!(
        [count(&driver, Form::Frame), count(&driver, Form::Triangle)],
        [9 * 4, 5]
    );
    point_at(&mut driver, "3112");
    assert_eq!(
        (count(&driver, Form::Frame), note(&driver)),
        (18 * 4, Some("sends Player 2 to z=3 w=1".into()))
    );
    point_at(&mut driver, "1312");
    assert!(
        note(&driver).unwrap().starts_with("lets Player 2 win at")
            && count(&driver, Form::Segment) == 2
    );
    driver.play("1111");
    assert!(driver.shows("sent play to the flat board z=1 w=2"));
}

#[test]
fn under_gravity_any_cell_of_a_column_plays_where_the_piece_lands_and_it_falls() {
    let mut driver = start(&["Score Four"]);
    point_at(&mut driver, "234");
    assert_eq!(
        driver.mode().cell_name(driver.marks().ghost.unwrap().0),
        "231"
    );
    driver.play("234 231 233 232");
    assert_eq!(driver.moves(), "231 232 233 234");
    let scene = &driver.services().board.scene;
    assert!(
        scene
            .primitives
            .iter()
            .any(|it| it.form() == Form::Ring && *it == it.moving(Motion::Fall))
    );
    driver.play("232");
    assert!(driver.shows("already occupied"));
}

#[test]
fn relay_begins_with_the_swap_which_can_be_undone_and_outlives_the_app() {
    let mut driver = start(&["Relay"]);
    driver.play("1321");
    assert!(driver.shows("Player 2 to choose a side"));
    driver.click("Play as X");
    assert!(driver.shows("Player 2 chose X, so Player 1 plays O"));
    let mut driver = driver.relaunch();
    assert_eq!(names(&driver), ["Player 2", "Player 1"]);
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    driver.click("Play as O");
    driver.play("2213");
    assert_eq!(
        (names(&driver), driver.saved().tag("Swap")),
        (["Player 1".into(), "Player 2".into()], Some("chose O"))
    );
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    driver.click("Play as X");
    assert_eq!(
        (driver.moves(), &names(&driver)[0]),
        ("1321".into(), &"Player 2".into())
    );
}

#[test]
fn the_computer_takes_a_strong_first_move_leaves_a_weak_one_and_opens_evenly() {
    for (first, side, moves) in [("2222", Player::X, 1), ("2211", Player::O, 2)] {
        let mut driver = start(&["Relay", "O: Computer"]);
        driver.play(first);
        driver.wait_until("its choice", |it| {
            it.table().game.choice() == Some(side) && it.mode().accepts_moves().is_ok()
        });
        assert_eq!(driver.table().game.moves().len(), moves);
    }
    let mut driver = start(&["Relay", "X: Computer"]);
    driver.wait_until("its opening", |driver| driver.shows("Choose a side"));
    assert_ne!(driver.moves(), "2222");
    driver.click("Play as X");
    driver.wait_until("its reply as O", |driver| {
        driver.table().game.moves().len() == 2
    });
}

#[test]
fn the_end_of_a_classic_game_leads_through_three_steps_to_relay() {
    let mut driver = Driver::new(game("1111 1211 2111 2211 3111"));
    driver.click("Learn Relay");
    for (wrong, next) in [("1113", "Next"), ("1312", "Next"), ("1112", "Play Relay")] {
        driver.settle();
        driver.play(wrong);
        assert!(driver.shows("Try again"));
        let Mode::Lesson(lesson) = driver.mode() else {
            panic!("no lesson")
        };
        driver.play(&driver.mode().cell_name(lesson.answer().unwrap()));
        driver.click(next);
    }
    let setup = driver.table().game.setup();
    assert!(
        setup.has_swap() && setup.board() == GAME_PRESETS[0].board() && driver.library().len() == 1
    );
}

#[test]
fn the_form_describes_the_start_that_is_chosen_and_says_why_a_rule_is_refused() {
    let mut driver = Driver::new(Launch::default());
    driver.keys_with(Modifiers::COMMAND, &[Key::N]);
    for (click, words) in [
        ("Contest", "X scores about 5"),
        ("Game: Custom", "80 cells"),
        ("Fair start", "The first player scores 97%"),
        ("Moves: Gravity", "no piece could come to rest"),
        ("Game: Presets", "Contest lasts about 80 moves"),
        ("Relay", "a careful opener scores about"),
        ("Game: Custom", "a careful opener scores about"),
        ("Swap", "The first player can always win"),
    ] {
        driver.click(click);
        assert!(driver.shows(words), "{click}");
    }
}

#[test]
fn each_preset_lasts_about_as_long_as_it_says() {
    let level = Level::ALL[2];
    for preset in &GAME_PRESETS {
        let length = |seed| {
            let start = match preset.fairness {
                Fairness::Plain => Vec::new(),
                Fairness::FairStart => fair_start(preset.board(), seed).unwrap().to_vec(),
                Fairness::Swap => vec![even_first_move(preset.board(), level, seed).unwrap()],
            };
            let mut game = Position::from_moves(preset.board(), &start).unwrap();
            play_levels(&mut game, [level; 2], 0, seed);
            game.moves().len()
        };
        let mean = (0..30).map(length).sum::<usize>() / 30;
        assert!(
            mean.abs_diff(preset.moves) <= preset.moves / 5,
            "{}: {mean}",
            preset.name
        );
    }
}

#[test]
fn in_relay_a_tile_lies_in_its_board_where_the_board_that_it_sends_to_lies_in_the_picture() {
    let mut driver = Driver::new(game("[Rules \"relay\"]"));
    for _ in 0..3 {
        for (tile, board) in [("3222", "2232"), ("2322", "2223")] {
            let [to_tile, to_board] = [tile, board]
                .map(|name| (driver.centre(name) - driver.centre("2222")).normalized());
            assert!(
                to_tile.dot(to_board) > 0.7,
                "{tile} in {:?}",
                driver.services().board.camera.view()
            );
        }
        driver.keys(&[Key::CloseBracket]);
        driver.settle();
    }
    driver.keys(&[Key::ArrowRight]);
    assert_eq!(
        driver.mode().cell_name(driver.services().board.cursor),
        "1211"
    );
}

#[test]
fn contest_starts_fair_and_a_rematch_replays_the_opening_with_seats_swapped() {
    let mut driver = Driver::new(Launch::default());
    driver.click("New game…");
    assert!(driver.shows("The first player can always win"));
    driver.click("Contest");
    driver.click("Start");
    let opening = driver.moves();
    let position = driver.mode().position().clone();
    assert!(fair_starts(position.board()).any(|moves| moves == position.moves()));
    driver.play(
        &driver
            .mode()
            .cell_name(position.legal_moves().next().unwrap()),
    );
    for name in ["Moves and aids", "Resign", "Resign the game", "Rematch"] {
        driver.click(name);
    }
    assert_eq!(
        (driver.moves(), driver.saved().tag("X")),
        (opening, Some("Player 2"))
    );
}
