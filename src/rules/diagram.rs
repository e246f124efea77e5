//! Pieces set out on a board, without the moves that put them there.

use super::{Board, Cell, DiagramError, Flat, Player};

/// The pieces on a board, and whose turn it is. It is plain data, which
/// [`Position::from_diagram`](super::Position::from_diagram) checks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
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

/// Checks what can be told before any piece is put down.
pub(super) fn check(board: Board, diagram: &Diagram) -> Result<(), DiagramError> {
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
    if let Some(flat) = diagram.flat {
        if !board.rules().placement().sends_to_flat() {
            return Err(DiagramError::NeedlessFlat);
        }
        if flat.0 >= shape.flat_count() {
            return Err(DiagramError::FlatOffBoard(shape));
        }
    }
    Ok(())
}
