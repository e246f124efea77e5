//! What a puzzle asks.

use crate::rules::{Player, Position, Technique};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Kind {
    Win,
    /// Just one move leaves the opponent no run of threats, or where there are no runs, no win of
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
        self.position.turn()
    }

    /// What to do, as a sentence.
    pub fn task(&self) -> String {
        let moves = self.moves;
        let solver = self.solver();
        let them = solver.opponent();
        let has_runs = self.position.board().rules().allows(Technique::Runs);
        match self.kind {
            Kind::Win if moves <= LONGEST_EXACT || !has_runs => {
                format!("{solver} to play and win in {moves}.")
            }
            Kind::Win => {
                format!("{solver} to play and win in {moves}, with a threat on every move.")
            }
            Kind::Defend if has_runs => {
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
