//! How cells and results are written.

use crate::rules::{Cell, Outcome, Player, Shape};

/// A cell's coordinates in the order x y z w, each counted from 1: `2222` is the default board's
/// centre.
pub fn cell_name(shape: Shape, cell: Cell) -> String {
    shape.coords(cell)[..shape.dimensions()]
        .iter()
        .map(|&coord| char::from(b'1' + coord as u8))
        .collect()
}

/// Why a text does not name a cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCellError {
    /// Something other than digits.
    #[error("this is not a cell; a cell is written as its coordinates, like 2222 or (2,2,2,2)")]
    Syntax,
    /// Too few coordinates or too many.
    #[error("a cell of {0} has {count} coordinates, not {1}", count = .0.dimensions())]
    Length(Shape, usize),
    /// A coordinate of 0.
    #[error("coordinates are counted from 1, so 0 is off the board")]
    Zero,
    /// A coordinate past the far side.
    #[error("this cell is off the board; coordinates on {0} run from 1 to {width}", width = .0.width())]
    OffBoard(Shape),
}

/// Reads `2222` or `(2,2,2,2)`.
pub fn parse_cell(shape: Shape, text: &str) -> Result<Cell, ParseCellError> {
    let text = text.trim();
    let coords: Option<Vec<usize>> = match text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        Some(list) if list.contains([',', ';', ' ']) => list
            .split([',', ';', ' '])
            .filter(|part| !part.is_empty())
            .map(|part| part.parse().ok())
            .collect(),
        digits => digits
            .unwrap_or(text)
            .chars()
            .map(|c| c.to_digit(10).map(|digit| digit as usize))
            .collect(),
    };
    let coords = coords
        .filter(|coords| !coords.is_empty())
        .ok_or(ParseCellError::Syntax)?;
    if coords.len() != shape.dimensions() {
        return Err(ParseCellError::Length(shape, coords.len()));
    }
    let from_zero: Option<Vec<usize>> = coords.iter().map(|coord| coord.checked_sub(1)).collect();
    shape
        .cell_at(&from_zero.ok_or(ParseCellError::Zero)?)
        .ok_or(ParseCellError::OffBoard(shape))
}

pub(crate) fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Player::X)) => "1-0",
        Some(Outcome::Win(Player::O)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

/// The inner `None` is `*`, a game still going on.
pub(super) fn parse_result(text: &str) -> Option<Option<Outcome>> {
    match text {
        "1-0" => Some(Some(Outcome::Win(Player::X))),
        "0-1" => Some(Some(Outcome::Win(Player::O))),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}
