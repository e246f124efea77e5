//! Judges a solver's moves by search, so that every solution is accepted and not just a stored one.

use super::problem::{Kind, LONGEST_EXACT, Problem};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::heuristic::candidates,
        play::searcher::Searcher,
        search::{
            limits::{Halt, Limits, NodeBudget},
            threats::search::Wanted,
        },
    },
    rules::{Board, Cell},
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    Solved,
    /// So far so good: play the defender's reply, and ask for the next move.
    Correct {
        reply: Cell,
    },
    /// The moves that answer it, the opponent's first. Either they end in the opponent's win, or
    /// they are a single reply after which the task cannot be done in the moves left.
    Wrong {
        refutation: Vec<Cell>,
    },
}

impl Problem {
    /// Judges the move `cell`, after the moves `played` by both sides since the puzzle's start.
    ///
    /// `None` if a move is illegal, it is not the solver's turn, or a limit is met. No limit is
    /// needed: it is quick.
    pub fn judge(&self, played: &[Cell], cell: Cell, limits: Limits) -> Option<Verdict> {
        let (mut grid, mut marker, moves_left) = self.resume(played, limits)?;
        if !grid.legal().contains(cell.index()) {
            return None;
        }
        grid.play(cell);
        if grid.open_count(self.solver(), 0) > 0 {
            return Some(Verdict::Solved);
        }
        let sight = if self.kind == Kind::Defend {
            self.moves
        } else {
            2
        };
        if let Some(refutation) = marker.forced_line(&mut grid, sight).ok()? {
            return Some(Verdict::Wrong { refutation });
        }
        match self.kind {
            Kind::Win => marker.answer(&mut grid, moves_left.saturating_sub(1)).ok(),
            Kind::Defend => Some(Verdict::Solved),
        }
    }

    /// A right move, after the moves `played`. `None` if there is none, and as for
    /// [`judge`](Self::judge).
    pub fn hint(&self, played: &[Cell], limits: Limits) -> Option<Cell> {
        let (mut grid, mut marker, moves_left) = self.resume(played, limits)?;
        match self.kind {
            Kind::Win => marker
                .win(&mut grid, moves_left, budgets::PUZZLE_HINT)
                .ok()?,
            Kind::Defend => marker.defences(&mut grid, self.moves, 1).ok()?.pop(),
        }
    }

    fn resume<'a>(&self, played: &[Cell], limits: Limits<'a>) -> Option<(Grid, Marker<'a>, usize)> {
        let mut position = self.position.clone();
        played
            .iter()
            .try_for_each(|&cell| position.play(cell))
            .ok()?;
        let marker = Marker::new(position.board(), limits);
        let moves_left = self.moves.saturating_sub(played.len() / 2);
        (position.to_move() == Some(self.solver()))
            .then(|| (Grid::new(&position), marker, moves_left))
    }
}

pub(crate) struct Marker<'a> {
    searcher: Searcher,
    budget: NodeBudget<'a>,
}

impl<'a> Marker<'a> {
    pub(crate) fn new(board: Board, limits: Limits<'a>) -> Self {
        Self {
            searcher: Searcher::new(board, 0, 1, 0),
            budget: NodeBudget::new(limits),
        }
    }

    /// The shortest run for the side to move, however long. Where there are no runs, its shortest
    /// win within `sight`.
    pub(crate) fn forced_line(
        &mut self,
        grid: &mut Grid,
        sight: usize,
    ) -> Result<Option<Vec<Cell>>, Halt> {
        if grid.has_runs() {
            let threats = &mut self.searcher.threats[0];
            return Ok(threats
                .find(grid, Wanted::SHORTEST, &mut self.budget)?
                .map(|_| threats.line(grid)));
        }
        for moves in 1..=sight {
            let Some(first) = self.searcher.solver(&mut self.budget).win(grid, moves)? else {
                continue;
            };
            if moves == 1 {
                return Ok(Some(vec![first]));
            }
            return grid.after(first, |grid| {
                let best_defence = self
                    .searcher
                    .solver(&mut self.budget)
                    .defence(grid, moves - 2)?;
                let reply = best_defence.unwrap_or_else(|| candidates(grid, 0)[0]);
                let rest = grid.after(reply, |grid| self.forced_line(grid, moves - 1))?;
                Ok(rest.map(|rest| [vec![first, reply], rest].concat()))
            });
        }
        Ok(None)
    }

