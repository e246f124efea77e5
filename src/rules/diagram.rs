//! Pieces set out on a board, with no story of how they got there.

use super::{Board, Cell, Flat, Player, Shape};

/// The pieces on a board, and whose turn it is. It is plain data, which
/// [`Position::from_diagram`](super::Position::from_diagram) checks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Diagram {
    /// The cells that hold an X.
    pub x: Vec<Cell>,
    /// The cells that hold an O.
    pub o: Vec<Cell>,
    /// Who moves next.
    pub to_move: Player,
    /// Under `relay`, the flat board to play in. `None` is a free move.
    pub flat: Option<Flat>,
}

impl Diagram {
    /// The cells that hold a side's pieces.
    pub fn pieces(&self, player: Player) -> &[Cell] {
        match player {
            Player::X => &self.x,
            Player::O => &self.o,
        }
    }
}

/// The empty board, X to move.
impl Default for Diagram {
    fn default() -> Self {
        Self {
            x: Vec::new(),
            o: Vec::new(),
            to_move: Player::X,
            flat: None,
        }
    }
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

/// Checks what can be told before any piece is put down.
pub(super) fn check_cells(board: Board, diagram: &Diagram) -> Result<(), DiagramError> {
    let shape = board.shape();
    let mut is_taken = vec![false; shape.cell_count()];
    for &cell in diagram.x.iter().chain(&diagram.o) {
        if cell.index() >= shape.cell_count() {
            return Err(DiagramError::OffBoard(shape, cell));
        }
        if board.banned() == Some(cell) {
            return Err(DiagramError::Banned(shape, cell));
        }
        if is_taken[cell.index()] {
            return Err(DiagramError::Twice(shape, cell));
        }
        is_taken[cell.index()] = true;
    }
    Ok(())
}
