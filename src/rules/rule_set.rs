//! A game's goal and placement together, and how they are written.

use std::{fmt, str::FromStr};

use super::{Goal, Placement, Technique};

const NO_CENTRE: &str = "no-centre";
/// How much of an unknown word an error repeats.
const LONGEST_QUOTE: usize = 40;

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

    /// The oldest game file format that can name these rules.
    pub fn file_format(self) -> u32 {
        let goal = self.goal.rule().file_format;
        goal.max(self.placement.rule().file_format)
    }

    /// The newest game file format that some goal or placement needs. A reader must accept it.
    pub fn newest_file_format() -> u32 {
        let goals = Goal::ALL.iter().map(|goal| goal.rule().file_format);
        let placements = Placement::ALL.iter().map(|it| it.rule().file_format);
        goals.chain(placements).fold(1, u32::max)
    }

    /// The protocol features that a client must have to play by these rules, by name.
    pub fn features(self) -> impl Iterator<Item = &'static str> {
        let features = [self.goal.rule().feature, self.placement.rule().feature];
        features.into_iter().flatten()
    }

    /// The name of every protocol feature that some goal or placement needs.
    pub fn all_features() -> impl Iterator<Item = &'static str> {
        let goals = Goal::ALL.iter().map(|goal| goal.rule().feature);
        let placements = Placement::ALL.iter().map(|it| it.rule().feature);
        goals.chain(placements).flatten()
    }

    /// Whether a search technique is sound under these rules. A banned centre never matters: it is
    /// simply a cell, and some lines, that the board does not have.
    pub fn allows(self, technique: Technique) -> bool {
        self.goal.rule().techniques.contains(&technique)
            && self.placement.rule().techniques.contains(&technique)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.placement == Placement::default() {
            write!(f, "{}", self.goal)?;
        } else if self.goal == Goal::default() {
            write!(f, "{}", self.placement)?;
        } else {
            write!(f, "{},{}", self.goal, self.placement)?;
        }
        if self.no_centre {
            write!(f, ",{NO_CENTRE}")?;
        }
        Ok(())
    }
}

/// Why a text is not a list of rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRulesError {
    /// A word that names no rule.
    #[error("{0:?} is not a rule; the rules are {all}", all = list_of_rules())]
    Unknown(String),
    /// More than one goal.
    #[error("a game has one goal, but both {0} and {1} are named")]
    TwoGoals(Goal, Goal),
    /// More than one placement, such as both `relay` and `gravity`.
    #[error(
        "{} do not go together: a game has one rule for where a piece may go",
        list_of_placements()
    )]
    TwoPlacements,
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut goal = None;
        let mut placement = None;
        let mut no_centre = false;
        let words = text.split([',', ';']).map(str::trim);
        for word in words.filter(|word| !word.is_empty()) {
            if let Some(named) = goal_called(word) {
                if let Some(first) = goal.filter(|&first| first != named) {
                    return Err(ParseRulesError::TwoGoals(first, named));
                }
                goal = Some(named);
            } else if let Some(named) = placement_called(word) {
                if placement.is_some_and(|first| first != named) {
                    return Err(ParseRulesError::TwoPlacements);
                }
                placement = Some(named);
            } else if spells(word, NO_CENTRE) || spells(word, "no-center") {
                no_centre = true;
            } else {
                let quote = word.chars().take(LONGEST_QUOTE).collect();
                return Err(ParseRulesError::Unknown(quote));
            }
        }
        Ok(Self {
            goal: goal.unwrap_or_default(),
            placement: placement.unwrap_or_default(),
            no_centre,
        })
    }
}

fn goal_called(word: &str) -> Option<Goal> {
    Goal::ALL.iter().copied().find(|goal| {
        let rule = goal.rule();
        spells(word, rule.name) || rule.other_spellings.iter().any(|name| spells(word, name))
    })
}

fn placement_called(word: &str) -> Option<Placement> {
    written_placements().find(|placement| spells(word, placement.rule().name))
}

/// The default placement is meant by naming none.
fn written_placements() -> impl Iterator<Item = Placement> {
    let all = Placement::ALL.iter().copied();
    all.filter(|&placement| placement != Placement::default())
}

/// Compares letters and digits only, so that any dash or space may join the halves of a name.
fn spells(word: &str, name: &str) -> bool {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    letters(word) == letters(name)
}

fn list_of_rules() -> String {
    let mut names: Vec<&str> = Goal::ALL.iter().map(|goal| goal.rule().name).collect();
    names.push(NO_CENTRE);
    names.extend(written_placements().map(|placement| placement.rule().name));
    list(&names)
}

fn list_of_placements() -> String {
    let names: Vec<&str> = written_placements().map(|it| it.rule().name).collect();
    list(&names)
}

/// "a, b and c".
fn list(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
