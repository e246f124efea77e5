//! What to play in a position that is lost, or nearly: the move after which the win is hardest to
//! find.
//!
//! Every move loses to the best replies, so this search expects the best-looking one instead. Its
//! opponent sees every run of threats, for either side, and nothing else.

use super::{
    limits::{Halt, NodeBudget},
    threats::finder::ThreatSearch,
};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::heuristic::{evaluate, normalised_score, ranked},
    },
    rules::Cell,
};

const FIRST_MOVES: usize = 14;
const FEWEST_FIRST_MOVES: usize = 4;
const LATER_MOVES: usize = 3;
const MOST_TURNS: u32 = 7;

struct Candidate {
    cell: Cell,
    worth: f32,
}

pub(crate) struct HardestMoveSearch<'a, 'b> {
    pub(crate) threats: &'a mut ThreatSearch,
    pub(crate) budget: &'a mut NodeBudget<'b>,
    pub(crate) seed: u64,
}

impl HardestMoveSearch<'_, '_> {
    /// `None` if every move allows a run, or time allows no look at all.
    pub(crate) fn hardest_move(&mut self, grid: &mut Grid) -> Option<Cell> {
        let mut candidates = Vec::new();
        for cell in self.sound_moves(grid, FIRST_MOVES).ok()? {
            candidates.push(Candidate { cell, worth: 0.0 });
        }
        let mut best = None;
        for turns in 2..=MOST_TURNS {
            // Each round breaks the opponent's ties afresh, and counts twice as much as the last.
            self.seed = self.seed.wrapping_add(1);
            for candidate in &mut candidates {
                let Ok(prospect) = grid.after(candidate.cell, |grid| self.prospect(grid, turns))
                else {
                    return best;
                };
                candidate.worth = candidate.worth / 2.0 + prospect;
            }
            // The worst third drop out.
            candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            candidates.truncate((candidates.len() * 2 / 3).max(FEWEST_FIRST_MOVES));
            best = Some(candidates.first()?.cell);
        }
        best
    }

    /// How we stand, from -1 to 1, after this many more of the opponent's moves. It is to move.
    fn prospect(&mut self, grid: &mut Grid, turns: u32) -> Result<f32, Halt> {
        if grid.free_count() < 3 {
            return Ok(0.0);
        }
        let Some(&reply) = self.sound_moves(grid, 1)?.first() else {
            return Ok(1.0);
        };
        grid.after(reply, |grid| {
            if turns == 1 {
                return Ok(normalised_score(grid, evaluate(grid) / 2));
            }
            let mut best: f32 = -1.0;
            for cell in self.sound_moves(grid, LATER_MOVES)? {
                if best < 1.0 {
                    best = best.max(grid.after(cell, |grid| self.prospect(grid, turns - 1))?);
                }
            }
            Ok(best)
        })
    }

    /// The best-looking moves that leave the other side no run.
    fn sound_moves(&mut self, grid: &mut Grid, most: usize) -> Result<Vec<Cell>, Halt> {
        let mut sound = Vec::new();
        for cell in ranked(grid, &grid.sensible_moves(), self.seed) {
            let run = grid.after(cell, |grid| {
                self.threats
                    .find_within(grid, budgets::HARDEST_MOVE_RUN, self.budget)
            });
            if run.is_none() {
                sound.push(cell);
            }
            if sound.len() == most {
                break;
            }
        }
        // A look that was halted finds no run, whether or not there is one.
        self.budget.check()?;
        Ok(sound)
    }
}
