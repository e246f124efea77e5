//! Score Four and Relay on bitboards, each with an evaluation fitted by self-play.

use super::{
    limits::{Halt, NodeBudget},
    pvs::Pvs,
    transpositions::TranspositionTable,
};
use crate::{
    engine::eval::{bitboard::Bitboard, relay::Relay, score_four::ScoreFour},
    rules::{Cell, Position},
};

/// A position on one of the boards that have a search of their own.
pub(crate) enum AnyBitboard {
    ScoreFour(ScoreFour),
    Relay(Relay),
}

impl AnyBitboard {
    pub(crate) fn of(position: &Position) -> Option<Self> {
        ScoreFour::of(position)
            .map(Self::ScoreFour)
            .or_else(|| Relay::of(position).map(Self::Relay))
    }

    /// The lead of the side to move.
    pub(crate) fn evaluate(&self) -> i32 {
        match self {
            Self::ScoreFour(position) => position.evaluate(ScoreFour::built_in()),
            Self::Relay(position) => position.evaluate(Relay::built_in()),
        }
    }

    /// The lead of the side to move, once it has played this cell.
    pub(crate) fn lead_after(&self, cell: Cell) -> i32 {
        let next = match self {
            Self::ScoreFour(position) => {
                Self::ScoreFour(position.after(cell.index(), ScoreFour::built_in()))
            }
            Self::Relay(position) => Self::Relay(position.after(cell.index(), Relay::built_in())),
        };
        -next.evaluate()
    }

    /// The score at one depth, and the best move so far even if the search was halted.
    pub(crate) fn search(
        &self,
        table: &TranspositionTable,
        budget: &mut NodeBudget,
        seed: u64,
        depth: u16,
        first: Option<Cell>,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        match self {
            Self::ScoreFour(position) => {
                Pvs::new(ScoreFour::built_in(), table, budget, seed).root(position, depth, first)
            }
            Self::Relay(position) => {
                Pvs::new(Relay::built_in(), table, budget, seed).root(position, depth, first)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        board::grid::Grid,
        eval::{bitboard::members, network::Hidden},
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
                assert!(members(position.wins()).eq((grid.completions(us) & legal).iter()));
                let safe = legal
                    .cells()
                    .filter(|&cell| (grid.legal_after(cell) & threats).is_empty());
                assert!(members(position.safe_moves()).eq(safe.map(Cell::index)));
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
        agrees_with_the_grid::<Relay>();
    }
}
