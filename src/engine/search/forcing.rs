//! Wins under relay or gravity in which every move leaves the opponent at most one safe reply.

use super::limits::NodeBudget;
use crate::{
    engine::board::{bits::CellSet, grid::Grid},
    rules::Cell,
};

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
    let (us, sensible) = (grid.mover(), grid.sensible_moves());
    let bringing_within_reach = |moves: CellSet, threats: CellSet| -> CellSet {
        moves
            .cells()
            .filter(|&cell| !(grid.legal_after(cell) & threats).is_empty())
            .map(Cell::index)
            .collect()
    };
    let threats = grid.completions(us);
    let mut forcing = if threats.is_empty() {
        threats
    } else {
        bringing_within_reach(sensible, threats)
    };
    for line in grid.open_lines(us, 2) {
        let gaps: CellSet = grid.gaps(line).map(Cell::index).collect();
        forcing = forcing | bringing_within_reach(gaps & sensible, gaps);
    }
    forcing.cells().find_map(|cell| {
        budget.tick().ok()?;
        grid.after(cell, |grid| {
            let replies = grid.sensible_moves();
            match replies.cells().next() {
                None => (grid.free_count() > 0).then_some(2),
                Some(only) if replies.len() == 1 && moves > 2 => grid
                    .after(only, |grid| within(grid, moves - 1, budget))
                    .map(|rest| rest + 1),
                Some(_) => None,
            }
        })
    })
}
