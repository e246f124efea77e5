//! What to call each side in a sentence.

use crate::rules::Player;

/// X's, then O's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names(pub [String; 2]);

impl Names {
    /// For a puzzle or a lesson, where nobody holds the sides.
    pub fn sides() -> Self {
        Self(Player::BOTH.map(|side| side.to_string()))
    }

    pub fn of(&self, side: Player) -> &str {
        &self.0[side.index()]
    }
}
