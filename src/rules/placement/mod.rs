//! Which empty cells may be played. Each placement has one file, which fills in a
//! [`PlacementRule`]. Other code asks the questions below, and never which placement it is.

mod free;
mod gravity;
mod relay;
mod rule;

use std::fmt;

use rule::PlacementRule;
pub use rule::{LegalCells, Occupancy};

use super::{Cell, Flat, IllegalMove, Shape};

/// Which empty cells may be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// Any.
    #[default]
    Free,
    /// Those of the flat board whose z and w are the last move's x and y, or any if that board is
    /// full.
    Relay,
    /// Those at the bottom of the z axis, or just above a piece.
    Gravity,
}

impl Placement {
    /// Every placement, in the order in which they are offered.
    pub const ALL: &[Self] = &[Self::Free, Self::Relay, Self::Gravity];

    pub(super) const fn rule(self) -> &'static PlacementRule {
        match self {
            Self::Free => &free::RULE,
            Self::Relay => &relay::RULE,
            Self::Gravity => &gravity::RULE,
        }
    }

    /// Whether a move may go on this cell, which must be on the board, empty and not banned.
    pub fn check(self, occupancy: &Occupancy<'_>, cell: Cell) -> Result<(), IllegalMove> {
        (self.rule().check_move)(occupancy, cell)
    }

    /// How a search can list the legal cells.
    pub const fn legal_cells(self) -> LegalCells {
        self.rule().legal_cells
    }

    /// Whether an empty cell can ever be out of reach.
    pub const fn restricts_moves(self) -> bool {
        !matches!(self.legal_cells(), LegalCells::All)
    }

    /// Whether a move names the flat board of the next. If so, a position is more than its pieces,
    /// and the order of the moves matters.
    pub const fn sends_to_flat(self) -> bool {
        self.rule().flat_named_by.is_some()
    }

    /// The flat board that a move on this cell names, if moves name one.
    pub fn flat_named_by(self, shape: Shape, cell: Cell) -> Option<Flat> {
        let flat_named_by = self.rule().flat_named_by?;
        Some(flat_named_by(shape, cell))
    }

    /// Whether a piece falls along z from where it is put.
    pub const fn pieces_fall(self) -> bool {
        self.rule().landing.is_some()
    }

    /// Whether a symmetry of the lines, given as each cell's image, also takes every legal game to
    /// a legal game.
    pub fn keeps_symmetry(self, shape: Shape, image: &dyn Fn(Cell) -> Cell) -> bool {
        (self.rule().keeps_symmetry)(shape, image)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.rule().name)
    }
}
