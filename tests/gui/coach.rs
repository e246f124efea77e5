//! The computer opponent, and the engine's aids.

use egui::{Event, Key, Modifiers};
use hypertac::{
    app::Launch,
    engine::Value,
    game::Controller,
    modes::Command,
    record::Record,
    rules::{Outcome, Player},
    ui::explanation::Explanation,
    view::{View, insight::threats},
};

use crate::driver::{Driver, game};

fn seats(x: &str, o: &str) -> [Option<Controller>; 2] {
    [x, o].map(|seat| Some(seat.parse().unwrap()))
}

fn ply(driver: &Driver) -> usize {
    driver.table().game.position().moves().len()
}

#[test]
fn three_boards_opens_flat_against_the_computer_and_undo_returns_to_the_player() {
    let mut driver = Driver::new(Launch::default());
    for name in ["New game…", "Three boards", "Start"] {
        driver.click(name);
    }
    assert_eq!(driver.services().board.camera.view(), View::Flat);
    driver.play("111");
    driver.wait_until("a reply", |driver| ply(driver) == 2);
    let mut driver = driver.relaunch();
    assert!(driver.shows("Scout (level 2)"));
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    assert_eq!(driver.moves(), "");
}

#[test]
fn an_answer_to_an_undone_move_is_dropped() {
    let mut driver = Driver::new(Launch {
        controllers: seats("human", "computer:5"),
        ..game("[Board \"5x5x5\"]")
    });
    driver.keys(&[Key::Space, Key::Space]);
    assert!(driver.shows("Thinking…"));
    driver.keys(&[Key::ArrowRight, Key::Space]);
    assert!(driver.shows("the computer's turn"));
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    std::thread::sleep(std::time::Duration::from_millis(1700));
    driver.settle();
    assert_eq!(driver.moves(), "");
}

#[test]
fn the_computer_can_play_both_sides() {
    let mut driver = Driver::new(Launch {
        controllers: seats("computer:5", "computer:1"),
        ..Launch::default()
    });
    driver.wait_until("the end", |driver| driver.table().game.outcome().is_some());
    assert!(driver.saved().outcome() == Some(Outcome::Win(Player::X)) && ply(&driver) <= 7);
}

#[test]
fn a_hint_gives_its_reason_and_analysis_steps_through_the_win() {
    let mut driver = Driver::new(game("2222 1111 1211")).with_drawers();
    driver.keys(&[Key::H]);
    driver.wait_until("the idea", |driver| {
        driver.shows("Your opponent threatens to win")
    });
    assert_eq!(
        (driver.marks().region, driver.marks().beacons),
        (vec![], vec![])
    );
    driver.click("Where?");
    assert!(
        driver.shows("z is 3 and w is 3")
            && driver.marks().region.len() == 9
            && driver.marks().beacons.is_empty()
    );
    driver.click("Which tile?");
    assert!(
        driver.shows("3233 blocks Player 1's line from 1211 to 3233")
            && driver.marks().reasons.len() == 1
    );
    driver.click("Analyse");
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    driver.wait_until("values", |driver| {
        driver
            .local()
            .coach
            .advice
            .best()
            .is_some_and(|best| best.value == Value::Win)
    });
    assert_eq!(driver.marks().values.len(), 79);
    driver.click("See how Player 1 wins");
    driver.wait_until("the line", |driver| {
        driver.local().coach.variation.is_some()
    });
    driver.send(Event::PointerGone);
    driver.keys(&[Key::Space; 8]);
    assert_eq!(
        driver.mode().position().outcome(),
        Some(Outcome::Win(Player::X))
    );
    driver.click("Done");
    assert_eq!(
        (
            driver.moves().as_str(),
            driver.mode().position().moves().len()
        ),
        ("2222 1111", 2)
    );

    driver.wait_until("values", |driver| driver.shows("See how Player 1 wins"));
    driver.click("See how Player 1 wins");
    driver.wait_until("the line", |driver| {
        driver.local().coach.variation.is_some()
    });
    driver.send(Event::Paste("[Board \"3x3\"]".into()));
    driver.play("33");
    assert_eq!(driver.moves(), "33");
}

#[test]
fn a_hint_in_a_variation_is_for_the_position_on_the_board() {
    let mut driver = Driver::new(game("2222 1111"));
    driver.app().perform(Command::ShowForcedWin.into());
    driver.wait_until("the line", |driver| {
        driver.local().coach.variation.is_some()
    });
    driver.keys(&[Key::H]);
    driver.wait_until("a hint", |driver| driver.shows("HINT 1 OF 3"));
    driver.keys(&[Key::H, Key::H]);
    let blocks: Vec<_> = threats(driver.mode().position())
        .iter()
        .map(|threat| threat.cell)
        .collect();
    assert_eq!(driver.marks().beacons, blocks);
    driver.keys(&[Key::Space]);
    assert_eq!(driver.marks().beacons, []);
}

#[test]
fn a_move_is_explained_in_one_sentence_with_its_lines() {
    let qubic = "[Board \"4x4x4\"]";
    let four = "[Board \"4x4x4\"] [Rules \"gravity\"]";
    for (tags, moves, sentence, lines) in [
        (
            "",
            "2222 1111 1211",
            "X's 1211 threatens 3233, so O must block.",
            1,
        ),
        (
            "",
            "2222 1111 1211 3131",
            "O's 3131 leaves X a win at 3233.",
            1,
        ),
        (
            "",
            "2222 1111 1211 3131 3233",
            "X's 3233 wins, with the line from 1211 to 3233.",
            1,
        ),
        (
            qubic,
            "211 234 311 342 121 423 131 143 111",
            "X's 111 threatens both 411 and 141, and O can block only one.",
            2,
        ),
        (
            four,
            "111 441 211 431 311 411",
            "O's 411 blocks a line, and threatens 421, so X must block.",
            1,
        ),
        (
            "[Board \"3x3\"] [Rules \"most-lines\"]",
            "11 22 21 13 31",
            "X's 31 scores a line and denies O a line.",
            2,
        ),
        (
            "[Board \"3x3\"] [Rules \"misere\"]",
            "11 22 21 13 31",
            "X's 31 completes a line, which loses.",
            1,
        ),
    ] {
        let mut position = format!("{tags} {moves}")
            .parse::<Record>()
            .unwrap()
            .position()
            .clone();
        let cell = position.undo().unwrap();
        let explanation = Explanation::of(&position, cell);
        assert_eq!(
            (
                explanation.sentence(&position, cell).as_str(),
                explanation.lines.len()
            ),
            (sentence, lines)
        );
    }
}
