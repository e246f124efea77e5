//! The rules for which each search holds. A new rule or goal does not compile until it has been placed here.

use crate::rules::{Goal, Rules};

#[derive(Clone, Copy, Debug)]
pub(super) enum Technique {
    /// Assumes that a line wins, and that a threat can always be made and always be blocked.
    Runs,
    /// A strategy ends in runs, and is stored up to every symmetry of the empty board.
    Strategies,
    /// Assumes that the first line ends the game, and that any empty cell may be played.
    Solver,
    /// Assumes that a line loses, and that the opposite cell may always be played.
    Mirror,
    /// Alpha-beta and the casual levels. They move on a `Grid`, where any empty cell may be played.
    Lookahead,
}

impl Technique {
    pub(super) fn holds_for(self, rules: Rules) -> bool {
        // A banned centre is simply a cell, and some lines, that the board does not have.
        let Rules { goal, no_centre: _ } = rules;
        match goal {
            Goal::Classic => matches!(self, Self::Runs | Self::Strategies | Self::Solver | Self::Lookahead),
            Goal::Misere => matches!(self, Self::Solver | Self::Mirror | Self::Lookahead),
            Goal::MostLines => matches!(self, Self::Lookahead),
        }
    }

    /// For the top of a search, whose answer under other rules would be wrong in silence.
    pub(super) fn require(self, rules: Rules) {
        assert!(self.holds_for(rules), "{self:?} does not hold for {rules}");
    }
}
