//! Whether a win that was missed makes a puzzle.

use super::length::Length;
use crate::{
    engine::{
        budgets,
        puzzles::{
            examine::longest,
            marking::Marker,
            problem::{Kind, Problem},
        },
        search::limits::{Halt, Limits},
    },
    rules::{LineEffect, Position, Technique},
};

/// The moves in the puzzle's task.
pub type PuzzleLength = Result<usize, NoPuzzle>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum NoPuzzle {
    /// The first line does not win under these rules.
    Rules,
    /// It takes more moves than a puzzle on this board may have.
    TooLong { most: usize },
    /// On this board a puzzle is a run of at most this many moves, which the fastest win is not.
    NotARun { most: usize },
    /// The search for the fastest win did not finish.
    Unsettled,
    /// The same side missed the same move before, and that is the puzzle.
    Repeated,
}

/// The side to move must have a win, of this length if that is known.
pub(super) fn puzzle_in(
    position: &Position,
    length: Option<Length>,
    limits: Limits,
) -> PuzzleLength {
    let board = position.board();
    if board.rules().goal().line_effect() != LineEffect::Wins {
        return Err(NoPuzzle::Rules);
    }
    let most = longest(board, Kind::Win);
    if length.is_some_and(|length| length.is_exact && length.moves > most) {
        return Err(NoPuzzle::TooLong { most });
    }
    let marker = &mut Marker::new(board, limits.nodes(budgets::REVIEW_PUZZLE));
    match Problem::examine(marker, position, Kind::Win, |_| true) {
        Ok(Some(problem)) => Ok(problem.moves),
        Ok(None) if board.rules().allows(Technique::Runs) => Err(NoPuzzle::NotARun { most }),
        Ok(None) => Err(NoPuzzle::TooLong { most }),
        Err(Halt) => Err(NoPuzzle::Unsettled),
    }
}
