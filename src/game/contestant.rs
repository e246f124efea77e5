//! Who plays a side.

use std::{fmt, str::FromStr};

use crate::{engine::Level, rules::Player};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contestant {
    pub name: String,
    pub controller: Controller,
}

impl Contestant {
    /// A blank name becomes the usual one for that side.
    pub fn new(name: &str, controller: Controller, side: Player) -> Self {
        Self {
            name: if name.trim().is_empty() {
                controller.default_name(side)
            } else {
                name.to_owned()
            },
            controller,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    #[default]
    Human,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a player is human, or computer:1 to computer:5")]
pub struct ParseControllerError;

impl Controller {
    /// For a computer opponent that nobody has chosen a level for.
    pub const USUAL_LEVEL: Level = Level::ALL[1];

    pub fn default_name(self, player: Player) -> String {
        match self {
            Self::Human => format!("Player {}", player.index() + 1),
            Self::Computer(level) => format!("Computer (level {level})"),
        }
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(level) => write!(f, "computer:{level}"),
        }
    }
}

impl FromStr for Controller {
    type Err = ParseControllerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = match text.trim().to_lowercase().as_str() {
            "human" => Some(Self::Human),
            other => other
                .strip_prefix("computer:")
                .and_then(|n| n.parse().ok())
                .map(Self::Computer),
        };
        named.ok_or(ParseControllerError)
    }
}
