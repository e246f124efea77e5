//! The `state` message: a whole room, on its way from the server to a client.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    MAX_NAME_CHARS, Occupant, Offer, OfferKind, Snapshot,
    features::{Feature, Features},
    intent::Refusal,
    name::plain_text,
    room::Room,
    wire::Side,
};
use crate::{
    game::{Clocks, Ending, Game, Score, Series, Setup, Time},
    record::{cell_name, parse_cell},
    rules::{Outcome, Player, Position},
};

#[derive(Serialize, Deserialize)]
pub(super) struct RoomState {
    /// Servers of the first release send none.
    room: Option<String>,
    revision: u64,
    game: u32,
    settings: Setup,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choice: Option<Side>,
    to_move: Option<Side>,
    result: Option<Finish>,
    seats: Both<SeatState>,
    draws: u32,
    spectators: usize,
    clock: Option<ClockState>,
    offer: Option<Offer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proposal: Option<Setup>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Both<T> {
    x: T,
    o: T,
}

impl<T> Both<T> {
    fn from_fn(of: impl Fn(Player) -> T) -> Self {
        Self {
            x: of(Player::X),
            o: of(Player::O),
        }
    }

    fn map<U>(self, convert: impl Fn(T) -> U) -> [U; 2] {
        [self.x, self.o].map(convert)
    }
}

#[derive(Serialize, Deserialize)]
struct Finish {
    winner: Option<Side>,
    reason: Ending,
}

#[derive(Serialize, Deserialize)]
struct SeatState {
    name: Option<String>,
    connected: bool,
    web_game: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    host: bool,
    wins: u32,
    forfeits_in_ms: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct ClockState {
    left_ms: Both<u64>,
    running: Option<Side>,
}

impl RoomState {
    pub fn of(room: &Room, spectators: usize, absence: Duration, now: Time) -> Self {
        let (game, score) = (&room.game, room.series.score(&room.game));
        Self {
            room: Some(format!("{:016x}", room.identity)),
            revision: room.revision,
            game: room.series.round,
            settings: game.setup().clone(),
            moves: game
                .moves()
                .iter()
                .map(|&cell| cell_name(room.shape(), cell))
                .collect(),
            choice: game.choice().map(Side),
            to_move: game.to_move().map(Side),
            result: game.result().map(|(outcome, reason)| match outcome {
                Outcome::Win(winner) => Finish {
                    winner: Some(Side(winner)),
                    reason,
                },
                Outcome::Draw => Finish {
                    winner: None,
                    reason,
                },
            }),
            seats: Both::from_fn(|player| {
                let seat = room.seat(player);
                // Rounded up, so that a claim made on time is never early.
                let whole_ms = |wait: Duration| {
                    wait.as_nanos()
                        .div_ceil(1_000_000)
                        .try_into()
                        .unwrap_or(u32::MAX)
                };
                SeatState {
                    name: seat.holder.as_ref().map(|holder| holder.name.clone()),
                    connected: seat.peer().is_some(),
                    web_game: seat.holder.is_some() && seat.token().is_none(),
                    host: seat.is_host,
                    wins: score.wins[game.final_side(player).index()],
                    forfeits_in_ms: room.forfeits_in(player, absence, now).map(whole_ms),
                }
            }),
            draws: score.draws,
            spectators,
            clock: game.time_left(now).map(|left| ClockState {
                left_ms: Both::from_fn(|player| left[player.index()].as_millis() as u64),
                running: game.running().map(Side),
            }),
            offer: room.offer,
            proposal: room.proposed().cloned(),
        }
    }

    /// Whether a client with these features knows every word of this room's state.
    pub fn is_readable(room: &Room, features: Features) -> bool {
        let has_draw = room
            .offer
            .is_some_and(|offer| offer.kind == OfferKind::Draw)
            || matches!(room.game.result(), Some((_, Ending::Agreement)));
        (!has_draw || features.has(Feature::Draw))
            && room
                .proposed()
                .is_none_or(|setup| features.has(Feature::Change) && features.cover(setup).is_ok())
    }

    /// As near as the first release's words come. It reads any result off the board as a
    /// resignation.
    pub fn in_first_words(mut self) -> Self {
        self.offer
            .take_if(|offer| matches!(offer.kind, OfferKind::Draw | OfferKind::Change));
        if let Some(Finish {
            reason: reason @ Ending::Agreement,
            ..
        }) = &mut self.result
        {
            *reason = Ending::Resignation;
        }
        Self {
            proposal: None,
            ..self
        }
    }

    /// A client trusts its server no further than the rules allow.
    pub fn into_snapshot(self, you: Option<Player>, received: Time) -> Result<Snapshot, Refusal> {
        let mut position = Position::new(self.settings.board());
        for name in &self.moves {
            position.play(parse_cell(position.board().shape(), name)?)?;
        }
        if !position.moves().starts_with(self.settings.opening()) {
            return Err(Refusal::Malformed(
                "the moves do not begin with the opening".to_owned(),
            ));
        }
        let declared = self.result.map(|Finish { winner, reason }| {
            (
                winner.map_or(Outcome::Draw, |Side(winner)| Outcome::Win(winner)),
                reason,
            )
        });
        let is_running = self
            .clock
            .as_ref()
            .is_some_and(|clock| clock.running.is_some());
        let left = self
            .clock
            .map(|clock| clock.left_ms.map(Duration::from_millis))
            .unwrap_or_default();
        let game = Game::resume(
            self.settings,
            position,
            declared,
            Clocks {
                history: Vec::new(),
                left,
            },
        );
        let mut game = game.with_choice(self.choice.map(|Side(side)| side));
        if is_running {
            game.start_clock(received);
        }
        let score = Score {
            wins: [self.seats.x.wins, self.seats.o.wins],
            draws: self.draws,
        };
        let seats = self.seats.map(|seat| Occupant {
            name: seat.name.map(|name| plain_text(&name, MAX_NAME_CHARS)),
            connected: seat.connected,
            uses_web_game: seat.web_game,
            is_host: seat.host,
            forfeits_at: seat
                .forfeits_in_ms
                .map(|ms| received + Duration::from_millis(ms.into())),
        });
        let Series {
            seats,
            earlier: score,
            ..
        } = Series {
            seats,
            earlier: score,
            round: 0,
        }
        .reordered_for(&game);
        let series = Series::resume(seats, score, self.game, &game);
        let Self {
            revision,
            spectators,
            offer,
            proposal,
            ..
        } = self;
        let identity = self
            .room
            .filter(|room| room.len() == 16 && room.bytes().all(|byte| byte.is_ascii_hexdigit()));
        Ok(Snapshot {
            identity,
            revision,
            game,
            series,
            you,
            spectators,
            offer,
            proposal,
        })
    }
}
