//! An online room, as this window knows it.

use std::time::Duration;

use crate::{
    protocol::{Ending, Snapshot},
    record::Record,
    rules::{Outcome, Player},
    table::{Forfeit, MatchScore, Setup},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Connecting,
    Up,
    /// With the reason.
    Reconnecting(String),
}

pub struct Room {
    /// What to give to others.
    pub invitation: String,
    pub code: String,
    pub is_host: bool,
    pub link: Link,
    pub snapshot: Option<Snapshot>,
    /// When the snapshot came; its clocks and waits count from then.
    pub received: Duration,
}

impl Room {
    /// The side that this window plays.
    pub fn side(&self) -> Option<Player> {
        self.snapshot.as_ref()?.you
    }

    /// Until the server has spoken, the player is taken to be in the middle of a game.
    pub fn is_playing(&self) -> bool {
        self.snapshot.as_ref().is_none_or(|room| room.you.is_some() && room.result.is_none())
    }

    pub fn may_move(&self) -> Result<(), &'static str> {
        match self.snapshot.as_ref().filter(|_| self.link == Link::Up) {
            None => Err("Not connected yet. Your move can wait."),
            Some(room) if room.you.is_none() => Err("You are watching this game."),
            Some(room) if room.result.is_some() => Err("The game is over."),
            Some(room) if room.to_move() != room.you => Err("It is your opponent's turn."),
            Some(_) => Ok(()),
        }
    }

    pub fn time_left(&self, player: Player, now: Duration) -> Option<Duration> {
        let room = self.snapshot.as_ref()?;
        let spent = if room.running == Some(player) { now.saturating_sub(self.received) } else { Duration::ZERO };
        Some(room.clocks?.left(player).saturating_sub(spent))
    }

    /// How long until this window's player may claim the game from an absent opponent.
    pub fn claim_in(&self, now: Duration) -> Option<Duration> {
        let wait = self.snapshot.as_ref()?.seat(self.side()?.opponent()).forfeits_in?;
        Some(wait.saturating_sub(now.saturating_sub(self.received)))
    }

    /// The room's game, with tags that say which one it is.
    pub fn record(&self) -> Option<Record> {
        let room = self.snapshot.as_ref()?;
        // The server's score counts a finished game, and a record's does not.
        let mut score = MatchScore { wins: room.seats.each_ref().map(|seat| seat.wins), draws: room.draws };
        match room.result {
            Some((Outcome::Win(winner), _)) => {
                score.wins[winner.index()] = score.wins[winner.index()].saturating_sub(1)
            }
            Some((Outcome::Draw, _)) => score.draws = score.draws.saturating_sub(1),
            None => {}
        }
        let setup = Setup {
            names: room.seats.each_ref().map(|seat| seat.name.clone().unwrap_or_default()),
            time: room.settings.clock(),
            opening: room.settings.opening().to_vec(),
            score,
            ..Setup::new(room.position.board())
        };
        let mut record = setup.record();
        for &cell in room.position.moves().iter().skip(setup.opening.len()) {
            record.play(cell).ok()?;
        }
        match room.result {
            Some((outcome, Ending::Resignation)) => Forfeit::Resignation.write(&mut record, outcome),
            Some((outcome, Ending::Time)) => Forfeit::Time.write(&mut record, outcome),
            Some((outcome, Ending::Absence)) => Forfeit::Absence.write(&mut record, outcome),
            Some((_, Ending::Board)) | None => {}
        }
        record.set_tag("Room", &self.code);
        record.set_tag("Round", &room.game_number.to_string());
        Some(record)
    }
}
