//! Counts move sequences, which checks and times the making and unmaking of moves.

use super::grid::Grid;
use crate::rules::Board;

/// The sequences of this many moves from the empty board, where a game stops at its first line.
#[doc(hidden)]
pub fn count_sequences(board: Board, moves: u32) -> u64 {
    count(&mut Grid::from_moves(board, []), moves)
}

fn count(grid: &mut Grid, moves: u32) -> u64 {
    let (free, endings) = (grid.free_count() as u64, grid.completions(grid.mover()));
    match moves {
        0 => 1,
        1 => free,
        2 => (free - endings.len() as u64) * free.saturating_sub(1),
        _ => {
            let onward = *grid.free() - endings;
            onward.cells().map(|cell| grid.after(cell, |grid| count(grid, moves - 1))).sum()
        }
    }
}
