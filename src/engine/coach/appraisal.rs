//! What one move leads to.

use super::length::Length;
use crate::{engine::search::analysis::Value, rules::Cell};

/// The value, the length and the line all come from one proof.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Appraisal {
    pub cell: Cell,
    /// For the side that plays it.
    pub value: Value,
    /// From -1 to 1 for that side: a guess, where the value is unknown.
    pub score: f32,
    /// A win counts this move, and a loss only the opponent's.
    pub length: Option<Length>,
    /// Both sides' moves after it, to the end of a win. Empty if no such line is known.
    pub sequel: Vec<Cell>,
}

impl Appraisal {
    /// The move and its sequel.
    pub fn line(&self) -> Vec<Cell> {
        [&[self.cell], self.sequel.as_slice()].concat()
    }

    /// The opponent's win after it, in moves, if it is no longer than two.
    pub fn quick_loss(&self) -> Option<usize> {
        let length = self.length.filter(|_| self.value == Value::Loss)?;
        (length.moves <= 2).then_some(length.moves)
    }
}
