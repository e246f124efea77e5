//! One game in a room: its moves, its clocks and how it ended.

use serde::{Deserialize, Serialize};

use super::{Settings, Time};
use crate::{
    clock::Clocks,
    rules::{Outcome, Player, Position},
};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By the rules: a line, or a full board.
    Board,
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The winner claimed the game while the loser was away.
    Absence,
}

/// An ending that the moves do not show.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Forfeit {
    #[serde(with = "super::wire::PlayerName")]
    pub loser: Player,
    pub ending: Ending,
}

#[derive(Debug)]
pub(super) struct Game {
    pub position: Position,
    pub forfeit: Option<Forfeit>,
    /// As they stood at `running_since`.
    pub clocks: Option<Clocks>,
    pub running_since: Option<Time>,
}

impl Game {
    pub fn new(settings: &Settings) -> Self {
        let clocks = settings.clock().map(Clocks::new);
        Self { position: settings.start(), forfeit: None, clocks, running_since: None }
    }

    pub fn result(&self) -> Option<(Outcome, Ending)> {
        let forfeited = self.forfeit.map(|Forfeit { loser, ending }| (Outcome::Win(loser.opponent()), ending));
        forfeited.or_else(|| Some((self.position.outcome()?, Ending::Board)))
    }

    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.forfeit.is_none())
    }

    /// Whose clock is running.
    pub fn running(&self) -> Option<Player> {
        self.running_since.and(self.to_move())
    }

    pub fn clocks_at(&self, now: Time) -> Option<Clocks> {
        let mut clocks = self.clocks?;
        if let Some((player, since)) = self.running().zip(self.running_since) {
            clocks.spend(player, now.saturating_sub(since));
        }
        Some(clocks)
    }

    pub fn stop_clock(&mut self, now: Time) {
        self.clocks = self.clocks_at(now);
        self.running_since = None;
    }

    /// When the running clock will reach zero.
    pub fn flag_time(&self) -> Option<Time> {
        Some(self.running_since? + self.clocks?.left(self.running()?))
    }
}
