//! Values, lengths and best moves.

use std::collections::HashSet;

use hypertac::{
    engine::{Limits, RunFinder, Value, arena::play_out},
    rules::{Board, Outcome, Player, Position},
};

use super::{
    SOLVED, after, board, cell, engine, nodes,
    plain::{self, Minimax},
    position, rows,
};

#[test]
fn every_solved_row_is_right_in_value_length_and_move() {
    let mut count = 0;
    for row in rows(SOLVED) {
        let position = position(row[0], row[1], row[2]);
        let best: Vec<_> = row[5]
            .split(' ')
            .map(|name| Some(cell(&position, name)))
            .collect();
        let analysis = engine().seed(count).analyse(&position, nodes(1_000_000));
        assert_eq!(
            (&*analysis.value.to_string(), analysis.plies),
            (row[3], row[4].parse().ok()),
            "{row:?}"
        );
        assert!(
            analysis.plies_are_exact && best.contains(&analysis.best),
            "{row:?} {analysis:?}"
        );
        if position.board().shape().width() == 3 {
            assert!(
                best.contains(&engine().seed(count).choose(&position, Limits::new())),
                "{row:?}"
            );
        }
        count += 1;
    }
    assert_eq!(count, 205);
}

fn endgames(goal: &str) -> impl Iterator<Item = Position> {
    let boards = [
        ("3x3", ""),
        ("3x3", ",no-centre"),
        ("4x4", ""),
        ("5x5", ""),
        ("3x3x3", ""),
        ("4x4x4", ""),
    ];
    let boards: Vec<Board> = boards
        .iter()
        .map(|(shape, extra)| board(shape, &format!("{goal}{extra}")))
        .collect();
    let games = boards.into_iter().flat_map(|board| {
        (0..16).map(move |seed| {
            plain::unfinished_game(board, board.playable_count() - 1 - seed as usize % 8, seed)
        })
    });
    games.filter(|position| position.legal_moves().count() <= 9)
}

#[test]
fn endgames_match_minimax_under_every_goal_and_on_several_threads() {
    for goal in ["classic", "most-lines", "misere"] {
        let mut values = HashSet::new();
        for (index, mut position) in endgames(goal).enumerate() {
            let mut minimax = Minimax::default();
            let expected = minimax.solve(&mut position);
            let analysis = engine()
                .threads(1 + index % 3)
                .analyse(&position, Limits::new());
            assert_eq!(
                (analysis.value, analysis.plies.unwrap()),
                expected,
                "{position:?}"
            );
            assert_eq!(
                minimax.of_move(&mut position, analysis.best.unwrap()),
                expected,
                "{position:?}"
            );
            values.insert(analysis.value);
        }
        assert_eq!(values.len(), 3, "{goal}");
    }
}

#[test]
fn a_search_cut_short_never_calls_a_guess_a_proof() {
    let mut unknown = 0;
    for mut position in ["classic", "most-lines", "misere"]
        .into_iter()
        .flat_map(endgames)
    {
        let (value, plies) = Minimax::default().solve(&mut position);
        // One engine throughout, so that a broken-off search must leave nothing false in the table.
        let mut engine = engine();
        for budget in (0..12).map(|step| step * step * 3) {
            let analysis = engine.analyse(&position, nodes(budget));
            if analysis.value == Value::Unknown {
                assert!(analysis.plies.is_none() && analysis.score.abs() < 1.0);
                unknown += 1;
            } else {
                assert_eq!(analysis.value, value, "{position:?}");
                assert!(analysis.plies.is_none_or(
                    |bound| bound == plies || bound > plies && !analysis.plies_are_exact
                ));
            }
        }
    }
    assert!(unknown > 300, "{unknown}");
}

#[test]
fn empty_boards_have_their_known_values() {
    for (shape, rules, value, plies) in [
        ("3x3", "classic", Value::Draw, Some(9)),
        ("4x4", "classic", Value::Draw, Some(16)),
        ("5x5", "classic", Value::Draw, Some(25)),
        ("3x3x3", "classic", Value::Win, Some(7)),
        ("3x3x3", "no-centre", Value::Win, Some(7)),
        ("3x3x3x3", "no-centre", Value::Win, Some(7)),
        ("4x4x4", "classic", Value::Win, None),
        ("4x4x4x4", "classic", Value::Win, None),
        ("3x3x3x3", "misere", Value::Win, None),
        ("3x3x3", "misere,no-centre", Value::Loss, None),
        ("5x5x5", "classic", Value::Unknown, None),
    ] {
        let analysis = engine().analyse(&position(shape, rules, ""), nodes(60_000));
        assert_eq!(
            (analysis.value, analysis.plies),
            (value, plies),
            "{shape} {rules}"
        );
    }
}

/// The mirror's proof rests on this. 3x3x3x3 has 3x3x3 within it.
#[test]
fn three_cubed_cannot_be_filled_without_a_line() {
    fn can_fill(board: Board, marks: &mut Vec<bool>) -> bool {
        let is_uniform = |line| {
            let marks = board
                .cells_of(line)
                .iter()
                .map(|cell| marks.get(cell.index()));
            [true, false]
                .iter()
                .any(|mark| marks.clone().all(|other| other == Some(mark)))
        };
        if board.lines().any(is_uniform) {
            return false;
        }
        if marks.len() == board.shape().cell_count() {
            return true;
        }
        for mark in [true, false] {
            marks.push(mark);
            if can_fill(board, marks) {
                return true;
            }
            marks.pop();
        }
        false
    }
    assert!(can_fill(board("3x3", ""), &mut Vec::new()));
    assert!(!can_fill(board("3x3x3", ""), &mut Vec::new()));
}

#[test]
fn level_5_wins_misere_by_the_mirror() {
    for (rules, winner) in [("misere", Player::X), ("misere,no-centre", Player::O)] {
        let mut game = position("3x3x3x3", rules, "");
        let mut engine = engine();
        assert_eq!(
            play_out(&mut game, |_, position| engine.choose(position, nodes(500))),
            Outcome::Win(winner)
        );
    }
}

#[test]
fn wins_that_begin_with_a_quiet_move_are_found_and_hold_against_every_reply() {
    let mut found = 0;
    for position in (0..60).map(|seed| plain::unfinished_game(board("4x4x4", ""), 7, seed)) {
        let mut finder = RunFinder::new(position.board());
        let analysis = engine().analyse(&position, nodes(5_000));
        if analysis.value == Value::Win && finder.any(&position, Limits::new()).is_none() {
            let next = after(&position, &[analysis.best.unwrap()]);
            let mut engine = engine();
            for reply in next.legal_moves().map(|reply| after(&next, &[reply])) {
                let has_run = finder.any(&reply, Limits::new()).is_some();
                assert!(
                    has_run || engine.analyse(&reply, nodes(50_000)).value == Value::Win,
                    "{:?}",
                    reply.moves()
                );
            }
            found += 1;
        }
    }
    assert!(found >= 5, "{found}");
}

#[test]
fn a_finished_game_has_its_result_and_no_move() {
    let game = position("3x3", "", "11 12 21 22 31");
    let analysis = engine().analyse(&game, Limits::new());
    assert_eq!(
        (analysis.value, analysis.plies, analysis.best),
        (Value::Loss, Some(0), None)
    );
    assert_eq!(engine().choose(&game, Limits::new()), None);
}
