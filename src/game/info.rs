//! The facts about a game that its moves do not tell.

use super::{Contestant, GameId, Series};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameInfo {
    /// A game from a file may have none until it is played on.
    pub id: Option<GameId>,
    pub origin: Origin,
    pub players: Series<Contestant>,
    pub rated: Rated,
    pub status: Status,
}

/// Where a game began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Screen,
    File,
    /// As a copy of a game that a room or another window is playing. It settles nothing.
    Copy,
    /// It is not a game that was played, but a [`Study`](super::Study).
    Study,
    /// The room's server alone plays it and ends it.
    Room {
        code: String,
        round: u32,
    },
}

/// Whether the result counts on the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rated {
    /// The first move settles it.
    Undecided,
    Yes,
    No,
}

/// What this screen may do with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It owns the game: it runs the clocks, plays the moves and files the result.
    Playing,
    /// It owns the game, and the player has stopped it.
    Paused,
    /// It shows a game from a file or the library, until the player chooses to play on.
    Viewing,
    /// It shows a game that another window owns, and saves nothing of it.
    Elsewhere,
}

impl Status {
    pub fn is_owner(self) -> bool {
        matches!(self, Self::Playing | Self::Paused)
    }
}

impl GameInfo {
    /// For a game that begins here.
    pub fn new(players: Series<Contestant>) -> Self {
        Self {
            id: Some(GameId::random()),
            origin: Origin::Screen,
            players,
            rated: Rated::Undecided,
            status: Status::Playing,
        }
    }

    pub fn room_code(&self) -> Option<&str> {
        match &self.origin {
            Origin::Room { code, .. } => Some(code),
            _ => None,
        }
    }
}
