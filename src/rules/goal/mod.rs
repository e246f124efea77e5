//! How a game is won. Each goal has one file, which fills in a [`GoalRule`].

mod classic;
mod misere;
mod most_lines;
mod rule;

use std::fmt;

use rule::GoalRule;
pub use rule::LineEffect;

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

impl Goal {
    /// Every goal, in the order in which they are offered.
    pub const ALL: &[Self] = &[Self::Classic, Self::MostLines, Self::Misere];

    pub(super) const fn rule(self) -> &'static GoalRule {
        match self {
            Self::Classic => &classic::RULE,
            Self::MostLines => &most_lines::RULE,
            Self::Misere => &misere::RULE,
        }
    }

    /// What completing a line does.
    pub const fn line_effect(self) -> LineEffect {
        self.rule().line_effect
    }

    /// Whether completing a line wins at once.
    pub const fn first_line_wins(self) -> bool {
        matches!(self.line_effect(), LineEffect::Wins)
    }

    /// Whether completing a line loses at once.
    pub const fn first_line_loses(self) -> bool {
        matches!(self.line_effect(), LineEffect::Loses)
    }

    /// Whether completing a line ends the game, either way.
    pub const fn ends_at_first_line(self) -> bool {
        self.first_line_wins() || self.first_line_loses()
    }

    /// Whether lines are scored, and the game goes on.
    pub const fn counts_lines(self) -> bool {
        matches!(self.line_effect(), LineEffect::Scores)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.rule().name)
    }
}
