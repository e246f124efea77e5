//! Why the rules refuse a board, a diagram or a move.

use super::{Cell, Player, Shape};

/// Rules that do not fit a shape, or one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BoardError(pub(super) Misfit);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Misfit {
    #[error("no-centre needs an odd width, and {0} has no centre cell")]
    NoCentreCell(Shape),
    #[error("relay needs a 4D board, whose z and w a move's x and y can name; {0} is not one")]
    RelayWithoutW(Shape),
    #[error("gravity needs a z axis to fall along, and {0} has none")]
    GravityWithoutZ(Shape),
    #[error(
        "gravity and no-centre do not go together: no piece could come to rest above the \
         banned cell"
    )]
    GravityOverHole,
}

/// Why a diagram is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagramError {
    /// The cell belongs to a larger board than this one.
    #[error("a piece is off the {0} board")]
    OffBoard(Shape, Cell),
    /// The cell is listed twice, for one side or for both.
    #[error("cell {} is given twice", .0.digits_of(*.1))]
    Twice(Shape, Cell),
    /// The cell is the centre, under `no-centre`.
    #[error("cell {} is the centre, which is banned in this game", .0.digits_of(*.1))]
    Banned(Shape, Cell),
    /// The cell below this one is empty, under `gravity`.
    #[error("a piece cannot rest on {} while the cell below it is empty", .0.digits_of(*.1))]
    Floating(Shape, Cell),
    /// Each side has a line, under a goal by which the first line ends the game.
    #[error("both sides have a line, but the first line ends the game")]
    BothHaveLines,
    /// A flat board is named, but these rules never send play to one.
    #[error("a flat board to play in is named, but these rules never send play to one")]
    NeedlessFlat,
    /// The flat board belongs to a larger board than this one.
    #[error("the flat board to play in is off the {0} board")]
    FlatOffBoard(Shape),
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The cell belongs to a larger board.
    #[error("that cell is off the board")]
    OffBoard,
    /// The cell is the centre, under `no-centre`.
    #[error("the centre is banned in this game")]
    Banned,
    /// This side has a piece there.
    #[error("that cell is already occupied by {0}")]
    Occupied(Player),
    /// The cell is outside the flat board that the last move named, under `relay`.
    #[error("the last move sent play to the flat board z={} w={}", z + 1, w + 1)]
    WrongBoard {
        /// That board's z, from 0.
        z: usize,
        /// That board's w, from 0.
        w: usize,
    },
    /// The cell below is empty, under `gravity`.
    #[error("a piece cannot rest there while the cell below it is empty")]
    Unsupported,
}
