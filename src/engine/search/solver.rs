//! Exact lengths: whether a side wins within so many of its own moves, quiet ones included.

use super::{
    analysis::{Analysis, Value},
    limits::{Halt, NodeBudget},
    threats::{finder::ThreatSearch, search::Wanted},
    transpositions::{Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::grid::{Grid, scramble},
        eval::heuristic::{candidates, ranked},
    },
    rules::{Cell, Technique},
};

pub(crate) struct Solver<'a, 'b> {
    pub(crate) threats: &'a mut ThreatSearch,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) budget: &'a mut NodeBudget<'b>,
    pub(crate) seed: u64,
}

impl Solver<'_, '_> {
    /// The exact result, if the game is decided within this many plies. The game must not be over.
    pub(crate) fn solve(
        &mut self,
        grid: &mut Grid,
        most_plies: usize,
    ) -> Result<Option<Analysis>, Halt> {
        assert!(grid.board().rules().allows(Technique::Solver));
        let mut best_defence = candidates(grid, self.seed)[0];
        for plies in 1..=most_plies.min(grid.free_count()) {
            // If the game ends after exactly this many plies, only one side can be its winner.
            let we_move_last = plies % 2 == 1;
            let we_would_win = if grid.line_wins() {
                we_move_last
            } else {
                !we_move_last
            };
            if we_would_win {
                if let Some(cell) = self.win(grid, plies.div_ceil(2))? {
                    return Ok(Some(Analysis::new(Value::Win, Some(cell)).exactly(plies)));
                }
            } else if let Some(cell) = self.defence(grid, plies / 2)? {
                best_defence = cell;
            } else {
                return Ok(Some(
                    Analysis::new(Value::Loss, Some(best_defence)).exactly(plies),
                ));
            }
        }
        let draw = Analysis::new(Value::Draw, Some(best_defence)).exactly(grid.free_count());
        Ok((most_plies >= grid.free_count()).then_some(draw))
    }

    /// A move that wins within this many moves, itself included.
    pub(crate) fn win(&mut self, grid: &mut Grid, moves: usize) -> Result<Option<Cell>, Halt> {
        self.budget.tick()?;
        if moves == 0 {
            return Ok(None);
        }

        // 1. Look for a quick win, and stop if no quiet move could do better.
        if grid.has_runs() {
            let run = self
                .threats
                .find(grid, Wanted::ShortestWithin(moves), self.budget)?;
            // A win in two can only be a double threat.
            if run.is_some() || moves <= 2 || !grid.may_force_line(grid.mover(), moves) {
                return Ok(run.map(|run| run.first));
            }
        } else if grid.line_wins() && (moves == 1 || grid.winning_move().is_some()) {
            return Ok(grid.winning_move());
        }

        // 2. Ask the table, which keeps each number of moves apart.
        let key = grid.key() ^ scramble(u64::MAX / 2 + moves as u64);
        if let Some(entry) = self.table.get(key) {
            return Ok(entry.winning_move());
        }

        // 3. Try every move.
        let mut winning = None;
        for cell in ranked(grid, &grid.sensible_moves(), self.seed) {
            if grid.after(cell, |grid| self.is_lost(grid, moves - 1))? {
                winning = Some(cell);
                break;
            }
        }
        self.table.put(key, Entry::solved(winning));
        Ok(winning)
    }

    /// Whether the opponent wins within this many of its moves, whatever the side to move does.
    pub(crate) fn is_lost(&mut self, grid: &mut Grid, moves: usize) -> Result<bool, Halt> {
        if grid.free_count() == 0 {
            return Ok(false);
        }
        // An extra piece never hurts, so if passing would hold then any move does. Most moves end
        // here.
        if grid.has_runs() && grid.after_pass(|grid| self.win(grid, moves))?.is_none() {
            return Ok(false);
        }
        Ok(self.defence(grid, moves)?.is_none())
    }

    /// A move after which the opponent cannot win within this many of its moves.
    pub(crate) fn defence(&mut self, grid: &mut Grid, moves: usize) -> Result<Option<Cell>, Halt> {
        if let Some(cell) = grid.winning_move() {
            return Ok(Some(cell));
        }
        for cell in ranked(grid, &grid.sensible_moves(), self.seed) {
            if grid.after(cell, |grid| self.win(grid, moves))?.is_none() {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
