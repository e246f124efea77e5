//! A whole room, as one client sees it.

use super::Offer;
use crate::{
    game::{Game, Series, Setup, Time},
    rules::Player,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The same at whatever address the room is reached.
    pub identity: Option<String>,
    /// Rises with each move, takeback, forfeit and new game. Every intent names the revision it
    /// answers.
    pub revision: u64,
    /// Its clock runs from when the snapshot came.
    pub game: Game,
    pub series: Series<Occupant>,
    /// `None` for a spectator. It changes with each rematch, and with the swap.
    pub you: Option<Player>,
    pub spectators: usize,
    pub offer: Option<Offer>,
    /// The settings that an offer of a change is about.
    pub proposal: Option<Setup>,
}

impl Snapshot {
    pub fn occupant(&self, side: Player) -> &Occupant {
        self.series.seat(side, &self.game)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupant {
    /// `None` while the seat is free.
    pub name: Option<String>,
    pub connected: bool,
    /// The web game cannot answer a takeback, and accepts a rematch by starting a new game.
    pub uses_web_game: bool,
    pub is_host: bool,
    /// While this player is away on their own turn: from when the other may claim it.
    pub forfeits_at: Option<Time>,
}
