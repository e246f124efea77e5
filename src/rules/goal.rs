//! What the players are trying to do, and where they may play.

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

/// Which empty cells may be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// Any.
    #[default]
    Free,
    /// Those of the flat board whose z and w are the last move's x and y, or any if that board is
    /// full.
    Relay,
    /// Those at the bottom of the z axis, or just above a piece.
    Gravity,
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => "free",
            Self::Relay => "relay",
            Self::Gravity => "gravity",
        })
    }
}

/// A goal, a placement, and whether the centre is banned. Written like
/// `most-lines,relay,no-centre`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) goal: Goal,
    pub(crate) placement: Placement,
    pub(crate) no_centre: bool,
}

impl Rules {
    /// This goal, with every cell playable.
    pub const fn new(goal: Goal) -> Self {
        Self {
            goal,
            placement: Placement::Free,
            no_centre: false,
        }
    }

    /// The same goal, with this placement.
    pub const fn with_placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// The same goal, with the centre banned or not.
    pub const fn with_no_centre(self, no_centre: bool) -> Self {
        Self { no_centre, ..self }
    }

    /// How the game is won.
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// Which empty cells may be played.
    pub const fn placement(self) -> Placement {
        self.placement
    }

    /// Whether the centre, and every line through it, is out of play.
    pub const fn no_centre(self) -> bool {
        self.no_centre
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.goal, self.placement) {
            (goal, Placement::Free) => write!(f, "{goal}")?,
            (Goal::Classic, placement) => write!(f, "{placement}")?,
            (goal, placement) => write!(f, "{goal},{placement}")?,
        }
        f.write_str(if self.no_centre { ",no-centre" } else { "" })
    }
}

/// Why a text is not a list of rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// A word that names no rule.
    #[error(
        "{0:?} is not a rule; the rules are classic, most-lines, misere, no-centre, relay and gravity"
    )]
    Unknown(String),
    /// More than one goal.
    #[error("a game has one goal, but both {0} and {1} are named")]
    TwoGoals(Goal, Goal),
    /// Both `relay` and `gravity`.
    #[error(
        "relay and gravity do not go together: a piece would fall out of the flat board that it was sent to"
    )]
    TwoPlacements,
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut goal: Option<Goal> = None;
        let (mut placement, mut no_centre) = (None, false);
        for word in text
            .split([',', ';'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
        {
            // Letters only, so that any dash or space may join the two halves of a word.
            let letters: String = word
                .to_lowercase()
                .chars()
                .filter(|c| c.is_alphanumeric())
                .collect();
            let named = match letters.as_str() {
                "classic" => Goal::Classic,
                "mostlines" => Goal::MostLines,
                "misere" | "misère" => Goal::Misere,
                "nocentre" | "nocenter" => {
                    no_centre = true;
                    continue;
                }
                "relay" | "gravity" => {
                    let named = if letters == "relay" {
                        Placement::Relay
                    } else {
                        Placement::Gravity
                    };
                    if placement.replace(named).is_some_and(|first| first != named) {
                        return Err(ParseRulesError::TwoPlacements);
                    }
                    continue;
                }
                _ => return Err(ParseRulesError::Unknown(word.chars().take(40).collect())),
            };
            if let Some(first) = goal.replace(named).filter(|&first| first != named) {
                return Err(ParseRulesError::TwoGoals(first, named));
            }
        }
        Ok(Self {
            goal: goal.unwrap_or_default(),
            placement: placement.unwrap_or_default(),
            no_centre,
        })
    }
}
