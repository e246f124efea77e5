//! Who plays a side.

use std::{fmt, str::FromStr};

use super::PlayerAids;
use crate::{engine::Level, rules::Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contestant {
    /// Empty unless someone has given one.
    pub name: String,
    pub controller: Controller,
    /// Tells two nameless people apart. It stays with a person through rematches.
    pub number: usize,
    pub aids: PlayerAids,
}

impl Contestant {
    /// Numbered for the side that they first play.
    pub fn new(name: &str, controller: Controller, side: Player) -> Self {
        let name = if name.trim().is_empty() { "" } else { name };
        Self {
            name: name.to_owned(),
            controller,
            number: side.index() + 1,
            aids: PlayerAids::ALL,
        }
    }

    pub fn is_human(&self) -> bool {
        self.controller == Controller::Human
    }

    /// Each aid that some person among them has, or `None` if the computer plays both sides.
    pub fn aids_of_any(seats: &[Self; 2]) -> Option<PlayerAids> {
        let mut people = seats.iter().filter(|it| it.is_human()).peekable();
        people.peek()?;
        Some(PlayerAids::of_any(people.map(|person| person.aids)))
    }

    /// The name, or what stands in for one.
    pub fn full_name(&self) -> String {
        match self.controller {
            _ if !self.name.is_empty() => self.name.clone(),
            Controller::Human => format!("Player {}", self.number),
            Controller::Computer(level) => format!("Computer (level {level})"),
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
        let text = text.trim().to_lowercase();
        if text == "human" {
            return Ok(Self::Human);
        }
        let level = text.strip_prefix("computer:").ok_or(ParseControllerError)?;
        let level = level.parse().map_err(|_| ParseControllerError)?;
        Ok(Self::Computer(level))
    }
}
