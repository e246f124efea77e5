//! What a fast search needs of the rules of a game that the first line wins.

/// Moves, one bit each. Each game says [which cell](Tactics::cell_of) a bit stands for.
pub(crate) type MoveSet = u128;

/// The set's member, if it has exactly one.
#[inline(always)]
pub(crate) fn only_member(set: MoveSet) -> Option<usize> {
    if set != 0 && set & (set - 1) == 0 {
        Some(set.trailing_zeros() as usize)
    } else {
        None
    }
}

#[inline(always)]
pub(crate) fn members(mut set: MoveSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let index = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(index)
    })
}

/// The safe moves that make the opponent block.
#[derive(Clone, Copy, Default)]
pub(crate) struct ForcingMoves {
    pub(crate) all: MoveSet,
    /// Those after which one block will plainly not do.
    pub(crate) decisive: MoveSet,
}

/// A position as bits. A move makes a new one, so nothing is ever undone.
pub(crate) trait Tactics: Copy {
    const CELLS: usize;
    /// Whether a search should ask for the [`forcing_moves`](Self::forcing_moves).
    const HAS_FORCING_MOVES: bool = false;

    fn piece_count(&self) -> usize;
    fn key(&self) -> u64;
    /// The legal moves that make a line.
    fn wins(&self) -> MoveSet;
    /// The legal moves that leave the opponent no [`wins`](Self::wins).
    fn safe_moves(&self) -> MoveSet;
    /// After a move of the side to move.
    fn played(&self, cell: usize) -> Self;

    fn forcing_moves(&self) -> ForcingMoves {
        ForcingMoves::default()
    }

    /// How many lines a move would bring within two pieces of completion.
    fn pairs_made_by(&self, _cell: usize) -> usize {
        0
    }

    /// The cell that a legal move fills.
    #[inline(always)]
    fn cell_of(&self, bit: usize) -> usize {
        bit
    }

    /// The move that would fill a cell, if the cell were legal.
    #[inline(always)]
    fn bit_of(cell: usize) -> usize {
        cell
    }

    #[inline(always)]
    fn cells(&self, moves: MoveSet) -> impl Iterator<Item = usize> {
        members(moves).map(|bit| self.cell_of(bit))
    }

    #[inline(always)]
    fn only_cell(&self, moves: MoveSet) -> Option<usize> {
        only_member(moves).map(|bit| self.cell_of(bit))
    }

    /// Whether one of these moves fills this cell.
    #[inline(always)]
    fn is_among(&self, moves: MoveSet, cell: usize) -> bool {
        let bit = Self::bit_of(cell);
        cell < Self::CELLS && (moves >> bit) & 1 == 1 && self.cell_of(bit) == cell
    }

    #[inline(always)]
    fn side_to_move(&self) -> usize {
        self.piece_count() % 2
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.piece_count() == Self::CELLS
    }
}
