//! How long a proven win takes, as a player counts it.

use std::fmt;

use crate::engine::search::analysis::{Analysis, Value};

/// Displayed as "in 3" if it is exact, and otherwise as "within 3".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Length {
    /// The winner's moves from here.
    pub moves: usize,
    /// Whether no faster win exists.
    pub is_exact: bool,
}

impl Length {
    /// `None` unless one side wins, and the plies are counted.
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let moves = match analysis.value {
            Value::Win => analysis.plies?.div_ceil(2),
            Value::Loss => analysis.plies? / 2,
            Value::Draw | Value::Unknown => return None,
        };
        Some(Self {
            moves,
            is_exact: analysis.plies_are_exact,
        })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.is_exact { "in" } else { "within" };
        write!(f, "{word} {}", self.moves)
    }
}
