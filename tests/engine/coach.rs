//! Hints, cell values and winning lines.

use hypertac::{
    engine::{
        Limits, Value,
        coach::{Length, Reason, cell_values, hint, winning_line},
    },
    rules::{Outcome, Player},
};

use super::{after, cell, engine, nodes, plain::Minimax, position};

pub fn win_in(moves: usize) -> Reason {
    Reason::ForcedWin(Length {
        moves,
        is_exact: true,
    })
}

#[test]
fn a_hint_gives_its_reason() {
    for (shape, rules, moves, reason, best) in [
        ("3x3", "", "11 12 21 22", win_in(1), Some("31")),
        ("3x3", "", "11 22 21", Reason::Defends, Some("31")),
        (
            "4x4x4",
            "",
            "211 234 311 342 121 423 131 143",
            win_in(2),
            Some("111"),
        ),
        ("3x3x3x3", "", "", win_in(4), Some("2222")),
        ("4x4x4", "", "", Reason::ProvenWin, None),
        ("3x3x3x3", "", "2222", Reason::Delays, None),
        ("3x3", "", "11", Reason::Defends, Some("22")),
        ("3x3", "", "", Reason::HoldsDraw, None),
        ("5x5x5", "", "", Reason::BestGuess, None),
    ] {
        let position = position(shape, rules, moves);
        let hint = hint(&mut engine(), &position, nodes(30_000)).unwrap();
        assert_eq!(hint.reason, reason, "{shape} {moves}");
        assert!(
            best.is_none_or(|best| hint.cell == cell(&position, best)),
            "{shape} {moves}"
        );
    }
    assert_eq!(
        hint(
            &mut engine(),
            &position("3x3", "", "11 12 21 22 31"),
            Limits::new()
        ),
        None
    );
}

#[test]
fn cell_values_match_minimax() {
    for (rules, moves) in [
        ("classic", "21"),
        ("classic", "11 21"),
        ("misere", "11"),
        ("most-lines", "21 11"),
    ] {
        let mut position = position("3x3", rules, moves);
        let values = cell_values(&mut engine(), &position, Limits::new(), |_| {});
        assert!(
            values
                .iter()
                .map(|entry| entry.cell)
                .eq(position.legal_moves())
        );
        let mut minimax = Minimax::default();
        for entry in values {
            assert_eq!(
                (entry.value, entry.plies.unwrap()),
                minimax.of_move(&mut position, entry.cell),
                "{rules}"
            );
        }
    }
}

#[test]
fn unproven_cells_get_guesses_round_by_round() {
    let position = position("5x5x5", "", "");
    let mut rounds = 0;
    let values = cell_values(&mut engine(), &position, nodes(60_000), |_| rounds += 1);
    assert!(
        rounds >= 2
            && values
                .iter()
                .all(|entry| entry.value == Value::Unknown && entry.score.abs() < 1.0)
    );
    let score = |name| values[cell(&position, name).index()].score;
    assert!(score("333") > score("211"));
}

#[test]
fn a_winning_line_ends_in_the_win() {
    for (shape, moves, length) in [
        ("3x3x3x3", "", Some(7)),
        ("3x3x3x3", "2222", Some(6)),
        ("4x4x4", "", None),
    ] {
        let position = position(shape, "", moves);
        let line = winning_line(&mut engine(), &position, nodes(100_000)).unwrap();
        assert_eq!(
            after(&position, &line).outcome(),
            Some(Outcome::Win(Player::X))
        );
        assert!(length.is_none_or(|length| line.len() == length));
    }
    assert_eq!(
        winning_line(&mut engine(), &position("3x3", "", ""), Limits::new()),
        None
    );
}
