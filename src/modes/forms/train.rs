//! What is open in the Train dialog.

use crate::rules::Board;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainTab {
    /// On one board, or on all.
    Puzzles(Option<Board>),
    Ladder(Board),
    Lessons,
}

impl Default for TrainTab {
    fn default() -> Self {
        Self::Puzzles(None)
    }
}
