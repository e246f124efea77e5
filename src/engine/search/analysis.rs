//! What a search says of a position.

use std::fmt;

use crate::rules::{Cell, Outcome, Position};

/// The result with best play, for the side to move. Anything but `Unknown` is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    /// The side to move wins against every defence.
    Win,
    /// The side to move loses whatever it does.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The search ended without a proof.
    Unknown,
}

impl Value {
    /// The same value as the other side sees it.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            other => other,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        })
    }
}

/// A position's value and best move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// For the side to move; in a finished game, for the side whose turn it would be.
    pub value: Value,
    /// The game ends within this many moves of both sides, and one fewer after `best`. `None` if the
    /// value is unknown, or no such count could be proven.
    pub plies: Option<usize>,
    /// Whether `plies` is proven to be the length when the winner hurries and the loser delays, and
    /// not only a bound.
    pub plies_are_exact: bool,
    /// `None` only when the game is over.
    pub best: Option<Cell>,
    /// How the side to move stands, from -1 to 1. The ends are kept for proven results; between
    /// them it is a guess.
    pub score: f32,
    /// How many plies ahead the search looked everywhere it thought worth looking.
    pub depth: u32,
    /// Positions searched.
    pub nodes: u64,
}

impl Analysis {
    pub(crate) fn new(value: Value, best: Option<Cell>) -> Self {
        let score = match value {
            Value::Win => 1.0,
            Value::Loss => -1.0,
            Value::Draw | Value::Unknown => 0.0,
        };
        Self {
            value,
            plies: None,
            plies_are_exact: false,
            best,
            score,
            depth: 0,
            nodes: 0,
        }
    }

    pub(crate) fn within(self, plies: usize) -> Self {
        Self {
            plies: Some(plies),
            ..self
        }
    }

    pub(crate) fn exactly(self, plies: usize) -> Self {
        Self {
            plies_are_exact: true,
            ..self.within(plies)
        }
    }

    /// The same result one move earlier, for the side that plays `cell` to get here.
    pub(crate) fn before(self, cell: Cell) -> Self {
        Self {
            value: self.value.reversed(),
            plies: self.plies.map(|plies| plies + 1),
            best: Some(cell),
            // Plain negation would make a draw -0.
            score: 0.0 - self.score,
            ..self
        }
    }

    pub(crate) fn uncounted(self) -> Self {
        Self {
            plies: None,
            plies_are_exact: false,
            ..self
        }
    }

    pub(crate) fn of_finished(position: &Position) -> Option<Self> {
        let value = match position.outcome()? {
            Outcome::Win(winner) if winner == position.turn() => Value::Win,
            Outcome::Win(_) => Value::Loss,
            Outcome::Draw => Value::Draw,
        };
        Some(Self::new(value, None).exactly(0))
    }
}
