//! What a puzzle asks.

use crate::rules::{Placement, Player, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    Win,
    /// Just one move leaves the opponent no run of threats, or under relay and gravity no win of
    /// that length.
    Defend,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: Kind,
    /// The length of the win, in the winner's moves: the one to find, or the one to stop.
    pub moves: usize,
    /// The solver is to move.
    pub position: Position,
}

impl Problem {
    pub fn solver(&self) -> Player {
        Player::at_ply(self.position.moves().len())
    }

    /// What to do, as a sentence.
    pub fn task(&self) -> String {
        let (solver, moves) = (self.solver(), self.moves);
        let (them, is_free) = (
            solver.opponent(),
            self.position.board().rules().placement() == Placement::Free,
        );
        match self.kind {
            Kind::Win if moves <= LONGEST_EXACT || !is_free => {
                format!("{solver} to play and win in {moves}.")
            }
            Kind::Win => {
                format!("{solver} to play and win in {moves}, with a threat on every move.")
            }
            Kind::Defend if is_free => {
                format!("{them} threatens to win in {moves}. Find {solver}'s only defence.")
            }
            Kind::Defend => format!(
                "Every move but one lets {them} win in {moves}. Find {solver}'s only defence."
            ),
        }
    }
}

/// Where there are runs: up to this many moves, no faster win of any kind exists. Past it, no
/// shorter run of threats does.
pub(crate) const LONGEST_EXACT: usize = 4;
