//! Finds an order in which a board's pieces could have been played.

use rustc_hash::FxHashSet;

use crate::{
    engine::board::bits::CellSet,
    rules::{Board, Cell, Goal, Placement, Position},
};

/// Under gravity an order may be hard to find, and a bad position must be refused quickly.
const MOST_DEAD_ENDS: usize = 20_000;

/// From X's cells and O's, of which X has as many or one more. Not for relay.
pub(crate) fn game_leading_to(board: Board, pieces: [Vec<Cell>; 2]) -> Option<Position> {
    let pieces = pieces.map(|cells| cells.into_iter().map(Cell::index).collect());
    let moves = retrace(board, pieces, true, &mut FxHashSet::default())?;
    Position::from_moves(board, &moves).ok()
}

/// Takes the pieces off, the last first.
fn retrace(
    board: Board,
    pieces: [CellSet; 2],
    is_end: bool,
    dead_ends: &mut FxHashSet<CellSet>,
) -> Option<Vec<Cell>> {
    let (all, shape) = (pieces[0] | pieces[1], board.shape());
    let Some(side) = all.len().checked_sub(1).map(|ply| ply % 2) else {
        return Some(Vec::new());
    };
    if dead_ends.len() > MOST_DEAD_ENDS || dead_ends.contains(&all) {
        return None;
    }
    let is_covered = |cell: Cell| {
        board.rules().placement() == Placement::Gravity
            && shape
                .column_of(cell)
                .any(|other| other > cell && all.contains(other.index()))
    };
    let has_line = |own: &CellSet| {
        board.lines().any(|line| {
            board
                .cells_of(line)
                .iter()
                .all(|cell| own.contains(cell.index()))
        })
    };
    let mut candidates: Vec<Cell> = pieces[side]
        .cells()
        .filter(|&cell| !is_covered(cell))
        .collect();
    // Emptying the tallest columns first keeps the most choices open.
    candidates.sort_by_key(|&cell| shape.coords(cell)[2]);
    for cell in candidates.into_iter().rev() {
        let mut earlier = pieces;
        earlier[side].toggle(cell.index());
        let had_ended =
            is_end && board.rules().goal() != Goal::MostLines && earlier.iter().any(has_line);
        if !had_ended && let Some(mut moves) = retrace(board, earlier, false, dead_ends) {
            moves.push(cell);
            return Some(moves);
        }
    }
    dead_ends.insert(all);
    None
}
