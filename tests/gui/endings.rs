//! The end of a game, on the board.

use egui::{Event, Key, Modifiers, TouchPhase, vec2};
use hypertac::{
    app::Launch,
    record::Record,
    rules::{Board, Cell, Player, Position},
    view::{Form, Motion, lattice_point},
};

use crate::{
    driver::{Driver, new_home, playing},
    phone::finger,
};

fn count(driver: &Driver, form: Form, motion: Motion) -> usize {
    let parts = driver.services().board.scene.primitives.iter();
    let chosen = parts.filter(|part| part.form() == form && part.motion() == motion);
    chosen.count()
}

/// A game of Contest with one move to go, and that move.
fn nearly_finished_contest() -> (Launch, String) {
    let rules = "most-lines,no-centre".parse().unwrap();
    let board = Board::new(Default::default(), rules).unwrap();
    let mut cells: Vec<Cell> = board.playable_cells().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut cells);
    let last = hypertac::record::cell_name(board.shape(), cells.pop().unwrap());
    let record = Record::new(Position::from_moves(board, &cells).unwrap());
    (playing(&record.to_string()), last)
}

#[test]
fn a_win_lights_and_then_turns_the_board_until_it_is_undone() {
    let mut driver = Driver::new(Launch::default());
    driver.play("2222 1111 1211 3131 3233");
    let board = &driver.services().board;
    assert!(board.effects.win_progress < 0.5 && board.camera.is_at_home());
    assert!(count(&driver, Form::Ball, Motion::Burst) > 0);
    driver.settle();
    let position = driver.mode().position();
    let [from, to] =
        [2, 4].map(|ply| lattice_point(position.board().shape(), position.moves()[ply]));
    let is_in_one_cube = driver.projection().roles.across.dot(to - from) == 0.0;
    assert!(is_in_one_cube);
    driver.keys_with(Modifiers::COMMAND, &[Key::Z]);
    driver.settle();
    assert!(driver.services().board.camera.is_at_home());
}

#[test]
fn the_board_stays_still_where_no_turn_makes_the_line_plainer() {
    for (rules, moves) in [
        // Through all four axes; on one flat board; through three axes in one cube; up a rod.
        ("classic", "1311 1111 2222 1211 3133"),
        ("classic", "1112 1111 2212 1211 3312"),
        ("classic", "1112 1111 2222 1211 3332"),
        ("gravity", "1112 1111 1122 1211 1132"),
    ] {
        let mut driver = Driver::new(playing(&format!("[Rules \"{rules}\"]")));
        driver.play(moves);
        driver.pass(5);
        assert!(driver.mode().position().outcome().is_some());
        assert!(driver.services().board.camera.is_at_home(), "{moves}");

        driver.click("Show the line");
        let board = &driver.services().board;
        assert!(board.camera.is_at_home() && board.effects.win_progress < 0.5);
    }
}

#[test]
fn contest_counts_out_every_line_and_a_score_shows_its_own() {
    let (launch, last) = nearly_finished_contest();
    let mut driver = Driver::new(launch);
    driver.play(&last);
    let scores = Player::BOTH.map(|side| driver.mode().position().score(side));
    let all = scores[0] + scores[1];
    assert!(all > 40);
    assert_eq!(count(&driver, Form::Segment, Motion::Count), all);
    driver.pass(3);
    let board = &driver.services().board;
    let is_counted = |&&(_, at): &&(Player, f32)| at <= board.effects.win_progress;
    let so_far = board.scene.count.iter().filter(is_counted).count();
    assert!((1..all).contains(&so_far), "{so_far}");

    for side in Player::BOTH {
        let score = driver.rect_of(&format!("Show the lines of {side}"));
        driver.send(Event::PointerMoved(score.center()));
        driver.harness.step();
        assert_eq!(
            count(&driver, Form::Segment, Motion::Still),
            scores[side.index()]
        );
        assert_eq!(count(&driver, Form::Segment, Motion::Count), 0);
    }
    // The pointer has not moved, but the score has gone.
    driver.keys(&[Key::T]);
    assert_eq!(count(&driver, Form::Segment, Motion::Count), all);
    driver.settle();
}

#[test]
fn a_tap_on_a_score_keeps_its_lines_until_the_next_tap() {
    let (launch, _) = nearly_finished_contest();
    let mut driver = Driver::open(new_home(), launch, vec2(400.0, 800.0), 1.0);
    let score = driver.rect_of("Show the lines of O").center();
    for expected in [Some(Player::O), None] {
        for phase in [TouchPhase::Start, TouchPhase::End] {
            finger(&mut driver, 0, phase, score);
        }
        driver.send(Event::PointerGone);
        driver.pass(1);
        assert_eq!(driver.marks().counted, expected);
    }
}
