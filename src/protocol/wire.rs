//! The messages of `hypertac.v1`, as JSON has them.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Ending, Intent, MAX_NAME_CHARS, Occupant, Offer, OfferKind, Settings, Snapshot, Time, Token, intent::Refusal,
    name::plain_text, room::Room,
};
use crate::{
    clock::Clocks,
    record::{cell_name, parse_cell},
    rules::{Board, Cell, Outcome, Player, Position, Shape},
};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Player")]
pub(super) enum PlayerName {
    X,
    O,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Side(#[serde(with = "PlayerName")] pub Player);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Hello {
    pub name: String,
    pub token: Option<Token>,
    pub watch: bool,
    pub create: Option<Settings>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Request {
    Hello(Hello),
    Move { revision: u64, cell: String },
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
    State(Box<State>),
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
pub(super) struct State {
    revision: u64,
    game: u32,
    settings: Settings,
    moves: Vec<String>,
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

impl State {
    pub fn of(room: &Room, spectators: usize, absence: Duration, now: Time) -> Self {
        let game = &room.game;
        Self {
            revision: room.revision,
            game: room.game_number,
            settings: room.settings.clone(),
            moves: cell_names(room.settings.board().shape(), game.position.moves()),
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
                    wins: seat.wins,
                    forfeits_in_ms: room.forfeits_in(player, absence, now).map(whole_ms),
                }
            }),
            draws: room.draws,
            spectators,
            clock: game.clocks_at(now).map(|clocks| ClockState {
                left_ms: Both::from_fn(|player| clocks.left(player).as_millis() as u64),
                running: game.running().map(Side),
            }),
            offer: room.offer,
        }
    }

    /// A client trusts its server no further than the rules allow.
    pub fn into_snapshot(self, you: Option<Player>) -> Result<Snapshot, Refusal> {
        let position = play_named(self.settings.board(), &self.moves)?;
        if !position.moves().starts_with(self.settings.opening()) {
            return Err(Refusal::Malformed("the moves do not begin with the opening".to_owned()));
        }
        let declared = self.result.map(|Finish { winner, reason }| {
            (winner.map_or(Outcome::Draw, |Side(winner)| Outcome::Win(winner)), reason)
        });
        let timed = self.settings.clock().zip(self.clock);
        Ok(Snapshot {
            revision: self.revision,
            game_number: self.game,
            result: position.outcome().map(|outcome| (outcome, Ending::Board)).or(declared),
            position,
            you,
            seats: self.seats.map(|seat| Occupant {
                name: seat.name.map(|name| plain_text(&name, MAX_NAME_CHARS)),
                connected: seat.connected,
                uses_web_game: seat.web_game,
                wins: seat.wins,
                forfeits_in: seat.forfeits_in_ms.map(|ms| Duration::from_millis(ms.into())),
            }),
            draws: self.draws,
            spectators: self.spectators,
            running: timed.as_ref().and_then(|(_, clock)| clock.running).map(|Side(player)| player),
            clocks: timed
                .map(|(control, clock)| Clocks { control, remaining: clock.left_ms.map(Duration::from_millis) }),
            offer: self.offer,
            settings: self.settings,
        })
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

pub(super) fn cell_names(shape: Shape, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| cell_name(shape, cell)).collect()
}

pub(super) fn play_named(board: Board, names: &[String]) -> Result<Position, Refusal> {
    let mut position = Position::new(board);
    for name in names {
        position.play(parse_cell(board.shape(), name)?)?;
    }
    Ok(position)
}
