//! Exact lengths: whether a side wins within so many of its own moves, quiet ones included.

use super::{
    analysis::{Analysis, Value},
    forcing::forcing_moves,
    limits::{Halt, NodeBudget},
    threats::{
        finder::{Run, ThreatSearch},
        search::Wanted,
    },
    transpositions::{Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::{
            bits::CellSet,
            grid::{Grid, scramble},
        },
        eval::heuristic::{candidates, ranked},
    },
    rules::{Cell, Technique},
};

/// A run that may be longer than this is quicker to find by asking for any run.
const SHORT_RUN: usize = 6;

/// Which wins are looked for.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The winner's, the last one included.
    pub(crate) moves: usize,
    /// How many of them may be chosen freely. The others are forced, or belong to the forcing
    /// finish. `None` allows every win.
    pub(crate) free_moves: Option<usize>,
}

impl Reach {
    fn any_within(moves: usize) -> Self {
        Self {
            moves,
            free_moves: None,
        }
    }

    fn after_move(self, is_free: bool) -> Self {
        Self {
            moves: self.moves - 1,
            free_moves: self.free_moves.map(|left| left - usize::from(is_free)),
        }
    }

    /// Keeps each reach apart in the table.
    fn key(self) -> u64 {
        let free_moves = self.free_moves.map_or(0, |count| count as u64 + 1);
        scramble(u64::MAX / 2 + self.moves as u64 + (free_moves << 16))
    }
}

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
        self.win_in_reach(grid, Reach::any_within(moves))
    }

    /// A move after which the opponent cannot win within this many of its moves.
    pub(crate) fn defence(&mut self, grid: &mut Grid, moves: usize) -> Result<Option<Cell>, Halt> {
        self.defence_against(grid, Reach::any_within(moves))
    }

    pub(crate) fn win_in_reach(
        &mut self,
        grid: &mut Grid,
        reach: Reach,
    ) -> Result<Option<Cell>, Halt> {
        self.budget.tick()?;
        if reach.moves == 0 {
            return Ok(None);
        }

        // 1. Look for a quick win, and stop if no quiet move could do better.
        if grid.has_runs() {
            let run = self.run_within(grid, reach.moves)?;
            // A win in two can only be a double threat.
            if run.is_some() || reach.moves <= 2 || !grid.may_force_line(grid.mover(), reach.moves)
            {
                return Ok(run.map(|run| run.first));
            }
        } else if grid.line_wins() && (reach.moves == 1 || grid.winning_move().is_some()) {
            return Ok(grid.winning_move());
        }

        // 2. Ask the table.
        let key = grid.key() ^ reach.key();
        if let Some(entry) = self.table.get(key) {
            return Ok(entry.winning_move());
        }

        // 3. Try every move that is in reach.
        let sensible = grid.sensible_moves();
        let unfree = match reach.free_moves {
            Some(_) if sensible.len() == 1 => sensible,
            Some(_) if !grid.has_runs() => forcing_moves(grid),
            _ => CellSet::EMPTY,
        };
        let moves = if reach.free_moves == Some(0) {
            unfree
        } else {
            sensible
        };
        let mut winning = None;
        for cell in ranked(grid, &moves, self.seed) {
            let rest = reach.after_move(!unfree.contains(cell.index()));
            if grid.after(cell, |grid| self.is_lost(grid, rest))? {
                winning = Some(cell);
                break;
            }
        }
        self.table.put(key, Entry::solved(winning));
        Ok(winning)
    }

    pub(crate) fn defence_against(
        &mut self,
        grid: &mut Grid,
        reach: Reach,
    ) -> Result<Option<Cell>, Halt> {
        if let Some(cell) = grid.winning_move() {
            return Ok(Some(cell));
        }
        for cell in ranked(grid, &grid.sensible_moves(), self.seed) {
            if grid
                .after(cell, |grid| self.win_in_reach(grid, reach))?
                .is_none()
            {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Whether the opponent has such a win, whatever the side to move does.
    fn is_lost(&mut self, grid: &mut Grid, reach: Reach) -> Result<bool, Halt> {
        if grid.free_count() == 0 {
            return Ok(false);
        }
        // An extra piece never hurts, so if passing would hold then any move does. Most moves end
        // here.
        if grid.has_runs()
            && grid
                .after_pass(|grid| self.win_in_reach(grid, reach))?
                .is_none()
        {
            return Ok(false);
        }
        Ok(self.defence_against(grid, reach)?.is_none())
    }

    fn run_within(&mut self, grid: &Grid, moves: usize) -> Result<Option<Run>, Halt> {
        if moves > SHORT_RUN {
            let any = self.threats.find(grid, Wanted::Any, self.budget)?;
            if any.is_none_or(|run| run.moves <= moves) {
                return Ok(any);
            }
        }
        self.threats
            .find(grid, Wanted::ShortestWithin(moves), self.budget)
    }
}
