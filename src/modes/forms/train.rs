//! What is open in the Train dialog.

use crate::rules::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TrainTab {
    #[default]
    Puzzles,
    Ladder(Board),
    Lessons,
}
