//! A position as one word, to hand to a friend. It names no task: the friend's own engine finds that.

use serde::{Deserialize, Serialize};

use super::word::{self, Flaw};
use crate::rules::{Board, Diagram, DiagramError, Position};

const MARK: &str = "htacp";

/// It is displayed as whole sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error("That puzzle is cut short or damaged. Copy all of it, or ask for it again.")]
    Damaged,
    #[error("That puzzle is from a newer Hypertac. Update this one to open it.")]
    Newer,
    #[error("That puzzle's position cannot be: {0}.")]
    Impossible(#[from] DiagramError),
}

#[derive(Serialize, Deserialize)]
struct Written {
    shape: String,
    rules: String,
    diagram: Diagram,
}

pub fn position_word(position: &Position) -> String {
    let written = Written {
        shape: position.board().shape().to_string(),
        rules: position.board().rules().to_string(),
        diagram: position.diagram(),
    };
    word::write(MARK, &written)
}

/// The first in the text. `None` if it is not meant to hold one.
pub fn find_position(text: &str) -> Option<Result<Position, BadPosition>> {
    let read = word::next(MARK, &mut word::letters_and_digits(text).as_str())?;
    Some(match read {
        Ok(written) => position_of(&written),
        Err(Flaw::Damaged) => Err(BadPosition::Damaged),
        Err(Flaw::Newer) => Err(BadPosition::Newer),
    })
}

fn position_of(written: &Written) -> Result<Position, BadPosition> {
    let (Ok(shape), Ok(rules)) = (written.shape.parse(), written.rules.parse()) else {
        return Err(BadPosition::Newer);
    };
    let board = Board::new(shape, rules).map_err(|_| BadPosition::Newer)?;
    Ok(Position::from_diagram(board, &written.diagram)?)
}
