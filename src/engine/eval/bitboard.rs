//! What the search and the fitting need of a game.

use super::network::{Hidden, Network};
use crate::rules::{Board, Cell, Position};

/// Cells by index, one bit each.
pub(crate) type MoveSet = u128;

#[inline(always)]
pub(crate) fn members(mut set: MoveSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

/// A position in a game that the first line wins. A move makes a new one, so nothing is ever
/// undone.
pub(crate) trait Bitboard: Copy {
    const CELLS: usize;
    /// Every feature's index is below this.
    const FEATURES: usize;

    fn board() -> Board;
    fn built_in() -> &'static Network;
    fn empty(network: &Network) -> Self;
    fn after(&self, cell: usize, network: &Network) -> Self;
    fn plies(&self) -> usize;
    fn key(&self) -> u64;
    /// The legal moves that make a line.
    fn wins(&self) -> MoveSet;
    /// The legal moves that leave the opponent no [`wins`](Self::wins).
    fn safe_moves(&self) -> MoveSet;
    fn features(&self, each: impl FnMut(usize));

    /// The sum of the features' rows.
    #[inline(always)]
    fn hidden(&self, network: &Network) -> Hidden {
        let mut hidden = Hidden::default();
        self.features(|feature| hidden.add(network.row(feature)));
        hidden
    }

    /// The lead of the side to move.
    #[inline(always)]
    fn evaluate(&self, network: &Network) -> i32 {
        network.lead(&self.hidden(network), self.plies())
    }

    /// `None` for a position on any other board.
    fn of(position: &Position) -> Option<Self> {
        let play = |field: Self, cell: &Cell| field.after(cell.index(), Self::built_in());
        (position.board() == Self::board()).then(|| {
            position
                .moves()
                .iter()
                .fold(Self::empty(Self::built_in()), play)
        })
    }
}
