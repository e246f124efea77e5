//! The rules for which each search holds. A new rule or goal does not compile until it has been
//! placed here.

use crate::rules::{Goal, Placement, Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Technique {
    /// Assumes that a line wins, that a threat can always be made and always be blocked, and that
    /// an extra piece never hurts.
    Runs,
    /// Assumes that the first line ends the game.
    Solver,
    /// Assumes that a line loses, and that the opposite cell may always be played.
    Pairing,
    /// Assumes that the order of the moves does not matter, and that every symmetry of the lines is
    /// one of the game.
    AllSymmetries,
}

impl Technique {
    pub(crate) fn holds_for(self, rules: Rules) -> bool {
        // A banned centre is simply a cell, and some lines, that the board does not have.
        let Rules {
            goal,
            placement,
            no_centre: _,
        } = rules;
        let is_free = match placement {
            Placement::Free => true,
            Placement::Relay | Placement::Gravity => false,
        };
        match (self, goal) {
            (Self::Runs, Goal::Classic)
            | (Self::Pairing, Goal::Misere)
            | (Self::AllSymmetries, _) => is_free,
            (Self::Solver, Goal::Classic | Goal::Misere) => true,
            (_, Goal::Classic | Goal::Misere | Goal::MostLines) => false,
        }
    }

    /// For the top of a search, whose answer under other rules would be wrong in silence.
    pub(crate) fn require(self, rules: Rules) {
        assert!(self.holds_for(rules), "{self:?} does not hold for {rules}");
    }
}
