//! The board that rated puzzles are served on.

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Goal, Placement, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleBoard {
    #[default]
    All,
    Tesseract,
    Relay,
    Qubic,
    ScoreFour,
    Grand,
    Cascade,
}

impl PuzzleBoard {
    pub const CHOICES: [Self; 7] = [
        Self::All,
        Self::Relay,
        Self::ScoreFour,
        Self::Cascade,
        Self::Tesseract,
        Self::Qubic,
        Self::Grand,
    ];

    pub fn board(self) -> Option<Board> {
        let (width, dimensions, placement) = match self {
            Self::All => return None,
            Self::Tesseract => (3, 4, Placement::Free),
            Self::Relay => (3, 4, Placement::Relay),
            Self::Qubic => (4, 3, Placement::Free),
            Self::ScoreFour => (4, 3, Placement::Gravity),
            Self::Grand => (4, 4, Placement::Free),
            Self::Cascade => (4, 4, Placement::Gravity),
        };
        let rules = Rules::new(Goal::Classic).with_placement(placement);
        Some(Board::of(width, dimensions, rules))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::puzzles;

    #[test]
    fn the_choices_are_the_boards_that_have_puzzles() {
        let mut boards: Vec<Board> = puzzles::all().iter().map(|it| it.board()).collect();
        boards.dedup();
        let choices: Vec<Board> = PuzzleBoard::CHOICES
            .iter()
            .filter_map(|it| it.board())
            .collect();
        assert_eq!(choices, boards);
    }
}
