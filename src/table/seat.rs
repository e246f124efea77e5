//! Who plays a side.

use std::{fmt, str::FromStr};

use crate::{engine::Level, rules::Player};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    #[default]
    Human,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a player is human, or computer:1 to computer:5")]
pub struct ParseSeatError;

impl Seat {
    /// For a computer opponent that nobody has chosen a level for.
    pub const USUAL_LEVEL: Level = Level::ALL[1];

    pub fn default_name(self, player: Player) -> String {
        match self {
            Self::Human => format!("Player {}", player.index() + 1),
            Self::Computer(level) => format!("Computer (level {level})"),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(level) => write!(f, "computer:{level}"),
        }
    }
}

impl FromStr for Seat {
    type Err = ParseSeatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "human" => Ok(Self::Human),
            other => {
                other.strip_prefix("computer:").and_then(|n| n.parse().ok()).map(Self::Computer).ok_or(ParseSeatError)
            }
        }
    }
}
