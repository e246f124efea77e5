//! Asks for a run of threats on a board of any size.

use super::search::{Backend, RunQuery, Search, Wanted};
use crate::{
    engine::{
        board::grid::Grid,
        search::limits::{Halt, NodeBudget},
    },
    rules::{Board, Cell},
};

/// How a run begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) first: Cell,
    /// The attacker's moves, the winning one included.
    pub(crate) moves: usize,
}

/// Finds runs on one board, and remembers what it has learnt from one position to the next.
pub(crate) struct ThreatSearch(Box<dyn Backend>);

impl ThreatSearch {
    pub(crate) fn new(board: Board) -> Self {
        // Words for the cells, words for the lines, and the width less one.
        Self(match (board.shape().width(), board.shape().dimensions()) {
            (3, _) => Box::new(Search::<2, 5, 2>::new(board)),
            (4, ..=3) => Box::new(Search::<1, 2, 3>::new(board)),
            (4, _) => Box::new(Search::<4, 9, 3>::new(board)),
            (_, ..=3) => Box::new(Search::<2, 2, 4>::new(board)),
            _ => Box::new(Search::<10, 14, 4>::new(board)),
        })
    }

    /// A run for the side to move. `Ok(None)` means that there is none.
    pub(crate) fn find(
        &mut self,
        grid: &Grid,
        wanted: Wanted,
        budget: &mut NodeBudget,
    ) -> Result<Option<Run>, Halt> {
        assert!(grid.has_runs());
        if let Some(first) = grid.completion(grid.mover()) {
            return Ok((wanted != Wanted::ShortestWithin(0)).then_some(Run { first, moves: 1 }));
        }
        // A threat is made from a line that lacks two pieces.
        if grid.open_count(grid.mover(), 2) == 0 {
            return Ok(None);
        }
        // A run can begin with one block, but not with two.
        let blocks = grid.completions(grid.mover().opponent());
        if blocks.iter().nth(1).is_some() {
            return Ok(None);
        }
        let query = RunQuery {
            grid,
            forced: blocks.first(),
            wanted,
        };
        if !self.0.find(query, budget)? {
            return Ok(None);
        }
        let threats = self.0.latest();
        Ok(Some(Run {
            first: threats[0],
            moves: threats.len() + 1,
        }))
    }

    /// Any run that turns up within this many nodes.
    pub(crate) fn find_within(
        &mut self,
        grid: &Grid,
        nodes: u64,
        budget: &mut NodeBudget,
    ) -> Option<Run> {
        budget
            .capped(nodes, |budget| self.find(grid, Wanted::Any, budget))
            .ok()?
    }

    /// Both sides' moves in the run that was just found for this position.
    pub(crate) fn line(&self, grid: &Grid) -> Vec<Cell> {
        let attacker = grid.mover();
        let mut grid = grid.clone();
        let mut threats = self.0.latest().iter().copied();
        let mut line = Vec::new();
        // Whoever is to move, the attacker's completing cell comes first: as the block, or as the
        // win.
        while !grid.has_line(attacker)
            && let Some(cell) = grid.completion(attacker).or_else(|| threats.next())
        {
            grid.play(cell);
            line.push(cell);
        }
        line
    }
}
