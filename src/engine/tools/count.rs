//! Counts move sequences, which checks and times the making and unmaking of moves.

use crate::{engine::board::grid::Grid, rules::Board};

/// The sequences of this many moves from the empty board, where a game stops at its first line.
#[doc(hidden)]
pub fn count_sequences(board: Board, moves: u32) -> u64 {
    count(&mut Grid::empty(board), moves)
}

fn count(grid: &mut Grid, moves: u32) -> u64 {
    let legal = grid.legal();
    let onward = legal - grid.completions(grid.mover());
    match moves {
        0 => 1,
        1 => legal.len() as u64,
        2 if !grid.board().rules().placement().restricts_moves() => {
            (onward.len() * grid.free_count().saturating_sub(1)) as u64
        }
        2 => onward
            .cells()
            .map(|cell| grid.legal_after(cell).len() as u64)
            .sum(),
        _ => onward
            .cells()
            .map(|cell| grid.after(cell, |grid| count(grid, moves - 1)))
            .sum(),
    }
}
