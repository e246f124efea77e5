//! Wins in which every move leaves the opponent at most one safe reply. They take the place of runs
//! where the placement can put a threat out of reach.

use super::limits::NodeBudget;
use crate::engine::board::{bits::CellSet, grid::Grid};

/// Short wins are looked for first, since a deep search of a few hundred nodes loses its way.
const LENGTHS: [usize; 4] = [2, 4, 7, 12];

/// The moves of the side to move in such a win, the winning one included, if one turns up before
/// the budget halts.
pub(crate) fn forced_win(grid: &mut Grid, budget: &mut NodeBudget) -> Option<usize> {
    LENGTHS
        .into_iter()
        .find_map(|moves| within(grid, moves, budget))
}

fn within(grid: &mut Grid, moves: usize, budget: &mut NodeBudget) -> Option<usize> {
    if grid.winning_move().is_some() {
        return Some(1);
    }
    for cell in forcing_moves(grid).cells() {
        budget.tick().ok()?;
        let length = grid.after(cell, |grid| against_reply(grid, moves, budget));
        if length.is_some() {
            return length;
        }
    }
    None
}

/// The attacker has just made the first of at most this many moves.
fn against_reply(grid: &mut Grid, moves: usize, budget: &mut NodeBudget) -> Option<usize> {
    let replies = grid.sensible_moves();
    let Some(reply) = replies.cells().next() else {
        // Every reply loses at once, unless the board is full.
        return (grid.free_count() > 0).then_some(2);
    };
    if replies.len() > 1 || moves <= 2 {
        return None;
    }
    let rest = grid.after(reply, |grid| within(grid, moves - 1, budget))?;
    Some(rest + 1)
}

/// The safe moves after which a threat, old or new, is within reach.
pub(super) fn forcing_moves(grid: &Grid) -> CellSet {
    let sensible = grid.sensible_moves();
    let threats = grid.completions(grid.mover());
    let mut forcing = CellSet::EMPTY;
    if !threats.is_empty() {
        forcing = bringing_within_reach(grid, sensible, threats);
    }
    for line in grid.open_lines(grid.mover(), 2) {
        let gaps: CellSet = grid.gaps(line).collect();
        forcing = forcing | bringing_within_reach(grid, gaps & sensible, gaps);
    }
    forcing
}

/// Those of the moves after which one of the targets can be played.
fn bringing_within_reach(grid: &Grid, moves: CellSet, targets: CellSet) -> CellSet {
    moves
        .cells()
        .filter(|&cell| !(grid.legal_after(cell) & targets).is_empty())
        .collect()
}
