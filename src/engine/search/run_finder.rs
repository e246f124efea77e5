//! The threat search on its own, for the proof checker and the benchmarks.

use super::{
    limits::{Limits, NodeBudget},
    threats::{finder::ThreatSearch, search::Wanted},
};
use crate::{
    engine::board::grid::Grid,
    rules::{Board, Cell, Position},
};

/// Finds runs of threats for the side to move, as both sides' moves up to the win.
#[doc(hidden)]
pub struct RunFinder {
    board: Board,
    threats: ThreatSearch,
    nodes: u64,
}

impl RunFinder {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            threats: ThreatSearch::new(board),
            nodes: 0,
        }
    }

    pub fn any(&mut self, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
        self.find(position, Wanted::Any, limits)
    }

    pub fn shortest(&mut self, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
        self.find(position, Wanted::SHORTEST, limits)
    }

    /// Positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn find(&mut self, position: &Position, wanted: Wanted, limits: Limits) -> Option<Vec<Cell>> {
        assert_eq!(position.board(), self.board);
        let grid = Grid::new(position);
        let mut budget = NodeBudget::new(limits);
        let run = self.threats.find(&grid, wanted, &mut budget);
        self.nodes += budget.nodes();
        match run {
            Ok(Some(_)) => Some(self.threats.line(&grid)),
            Ok(None) | Err(_) => None,
        }
    }
}
