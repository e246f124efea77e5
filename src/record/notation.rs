//! How cells and results are written.

use crate::rules::{Cell, Outcome, Player, Shape};

/// What may stand between the coordinates of one cell.
pub(super) const COORDINATE_SEPARATORS: [char; 3] = [' ', ',', ';'];

/// A cell's coordinates in the order x y z w, each counted from 1: `2222` is the default board's
/// centre.
pub fn cell_name(shape: Shape, cell: Cell) -> String {
    shape.digits_of(cell)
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
    #[error(
        "this cell is off the board; coordinates on {0} run from 1 to {width}",
        width = .0.width()
    )]
    OffBoard(Shape),
}

/// Reads `2222` or `(2,2,2,2)`.
pub fn parse_cell(shape: Shape, text: &str) -> Result<Cell, ParseCellError> {
    let coords = parse_coordinates(text.trim()).ok_or(ParseCellError::Syntax)?;
    if coords.is_empty() {
        return Err(ParseCellError::Syntax);
    }
    if coords.len() != shape.dimensions() {
        return Err(ParseCellError::Length(shape, coords.len()));
    }
    if coords.contains(&0) {
        return Err(ParseCellError::Zero);
    }
    let from_zero: Vec<usize> = coords.iter().map(|coord| coord - 1).collect();
    shape
        .cell_at(&from_zero)
        .ok_or(ParseCellError::OffBoard(shape))
}

fn parse_coordinates(text: &str) -> Option<Vec<usize>> {
    let in_brackets = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let mut coords = Vec::new();
    match in_brackets {
        Some(list) if list.contains(COORDINATE_SEPARATORS) => {
            for number in list.split(COORDINATE_SEPARATORS) {
                if !number.is_empty() {
                    coords.push(number.parse().ok()?);
                }
            }
        }
        _ => {
            for digit in in_brackets.unwrap_or(text).chars() {
                coords.push(digit.to_digit(10)? as usize);
            }
        }
    }
    Some(coords)
}

/// The number that is written before the move that follows `ply` others. As in chess, X's move and
/// O's reply share one, so a game that O begins starts `1... 2222 2. 1111`.
pub(super) fn move_number(first_mover: Player, ply: usize) -> usize {
    match first_mover {
        Player::X => ply / 2 + 1,
        Player::O => ply.div_ceil(2) + 1,
    }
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
pub(crate) fn parse_result(text: &str) -> Option<Option<Outcome>> {
    match text {
        "1-0" => Some(Some(Outcome::Win(Player::X))),
        "0-1" => Some(Some(Outcome::Win(Player::O))),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}
