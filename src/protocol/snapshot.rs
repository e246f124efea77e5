//! A whole room, as one client sees it.

use std::time::Duration;

use super::{Ending, Offer, Settings};
use crate::{
    clock::Clocks,
    rules::{Outcome, Player, Position},
};

/// Times are as they stood when the server sent this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// Rises with each move, takeback, forfeit and new game. Every intent names the revision it answers.
    pub revision: u64,
    /// From 1.
    pub game_number: u32,
    pub settings: Settings,
    /// The board and every move, the opening's included.
    pub position: Position,
    pub result: Option<(Outcome, Ending)>,
    /// `None` for a spectator. It changes with each rematch.
    pub you: Option<Player>,
    /// X's seat, then O's.
    pub seats: [Occupant; 2],
    pub draws: u32,
    pub spectators: usize,
    pub clocks: Option<Clocks>,
    /// Whose clock is running.
    pub running: Option<Player>,
    pub offer: Option<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupant {
    /// `None` while the seat is free.
    pub name: Option<String>,
    pub connected: bool,
    /// The web game cannot answer a takeback, and accepts a rematch by starting a new game.
    pub uses_web_game: bool,
    /// Games won in this room, on either side.
    pub wins: u32,
    /// While this player is away from an unfinished game: how long until the other may claim it.
    pub forfeits_in: Option<Duration>,
}

impl Snapshot {
    pub fn seat(&self, player: Player) -> &Occupant {
        &self.seats[player.index()]
    }

    /// `None` once the game is over, on the board or off it.
    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.result.is_none())
    }
}
