//! One way through a game's tree, and what the tree holds at each position.

use serde::{Deserialize, Serialize};

use super::TimeLeft;
use crate::{
    record::{Mark, NodeId},
    rules::{Outcome, Player},
};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By the rules: a line, or a full board.
    Board,
    /// Or any other result that was declared.
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The winner claimed the game while the loser was away.
    Absence,
    /// A draw.
    Agreement,
}

pub type GameResult = (Outcome, Ending);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveNotes {
    pub comments: Vec<String>,
    pub mark: Option<Mark>,
    /// On reaching this position, so that going back gives back the time too.
    pub(super) clocks: Option<TimeLeft>,
    /// Under the swap, at the end of a branch: the side that was chosen on the way here.
    pub(super) choice: Option<Player>,
}

/// The moves from the start to `end`, and how things stood there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub end: NodeId,
    pub result: Option<GameResult>,
    /// Under the swap, the side that the second player chose.
    pub choice: Option<Player>,
    /// When the clock last stopped or started. It means nothing in a game with no clock.
    pub left: TimeLeft,
}

impl Line {
    pub fn ends_off_board(&self) -> bool {
        self.result
            .is_some_and(|(_, ending)| ending != Ending::Board)
    }
}