    /// The first so many moves that leave the opponent no [`forced_line`](Self::forced_line).
    pub(crate) fn defences(
        &mut self,
        grid: &mut Grid,
        sight: usize,
        most: usize,
    ) -> Result<Vec<Cell>, Halt> {
        let mut defences = Vec::new();
        for cell in candidates(grid, 0) {
            let loses = |grid: &mut Grid| match grid.has_runs() {
                true => self.searcher.threats[0]
                    .find(grid, Wanted::Any, &mut self.budget)
                    .map(|run| run.is_some()),
                false => self.forced_line(grid, sight).map(|line| line.is_some()),
            };
            if defences.len() < most && !grid.after(cell, loses)? {
                defences.push(cell);
            }
        }
        Ok(defences)
    }

    /// Whether this move wins in `moves`. In a long run only a threat is tried, which is all that
    /// its task asks for.
    pub(crate) fn starts_win(
        &mut self,
        grid: &mut Grid,
        cell: Cell,
        moves: usize,
    ) -> Result<bool, Halt> {
        let us = grid.mover();
        grid.after(cell, |grid| {
            let counts = moves > 1
                && (moves <= LONGEST_EXACT || !grid.has_runs() || grid.open_count(us, 1) > 0);
            Ok(grid.open_count(us, 0) > 0
                || counts
                    && self.forced_line(grid, 1)?.is_none()
                    && matches!(self.answer(grid, moves - 1)?, Verdict::Correct { .. }))
        })
    }

    /// A move that wins within `moves`. Every run is found, and every quiet win that is short or
    /// takes few nodes.
    pub(crate) fn win(
        &mut self,
        grid: &mut Grid,
        moves: usize,
        quiet_nodes: u64,
    ) -> Result<Option<Cell>, Halt> {
        if !grid.has_runs() {
            return Ok(self.forced_line(grid, moves)?.map(|line| line[0]));
        }
        let sure = self
            .searcher
            .solver(&mut self.budget)
            .win(grid, moves.min(LONGEST_EXACT - 1))?;
        if sure.is_some() || moves < LONGEST_EXACT {
            return Ok(sure);
        }
        if let Some(run) =
            self.searcher.threats[0].find(grid, Wanted::ShortestWithin(moves), &mut self.budget)?
        {
            return Ok(Some(run.first));
        }
        let nodes = if moves == LONGEST_EXACT {
            u64::MAX
        } else {
            quiet_nodes
        };
        let quiet = self.budget.capped(nodes, |budget| {
            self.searcher.solver(budget).win(grid, moves)
        });
        self.budget.check()?;
        Ok(quiet.unwrap_or_default())
    }

    /// The defender is to move, and the solver has `moves` moves left.
    fn answer(&mut self, grid: &mut Grid, moves: usize) -> Result<Verdict, Halt> {
        let mut best_defence = None;
        for reply in candidates(grid, 0) {
            if grid
                .after(reply, |grid| {
                    self.win(grid, moves, budgets::PUZZLE_QUIET_WIN)
                })?
                .is_none()
            {
                return Ok(Verdict::Wrong {
                    refutation: vec![reply],
                });
            }
            let length = grid
                .after(reply, |grid| self.length(grid, moves))?
                .unwrap_or(moves);
            best_defence = best_defence
                .filter(|&(_, longest)| longest >= length)
                .or(Some((reply, length)));
        }
        Ok(best_defence.map_or(
            Verdict::Wrong {
                refutation: Vec::new(),
            },
            |(reply, _)| Verdict::Correct { reply },
        ))
    }

    /// Of the side to move's [`forced_line`](Self::forced_line), if it is at most `moves`.
    fn length(&mut self, grid: &mut Grid, moves: usize) -> Result<Option<usize>, Halt> {
        Ok(match grid.has_runs() {
            true => self.searcher.threats[0]
                .find(grid, Wanted::ShortestWithin(moves), &mut self.budget)?
                .map(|run| run.moves),
            false => self
                .forced_line(grid, moves)?
                .map(|line| line.len().div_ceil(2)),
        })
    }
}
