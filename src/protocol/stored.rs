//! A room as the database holds it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Offer, Settings, Time, Token,
    game::{Forfeit, Game},
    room::{Holder, Presence, Room, Seat},
    wire::to_json,
};
use crate::{
    clock::Clocks,
    rules::{IllegalMove, Position},
};

/// The version of what [`Lobby::stored`](super::Lobby::stored) writes.
pub const STORED_FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DamagedRoom {
    // serde's own message may quote a token.
    #[error("its record is unreadable at byte {}", .0.column())]
    Json(serde_json::Error),
    #[error("its moves cannot be replayed: {0}")]
    Moves(#[from] IllegalMove),
}

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    settings: Settings,
    /// The cells' indexes, after the opening.
    moves: Vec<usize>,
    forfeit: Option<Forfeit>,
    clocks_ms: Option<[u64; 2]>,
    seats: [StoredSeat; 2],
    offer: Option<Offer>,
    revision: u64,
    first_revision: u64,
    game: u32,
    draws: u32,
    saved_at: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredSeat {
    holder: Option<(String, Token)>,
    wins: u32,
}

pub(super) fn write(room: &Room, now: Time) -> String {
    let played = &room.game.position.moves()[room.settings.opening().len()..];
    to_json(&StoredRoom {
        settings: room.settings.clone(),
        moves: played.iter().map(|cell| cell.index()).collect(),
        forfeit: room.game.forfeit,
        clocks_ms: room.game.clocks_at(now).map(|clocks| clocks.remaining.map(|left| left.as_millis() as u64)),
        seats: room.seats.each_ref().map(|seat| StoredSeat {
            holder: seat.holder.as_ref().and_then(|holder| Some((holder.name.clone(), holder.token?))),
            wins: seat.wins,
        }),
        // The web game's seat is freed by a restart, and its offers lapse with it.
        offer: room.offer.filter(|_| room.seats.iter().all(|seat| seat.token().is_some())),
        revision: room.revision,
        first_revision: room.first_revision,
        game: room.game_number,
        draws: room.draws,
        saved_at: now.as_secs(),
    })
}

/// The room, with nobody connected and its clock stopped, and when it was saved.
pub(super) fn read(text: &str) -> Result<(Room, Time), DamagedRoom> {
    let stored: StoredRoom = serde_json::from_str(text).map_err(DamagedRoom::Json)?;
    let mut position: Position = stored.settings.start();
    for index in stored.moves {
        position.play(position.board().shape().cell(index).ok_or(IllegalMove::OffBoard)?)?;
    }
    let clocks = stored.settings.clock().zip(stored.clocks_ms);
    let clocks = clocks.map(|(control, left)| Clocks { control, remaining: left.map(Duration::from_millis) });
    let room = Room {
        settings: stored.settings,
        game: Game { position, forfeit: stored.forfeit, clocks, running_since: None },
        seats: stored.seats.map(|seat| Seat {
            holder: seat.holder.map(|(name, token)| Holder { name, token: Some(token) }),
            presence: Presence::Awaited,
            wins: seat.wins,
        }),
        offer: stored.offer,
        revision: stored.revision,
        first_revision: stored.first_revision,
        game_number: stored.game,
        draws: stored.draws,
    };
    Ok((room, Time::from_secs(stored.saved_at)))
}
