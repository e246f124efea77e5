//! What the players are trying to do.

use std::{fmt, str::FromStr};

/// How a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The first line wins.
    #[default]
    Classic,
    /// The board is filled, and whoever has more lines wins.
    MostLines,
    /// The first line loses.
    Misere,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::MostLines => "most-lines",
            Self::Misere => "misere",
        })
    }
}

/// A goal, and whether the centre is banned. Written like `most-lines,no-centre`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) goal: Goal,
    pub(crate) no_centre: bool,
}

impl Rules {
    /// This goal, with every cell playable.
    pub const fn new(goal: Goal) -> Self {
        Self { goal, no_centre: false }
    }

    /// The same goal, with the centre banned or not.
    pub const fn with_no_centre(self, no_centre: bool) -> Self {
        Self { no_centre, ..self }
    }

    /// How the game is won.
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// Whether the centre, and every line through it, is out of play.
    pub const fn no_centre(self) -> bool {
        self.no_centre
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.goal, if self.no_centre { ",no-centre" } else { "" })
    }
}

/// Why a text is not a list of rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// A word that names no rule.
    #[error("{0:?} is not a rule; the rules are classic, most-lines, misere and no-centre")]
    Unknown(String),
    /// More than one goal.
    #[error("a game has one goal, but both {0} and {1} are named")]
    TwoGoals(Goal, Goal),
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut goal: Option<Goal> = None;
        let mut no_centre = false;
        for word in text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty()) {
            // Letters only, so that any dash or space may join the two halves of a word.
            let letters: String = word.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
            let named = match letters.as_str() {
                "classic" => Goal::Classic,
                "mostlines" => Goal::MostLines,
                "misere" | "misère" => Goal::Misere,
                "nocentre" | "nocenter" => {
                    no_centre = true;
                    continue;
                }
                _ => return Err(ParseRulesError::Unknown(word.chars().take(40).collect())),
            };
            if let Some(first) = goal.replace(named).filter(|&first| first != named) {
                return Err(ParseRulesError::TwoGoals(first, named));
            }
        }
        Ok(Self { goal: goal.unwrap_or_default(), no_centre })
    }
}
