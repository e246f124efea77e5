//! The questions that every placement answers.

use crate::rules::{Cell, DiagramError, Flat, IllegalMove, Shape, Technique, error::Misfit};

/// No field has a default, so a new placement does not compile until it has answered them all.
pub(in crate::rules) struct PlacementRule {
    /// Its name in files, in the protocol and on the command line.
    pub name: &'static str,
    /// The first game file format that could name it. A new placement needs a new format, so that
    /// an older program refuses the file as too new.
    pub file_format: u32,
    /// The protocol feature that a client must announce. `None` only for what every client knows.
    pub feature: Option<&'static str>,
    /// The search techniques that are sound under it.
    pub techniques: &'static [Technique],
    pub legal_cells: LegalCells,
    /// Whether it can be played on a shape, given whether the centre is banned.
    pub check_board: fn(Shape, bool) -> Result<(), Misfit>,
    /// Whether a move may go on an empty cell that is not banned. It must allow at least one such
    /// cell until the board is full, since nobody may pass.
    pub check_move: fn(&Occupancy<'_>, Cell) -> Result<(), IllegalMove>,
    /// Whether a diagram's piece may stand on a cell, with all the others in place.
    pub check_piece: fn(&Occupancy<'_>, Cell) -> Result<(), DiagramError>,
    /// If pieces fall: where one that is put on a cell comes to rest, if there is room.
    pub landing: Option<fn(&Occupancy<'_>, Cell) -> Option<Cell>>,
    /// If a move says where the next must go: the flat board that a move names.
    pub flat_named_by: Option<fn(Shape, Cell) -> Flat>,
    /// Whether a symmetry of the lines is also one of this placement.
    pub keeps_symmetry: fn(Shape, Symmetry<'_>) -> bool,
}

/// Gives each cell's image.
pub(super) type Symmetry<'a> = &'a dyn Fn(Cell) -> Cell;

/// All that a placement may know of a position. A search can fill it in from its own bit sets.
#[derive(Clone, Copy)]
pub struct Occupancy<'a> {
    /// The board's shape.
    pub shape: Shape,
    /// The cell that is out of play, if any.
    pub banned: Option<Cell>,
    /// Whether a cell holds a piece of either side.
    pub is_taken: &'a dyn Fn(Cell) -> bool,
    /// The flat board that the last move named, if it has a playable cell.
    pub sent_to: Option<Flat>,
}

/// How a search can list the legal cells. The first three are patterns that it can keep up to date
/// as it plays, which is much faster than asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LegalCells {
    /// Exactly the empty cells.
    All,
    /// Exactly the empty cells of the flat board whose z and w are the last move's x and y, or all
    /// empty cells if it has none.
    InNamedFlat,
    /// Exactly the lowest empty cell of each column along z.
    LowestInColumn,
    /// No pattern: ask [`Placement::check`](super::Placement::check) about each empty cell. This is
    /// right for any placement.
    AskEach,
}
