//! A room as the database holds it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Offer, Token,
    features::Features,
    room::Room,
    seat::{Holder, Presence, Seat},
    wire::{Side, to_json},
};
use crate::{
    game::{Clocks, Ending, Game, Score, Series, Setup, Time, TimeLeft},
    rules::{IllegalMove, Outcome, Position},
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
    settings: Setup,
    /// The cells' indexes, after the opening.
    moves: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choice: Option<Side>,
    forfeit: Option<Forfeit>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_agreed_draw: bool,
    clocks_ms: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clock_history_ms: Vec<[u64; 2]>,
    seats: [StoredSeat; 2],
    offer: Option<Offer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proposal: Option<Setup>,
    identity: Option<u64>,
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_host: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    likeness: Option<u64>,
}

/// An ending that the moves do not show.
#[derive(Serialize, Deserialize)]
struct Forfeit {
    loser: Side,
    ending: Ending,
}

pub(super) fn write(room: &Room, now: Time) -> String {
    let Room { game, series, .. } = room;
    let (score, in_ms) = (series.score(game), |left: TimeLeft| {
        left.map(|left| left.as_millis() as u64)
    });
    to_json(&StoredRoom {
        settings: game.setup().clone(),
        moves: game.moves()[game.first_step()..]
            .iter()
            .map(|cell| cell.index())
            .collect(),
        choice: game.choice().map(Side),
        forfeit: game.result().and_then(|(outcome, ending)| match outcome {
            Outcome::Win(winner) if ending != Ending::Board => Some(Forfeit {
                loser: Side(winner.opponent()),
                ending,
            }),
            _ => None,
        }),
        is_agreed_draw: matches!(game.result(), Some((_, Ending::Agreement))),
        clocks_ms: game.time_left(now).map(in_ms),
        clock_history_ms: game
            .clocks()
            .iter()
            .flat_map(|clocks| &clocks.history)
            .copied()
            .map(in_ms)
            .collect(),
        seats: [0, 1].map(|seat| StoredSeat {
            holder: series.seats[seat]
                .holder
                .as_ref()
                .and_then(|holder| Some((holder.name.clone(), holder.token?))),
            wins: score.wins[seat],
            is_host: series.seats[seat].is_host,
            likeness: series.seats[seat].likeness,
        }),
        // The web game's seat is freed by a restart, and its offers lapse with it.
        offer: room
            .offer
            .filter(|_| series.seats.iter().all(|seat| seat.token().is_some())),
        proposal: room.proposed().cloned(),
        identity: Some(room.identity),
        revision: room.revision,
        first_revision: room.first_revision,
        game: series.round,
        draws: score.draws,
        saved_at: now.as_secs(),
    })
}

/// The room, with nobody connected and its clock stopped, and when it was saved.
pub(super) fn read(text: &str, spare_identity: u64) -> Result<(Room, Time), DamagedRoom> {
    let stored: StoredRoom = serde_json::from_str(text).map_err(DamagedRoom::Json)?;
    let mut position = Position::from_moves(stored.settings.board(), stored.settings.opening())?;
    for index in stored.moves {
        position.play(
            position
                .board()
                .shape()
                .cell(index)
                .ok_or(IllegalMove::OffBoard)?,
        )?;
    }
    let from_ms = |left: [u64; 2]| left.map(Duration::from_millis);
    let history = stored.clock_history_ms.into_iter().map(from_ms).collect();
    let clocks = Clocks {
        history,
        left: from_ms(stored.clocks_ms.unwrap_or_default()),
    };
    let declared = stored
        .forfeit
        .map(|Forfeit { loser, ending }| (Outcome::Win(loser.0.opponent()), ending));
    let declared = declared.or(stored
        .is_agreed_draw
        .then_some((Outcome::Draw, Ending::Agreement)));
    let game = Game::resume(stored.settings, position, declared, clocks)
        .with_choice(stored.choice.map(|Side(side)| side));
    let score = Score {
        wins: stored.seats.each_ref().map(|seat| seat.wins),
        draws: stored.draws,
    };
    let seats = stored.seats.map(|seat| Seat {
        holder: seat.holder.map(|(name, token)| Holder {
            name,
            token: Some(token),
            features: Features::default(),
        }),
        presence: Presence::Awaited,
        is_host: seat.is_host,
        likeness: seat.likeness,
    });
    let StoredRoom {
        offer,
        revision,
        first_revision,
        ..
    } = stored;
    let series = Series::resume(seats, score, stored.game, &game);
    let room = Room::new(stored.identity.unwrap_or(spare_identity), game, series);
    let proposal = stored.proposal.map(Box::new);
    Ok((
        Room {
            offer,
            proposal,
            revision,
            first_revision,
            ..room
        },
        Time::from_secs(stored.saved_at),
    ))
}
