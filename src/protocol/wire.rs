//! The messages of `hypertac.v1`, as JSON has them.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Intent, MAX_NAME_CHARS, Occupant, Offer, OfferKind, Snapshot, Token, intent::Refusal, name::plain_text, room::Room,
};
use crate::{
    game::{Clocks, Ending, Game, Score, Series, Setup, Time},
    record::{cell_name, parse_cell},
    rules::{Outcome, Player, Position, Shape},
};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Player")]
pub(super) enum PlayerName {
    X,
    O,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Side(#[serde(with = "PlayerName")] pub Player);

/// Who is entering a room, and how.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub name: String,
    pub token: Option<Token>,
    pub watch: bool,
    /// Makes the room if it does not exist.
    pub create: Option<Setup>,
    /// What the client understands beyond the first release. A session fills it in.
    pub features: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Request {
    Hello(Hello),
    Move { revision: u64, cell: String },
    Choose { revision: u64, side: Side },
    Resign { revision: u64 },
    Offer { revision: u64, kind: OfferKind },
    Accept { revision: u64, kind: OfferKind },
    Decline { revision: u64, kind: OfferKind },
    Claim { revision: u64 },
}

impl Request {
    pub fn new(shape: Shape, revision: u64, intent: Intent) -> Self {
        match intent {
            Intent::Move(cell) => Self::Move { revision, cell: cell_name(shape, cell) },
            Intent::Choose(side) => Self::Choose { revision, side: Side(side) },
            Intent::Resign => Self::Resign { revision },
            Intent::Offer(kind) => Self::Offer { revision, kind },
            Intent::Accept(kind) => Self::Accept { revision, kind },
            Intent::Decline(kind) => Self::Decline { revision, kind },
            Intent::Claim => Self::Claim { revision },
        }
    }

    pub fn into_intent(self, shape: Shape) -> Result<(u64, Intent), Refusal> {
        Ok(match self {
            Self::Hello(_) => return Err(Refusal::Malformed("hello is sent only once".to_owned())),
            Self::Move { revision, cell } => (revision, Intent::Move(parse_cell(shape, &cell)?)),
            Self::Choose { revision, side: Side(side) } => (revision, Intent::Choose(side)),
            Self::Resign { revision } => (revision, Intent::Resign),
            Self::Offer { revision, kind } => (revision, Intent::Offer(kind)),
            Self::Accept { revision, kind } => (revision, Intent::Accept(kind)),
            Self::Decline { revision, kind } => (revision, Intent::Decline(kind)),
            Self::Claim { revision } => (revision, Intent::Claim),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Reply {
    /// Apart from `State`, so that one state serves everybody.
    Seat {
        side: Option<Side>,
        token: Option<Token>,
    },
    State(Box<RoomState>),
    Refused {
        code: String,
        message: String,
    },
    Closing {
        code: String,
        message: String,
        retry: bool,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RoomState {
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
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Both<T> {
    x: T,
    o: T,
}

impl<T> Both<T> {
    fn from_fn(of: impl Fn(Player) -> T) -> Self {
        Self { x: of(Player::X), o: of(Player::O) }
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
            revision: room.revision,
            game: room.series.round,
            settings: game.setup().clone(),
            moves: game.moves().iter().map(|&cell| cell_name(room.shape(), cell)).collect(),
            choice: game.choice().map(Side),
            to_move: game.to_move().map(Side),
            result: game.result().map(|(outcome, reason)| match outcome {
                Outcome::Win(winner) => Finish { winner: Some(Side(winner)), reason },
                Outcome::Draw => Finish { winner: None, reason },
            }),
            seats: Both::from_fn(|player| {
                let seat = room.seat(player);
                // Rounded up, so that a claim made on time is never early.
                let whole_ms = |wait: Duration| wait.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX);
                SeatState {
                    name: seat.holder.as_ref().map(|holder| holder.name.clone()),
                    connected: seat.peer().is_some(),
                    web_game: seat.holder.is_some() && seat.token().is_none(),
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
        }
    }

    /// A client trusts its server no further than the rules allow.
    pub fn into_snapshot(self, you: Option<Player>, received: Time) -> Result<Snapshot, Refusal> {
        let mut position = Position::new(self.settings.board());
        for name in &self.moves {
            position.play(parse_cell(position.board().shape(), name)?)?;
        }
        if !position.moves().starts_with(self.settings.opening()) {
            return Err(Refusal::Malformed("the moves do not begin with the opening".to_owned()));
        }
        let declared = self.result.map(|Finish { winner, reason }| {
            (winner.map_or(Outcome::Draw, |Side(winner)| Outcome::Win(winner)), reason)
        });
        let is_running = self.clock.as_ref().is_some_and(|clock| clock.running.is_some());
        let left = self.clock.map(|clock| clock.left_ms.map(Duration::from_millis)).unwrap_or_default();
        let game = Game::resume(self.settings, position, declared, Clocks { history: Vec::new(), left });
        let mut game = game.with_choice(self.choice.map(|Side(side)| side));
        if is_running {
            game.start_clock(received);
        }
        let score = Score { wins: [self.seats.x.wins, self.seats.o.wins], draws: self.draws };
        let seats = self.seats.map(|seat| Occupant {
            name: seat.name.map(|name| plain_text(&name, MAX_NAME_CHARS)),
            connected: seat.connected,
            uses_web_game: seat.web_game,
            forfeits_at: seat.forfeits_in_ms.map(|ms| received + Duration::from_millis(ms.into())),
        });
        let Series { seats, earlier: score, .. } = Series { seats, earlier: score, round: 0 }.reordered_for(&game);
        let series = Series::resume(seats, score, self.game, &game);
        Ok(Snapshot { revision: self.revision, game, series, you, spectators: self.spectators, offer: self.offer })
    }
}

/// The error may quote the message, so it is made safe to show.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    // serde would take a list, such as the web game's, for an object's fields in order.
    if !text.trim_start().starts_with('{') {
        return Err("expected a JSON object".to_owned());
    }
    serde_json::from_str(text).map_err(|error| plain_text(&error.to_string(), 200))
}

pub(super) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only text, numbers and lists")
}
