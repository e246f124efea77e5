//! Score Four, Cascade and Relay on bitboards, each with an evaluation fitted by self-play.

use super::{
    bitboard_forcing::ForcingSearch,
    limits::{Halt, NodeBudget},
    pvs::Pvs,
    score::Window,
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::tactics::Tactics,
        eval::{
            bitboard::Bitboard,
            gravity::{Cascade, ScoreFour},
            relay::Relay,
        },
    },
    rules::{Cell, Position},
};

/// A position on one of the boards that have a search of their own, for callers that need not know
/// which.
pub(crate) trait AnyBitboard: Sync {
    /// The lead of the side to move.
    fn lead(&self) -> i32;

    /// The lead of the side to move, once it has played this cell.
    fn lead_after(&self, cell: Cell) -> i32;

    /// The score at one depth, and the best move so far even if the search was halted.
    fn search(
        &self,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
        seed: u64,
        depth: u16,
        first: Option<Cell>,
    ) -> (Result<i32, Halt>, Option<Cell>);

    /// The score of a safe move, by a search of so many plies after it.
    fn score_of(
        &self,
        cell: Cell,
        depth: u16,
        window: Window,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
    ) -> Result<i32, Halt>;

    /// The same, by a search as short as a glance.
    fn quick_score_of(
        &self,
        cell: Cell,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
    ) -> Result<i32, Halt>;

    /// What the table knows the position by.
    fn key(&self) -> u64;

    fn after_all(&self, cells: &[Cell]) -> Box<dyn AnyBitboard>;
}

pub(crate) fn bitboard_of(position: &Position) -> Option<Box<dyn AnyBitboard>> {
    fn boxed<B: Bitboard>(position: &Position) -> Option<Box<dyn AnyBitboard>> {
        Some(Box::new(B::of(position)?))
    }
    boxed::<ScoreFour>(position)
        .or_else(|| boxed::<Cascade>(position))
        .or_else(|| boxed::<Relay>(position))
}

impl<B: Bitboard> AnyBitboard for B {
    fn lead(&self) -> i32 {
        self.evaluate(B::built_in())
    }

    fn lead_after(&self, cell: Cell) -> i32 {
        -self.after(cell.index(), B::built_in()).lead()
    }

    fn search(
        &self,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
        seed: u64,
        depth: u16,
        first: Option<Cell>,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        let forcing = &mut ForcingSearch::new();
        Pvs::new(B::built_in(), table, forcing, budget, seed).root(self, depth, first)
    }

    fn score_of(
        &self,
        cell: Cell,
        depth: u16,
        window: Window,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
    ) -> Result<i32, Halt> {
        let forcing = &mut ForcingSearch::new();
        let next = self.after(cell.index(), B::built_in());
        Pvs::new(B::built_in(), table, forcing, budget, 0).score_of(&next, depth, window)
    }

    fn quick_score_of(
        &self,
        cell: Cell,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
    ) -> Result<i32, Halt> {
        self.score_of(cell, B::GLANCE_DEPTH, Window::WIDEST, table, budget)
    }

    fn key(&self) -> u64 {
        self.tactics().key()
    }

    fn after_all(&self, cells: &[Cell]) -> Box<dyn AnyBitboard> {
        let play = |position: B, cell: &Cell| position.after(cell.index(), B::built_in());
        Box::new(cells.iter().fold(*self, play))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        board::{bits::CellSet, grid::Grid},
        eval::network::Hidden,
    };

    /// Lines are played through, so that late positions with full boards and columns come up.
    fn agrees_with_the_grid<B: Bitboard>() {
        let network = B::built_in();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut position = B::empty(network);
            let mut grid = Grid::empty(B::board());
            while let Some(cell) = random.choice(grid.legal().cells().collect::<Vec<_>>()) {
                let legal = grid.legal();
                let us = grid.mover();
                let threats = grid.completions(us.opponent());
                let tactics = position.tactics();
                let cells = |moves| tactics.cells(moves).map(Cell::from_index).collect();
                assert_eq!(grid.completions(us) & legal, cells(tactics.wins()));
                let safe = legal
                    .cells()
                    .filter(|&cell| (grid.legal_after(cell) & threats).is_empty());
                assert_eq!(CellSet::from_iter(safe), cells(tactics.safe_moves()));
                let mut hidden = Hidden::default();
                position.features(|feature| hidden.add(network.row(feature)));
                assert_eq!(position.hidden(network), hidden);
                position = position.after(cell.index(), network);
                grid.play(cell);
            }
        }
    }

    #[test]
    fn the_bitboards_agree_with_the_general_grid() {
        agrees_with_the_grid::<ScoreFour>();
        agrees_with_the_grid::<Cascade>();
        agrees_with_the_grid::<Relay>();
    }
}
