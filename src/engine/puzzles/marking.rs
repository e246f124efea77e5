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
            solver::Solver,
            threats::{finder::Run, search::Wanted},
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
        if grid.has_line(self.solver()) {
            return Some(Verdict::Solved);
        }
        // A move is wrong if it lets the opponent win by force.
        let sight = match self.kind {
            Kind::Win => 2,
            Kind::Defend => self.moves,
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

    /// The position after the moves `played`, a marker for it, and how many moves the solver has
    /// left.
    fn resume<'a>(&self, played: &[Cell], limits: Limits<'a>) -> Option<(Grid, Marker<'a>, usize)> {
        let mut position = self.position.clone();
        for &cell in played {
            position.play(cell).ok()?;
        }
        if position.to_move() != Some(self.solver()) {
            return None;
        }
        let marker = Marker::new(position.board(), limits);
        let moves_left = self.moves.saturating_sub(played.len() / 2);
        Some((Grid::new(&position), marker, moves_left))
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

    fn solver(&mut self) -> Solver<'_, 'a> {
        self.searcher.solver(&mut self.budget)
    }

    fn run(&mut self, grid: &Grid, wanted: Wanted) -> Result<Option<Run>, Halt> {
        self.searcher.threats[0].find(grid, wanted, &mut self.budget)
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
            let run = threats.find(grid, Wanted::SHORTEST, &mut self.budget)?;
            return Ok(run.map(|_| threats.line(grid)));
        }
        for moves in 1..=sight {
            let Some(first) = self.solver().win(grid, moves)? else {
                continue;
            };
            if moves == 1 {
                return Ok(Some(vec![first]));
            }
            return grid.after(first, |grid| {
                // The best defence is one that loses no sooner than it must.
                let best_defence = self.solver().defence(grid, moves - 2)?;
                let reply = best_defence.unwrap_or_else(|| candidates(grid, 0)[0]);
                let rest = grid.after(reply, |grid| self.forced_line(grid, moves - 1))?;
                Ok(rest.map(|rest| [vec![first, reply], rest].concat()))
            });
        }
        Ok(None)
    }

    /// Whether there is a [`forced_line`](Self::forced_line), which is quicker to tell than to
    /// find.
    fn has_forced_line(&mut self, grid: &mut Grid, sight: usize) -> Result<bool, Halt> {
        if grid.has_runs() {
            return Ok(self.run(grid, Wanted::Any)?.is_some());
        }
        Ok(self.forced_line(grid, sight)?.is_some())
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
            if defences.len() == most {
                break;
            }
            if !grid.after(cell, |grid| self.has_forced_line(grid, sight))? {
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
            if grid.has_line(us) {
                return Ok(true);
            }
            let must_threaten = grid.has_runs() && moves > LONGEST_EXACT;
            if moves <= 1 || (must_threaten && !grid.has_threat(us)) {
                return Ok(false);
            }
            if self.forced_line(grid, 1)?.is_some() {
                return Ok(false);
            }
            let verdict = self.answer(grid, moves - 1)?;
            Ok(matches!(verdict, Verdict::Correct { .. }))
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

        // 1. The shortest wins of any kind.
        let short = self.solver().win(grid, moves.min(LONGEST_EXACT - 1))?;
        if short.is_some() || moves < LONGEST_EXACT {
            return Ok(short);
        }

        // 2. Runs.
        if let Some(run) = self.run(grid, Wanted::ShortestWithin(moves))? {
            return Ok(Some(run.first));
        }

        // 3. Longer wins with quiet moves. Running out of `quiet_nodes` only means that none was
        //    found.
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
        let mut verdict = Verdict::Wrong {
            refutation: Vec::new(),
        };
        let mut longest = 0;
        for reply in candidates(grid, 0) {
            let win = grid.after(reply, |grid| {
                self.win(grid, moves, budgets::PUZZLE_QUIET_WIN)
            })?;
            if win.is_none() {
                return Ok(Verdict::Wrong {
                    refutation: vec![reply],
                });
            }
            // The defender plays the reply that holds out longest.
            let length = grid.after(reply, |grid| self.length(grid, moves))?;
            let length = length.unwrap_or(moves);
            if length > longest {
                longest = length;
                verdict = Verdict::Correct { reply };
            }
        }
        Ok(verdict)
    }

    /// Of the side to move's [`forced_line`](Self::forced_line), if it is at most `moves`.
    fn length(&mut self, grid: &mut Grid, moves: usize) -> Result<Option<usize>, Halt> {
        if grid.has_runs() {
            let run = self.run(grid, Wanted::ShortestWithin(moves))?;
            return Ok(run.map(|run| run.moves));
        }
        let line = self.forced_line(grid, moves)?;
        Ok(line.map(|line| line.len().div_ceil(2)))
    }
}
