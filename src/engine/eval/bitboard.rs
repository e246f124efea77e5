//! What the search and the fitting need of a game.

use super::network::{Hidden, Network};
use crate::{
    engine::board::tactics::Tactics,
    rules::{Board, Flat, Position},
};

/// A position with all that its network needs. A move makes a new one, so nothing is ever undone.
///
/// A bitboard knows nothing of X and O. Side 0 is whoever moves when the number of pieces is even,
/// which [`of`](Self::of) works out from the position's turn. The rules treat both sides alike, so
/// a game that O began is searched and evaluated just as if X had.
pub(crate) trait Bitboard: Copy + Sync + 'static {
    type Tactics: Tactics;

    /// Every feature's index is below this.
    const FEATURES: usize;
    /// How many plies a search of a few hundred nodes sees.
    const GLANCE_DEPTH: u16;

    fn board() -> Board;
    fn built_in() -> &'static Network;
    fn empty(network: &Network) -> Self;
    /// With one more piece of either side. Where pieces fall, the one below must be there already.
    fn with_piece(&self, side: usize, cell: usize, network: &Network) -> Self;
    /// With the next move to be made in this flat board, or anywhere.
    fn sent_to(self, flat: Option<Flat>) -> Self;
    fn tactics(&self) -> &Self::Tactics;
    fn features(&self, each: impl FnMut(usize));

    #[inline(always)]
    fn after(&self, cell: usize, network: &Network) -> Self {
        self.with_piece(self.tactics().side_to_move(), cell, network)
    }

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
        network.lead(&self.hidden(network), self.tactics().piece_count())
    }

    /// `None` for a position on any other board.
    fn of(position: &Position) -> Option<Self> {
        if position.board() != Self::board() {
            return None;
        }
        let network = Self::built_in();
        let side_to_move = position.piece_count() % 2;
        let mut bitboard = Self::empty(network);
        // In order of index, each column fills from the bottom.
        for cell in position.board().shape().cells() {
            let side = match position.owner(cell) {
                None => continue,
                Some(owner) if owner == position.turn() => side_to_move,
                Some(_) => 1 - side_to_move,
            };
            bitboard = bitboard.with_piece(side, cell.index(), network);
        }
        Some(bitboard.sent_to(position.sent_to()))
    }
}
