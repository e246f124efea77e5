//! Undo, replays and pauses.

use egui::{Key, Modifiers};
use hypertac::{
    modes::{Action, Start},
    record::cell_name,
    rules::Shape,
};

use crate::driver::{Driver, game, playing};

const WON: &str = "2222 1111 1211 3131 3233";

fn tenths(driver: &Driver) -> [u128; 2] {
    driver
        .table()
        .game
        .time_left(driver.services().timer.now())
        .unwrap()
        .map(|left| (left.as_millis() + 50) / 100)
}

#[test]
fn redo_and_the_time_that_undo_gives_back_survive_a_kill() {
    let mut driver = Driver::new(game("[Rules \"most-lines\"] [TimeControl \"300+1\"]"));
    let names: Vec<String> = Shape::default()
        .cells()
        .take(40)
        .map(|cell| cell_name(Shape::default(), cell))
        .collect();
    driver.play(&names.join(" "));
    let mut times = Vec::new();
    for _ in 0..30 {
        driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
        times.push(tenths(&driver));
    }
    let mut driver = driver.relaunch();
    assert_eq!(driver.moves(), names[..10].join(" "));
    assert_ne!(times[0], times[29]);
    while let Some(time) = times.pop() {
        assert_eq!(tenths(&driver), time);
        driver.keys_with(Modifiers::COMMAND | Modifiers::SHIFT, &[Key::Z]);
    }
    assert_eq!(
        (driver.moves(), driver.library().len()),
        (names.join(" "), 0)
    );
}

#[test]
fn stepping_back_through_a_won_game_is_a_replay_until_it_is_played_on() {
    let mut driver = Driver::new(game(WON)).with_drawers();
    driver.click("Previous move");
    driver.click("Previous move");
    for driver in [
        &driver,
        &Driver::new(game(&driver.saved().to_string())).with_drawers(),
    ] {
        assert!(
            driver.shows("Replay: Player 1's move 2")
                && !driver.shows("Your move")
                && !driver.shows("Resign")
        );
    }
    driver.play("3233");
    assert_eq!(driver.moves(), "2222 1111 1211");
    driver.click("Play on from here");
    driver.play("3233");
    assert!(driver.shows("Your move") && driver.shows("Resign"));
    assert_eq!(
        (driver.moves(), driver.library()),
        ("2222 1111 1211 3233".into(), vec![WON.into()])
    );
}

#[test]
fn a_move_may_follow_the_undoing_of_a_win() {
    let mut driver = Driver::new(game(WON));
    driver.keys_with(Modifiers::COMMAND, &[Key::Z, Key::Z, Key::Z]);
    driver.play("3233");
    assert!(driver.shows("This is a replay"));
    driver.keys_with(Modifiers::COMMAND, &[Key::Y]);
    driver.play("3233");
    assert_eq!(
        (driver.moves(), driver.library()),
        ("2222 1111 1211 3233".into(), vec![WON.into()])
    );
}

#[test]
fn no_time_passes_behind_a_dialog_or_in_a_pause() {
    let plain = [Key::F1, Key::R, Key::P, Key::C].map(|key| (Modifiers::NONE, key));
    for (modifiers, key) in [Key::N, Key::Comma, Key::L, Key::P]
        .map(|key| (Modifiers::COMMAND, key))
        .into_iter()
        .chain(plain)
    {
        let mut driver = Driver::new(playing("[TimeControl \"5+0\"] 2222 1111 1112"));
        driver.keys_with(modifiers, &[key]);
        let before = tenths(&driver);
        driver.harness.run_steps(60);
        assert_eq!(tenths(&driver), before, "{key:?}");
        driver.keys(&[Key::Escape]);
        driver.harness.run_steps(60);
        assert!(driver.shows("Player 2 ran out of time"), "{key:?}");
    }
}

#[test]
fn a_pause_hides_the_board_and_takes_no_move() {
    let mut driver = Driver::new(playing("[TimeControl \"60+0\"] 2222")).with_drawers();
    let has_board = |driver: &Driver| {
        driver
            .harness
            .output()
            .shapes
            .iter()
            .any(|clipped| matches!(clipped.shape, egui::Shape::Callback(_)))
    };
    let cell = driver.centre("1111");
    driver.click("Pause");
    driver.click_at(cell);
    assert!(
        !has_board(&driver)
            && !driver.shows("Move 1")
            && !driver.shows("Last move")
            && driver.moves() == "2222"
    );
    driver
        .app()
        .perform(Start::Lesson(&hypertac::modes::catalogue::TUTORIAL, 0).into());
    driver.app().perform(Action::Leave);
    driver.harness.step();
    driver.click("Resume");
    driver.click_at(cell);
    assert!(has_board(&driver) && driver.moves() == "2222 1111");
}
