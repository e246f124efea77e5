//! A task with the id, theme and difficulty that it is listed under.

use super::{problem::Problem, theme::Motif};
use crate::rules::Board;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Like `4x4x4-9f3a1c`. It never names another position.
    pub id: String,
    pub motif: Motif,
    /// On the scale of a rating, estimated from how often levels 1 to 4 find its moves.
    pub difficulty: u16,
    pub problem: Problem,
}

impl Puzzle {
    pub fn board(&self) -> Board {
        self.problem.position.board()
    }
}
