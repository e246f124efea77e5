//! How long a win takes, where its exact length is out of reach.
//!
//! The first proof that a search meets may be far from the shortest, and the next position's may be
//! longer still. So a count is given only for the shortest win with so many
//! [free moves](Reach::free_moves). The rest of such a win is a win of the same kind, so along the
//! best moves the count falls.

use super::{
    analysis::{Analysis, Value},
    limits::Halt,
    solver::{Reach, Solver},
};
use crate::{
    engine::{board::grid::Grid, eval::heuristic::candidates},
    rules::Cell,
};

/// No search with more would finish.
pub(crate) const MOST_FREE_MOVES: usize = 3;
/// In plies. A longer win is not counted.
const LONGEST: usize = 48;

/// The proof with the count of the shortest win that has at most this many free moves, if there is
/// one within the count that it has. A line must win the game.
pub(crate) fn shortest(
    solver: &mut Solver,
    grid: &mut Grid,
    proof: Analysis,
    free_moves: usize,
) -> Result<Option<Analysis>, Halt> {
    let we_win = proof.value == Value::Win;
    let plies = proof.plies.unwrap_or(LONGEST).min(grid.free_count());
    // The winning move if we win, and the defence if we lose. Whether there is one says it all.
    let mut best = candidates(grid, solver.seed)[0];
    let mut is_enough = |moves: usize| {
        let reach = Reach {
            moves,
            free_moves: Some(free_moves),
        };
        let found: Option<Cell> = if we_win {
            solver.win_in_reach(grid, reach)?
        } else {
            solver.defence_against(grid, reach)?
        };
        best = found.unwrap_or(best);
        Ok(found.is_some() == we_win)
    };

    let mut too_few = 0;
    let mut enough = (plies + usize::from(we_win)) / 2;
    if enough == 0 || !is_enough(enough)? {
        return Ok(None);
    }
    while enough - too_few > 1 {
        let moves = too_few.midpoint(enough);
        if is_enough(moves)? {
            enough = moves;
        } else {
            too_few = moves;
        }
    }
    let plies = 2 * enough - usize::from(we_win);
    Ok(Some(Analysis::new(proof.value, Some(best)).within(plies)))
}
