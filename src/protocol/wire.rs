//! The messages of `hypertac.v1`, as JSON has them.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Farewell, Intent, MAX_NAME_CHARS, OfferKind, Token,
    intent::Refusal,
    name::{clean_name, plain_text},
    room::Room,
    state::RoomState,
};
use crate::{
    game::{Setup, Time},
    record::{cell_name, parse_cell},
    rules::{Player, Shape},
};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Player")]
pub(super) enum PlayerName {
    X,
    O,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Side(#[serde(with = "PlayerName")] pub Player);

/// Who is entering a room, and how.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub name: String,
    pub token: Option<Token>,
    pub watch: bool,
    /// The seat to take, if it is free.
    pub side: Option<Side>,
    /// Makes the room if it does not exist.
    pub create: Option<Setup>,
    /// What the client understands beyond the first release. A session fills it in.
    pub features: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    Unseat { revision: u64 },
    Propose { revision: u64, settings: Setup },
    Rename { name: String },
}

impl Request {
    pub fn new(shape: Shape, revision: u64, intent: Intent) -> Self {
        match intent {
            Intent::Move(cell) => Self::Move {
                revision,
                cell: cell_name(shape, cell),
            },
            Intent::Choose(side) => Self::Choose {
                revision,
                side: Side(side),
            },
            Intent::Resign => Self::Resign { revision },
            Intent::Offer(kind) => Self::Offer { revision, kind },
            Intent::Accept(kind) => Self::Accept { revision, kind },
            Intent::Decline(kind) => Self::Decline { revision, kind },
            Intent::Claim => Self::Claim { revision },
            Intent::Unseat => Self::Unseat { revision },
        }
    }

    pub fn apply(
        self,
        room: &mut Room,
        player: Player,
        absence: Duration,
        now: Time,
    ) -> Result<(), Refusal> {
        let (revision, intent) = match self {
            Self::Hello(_) => return Err(Refusal::Malformed("hello is sent only once".to_owned())),
            Self::Move { revision, cell } => {
                (revision, Intent::Move(parse_cell(room.shape(), &cell)?))
            }
            Self::Choose {
                revision,
                side: Side(side),
            } => (revision, Intent::Choose(side)),
            Self::Resign { revision } => (revision, Intent::Resign),
            Self::Offer { revision, kind } => (revision, Intent::Offer(kind)),
            Self::Accept { revision, kind } => (revision, Intent::Accept(kind)),
            Self::Decline { revision, kind } => (revision, Intent::Decline(kind)),
            Self::Claim { revision } => (revision, Intent::Claim),
            Self::Unseat { revision } => (revision, Intent::Unseat),
            Self::Propose { revision, settings } => {
                room.check_revision(room.first_revision, revision)?;
                return room.propose(player, settings, now);
            }
            Self::Rename { name } if name.chars().count() > MAX_NAME_CHARS => {
                return Err(Refusal::Malformed(Farewell::NameTooLong.to_string()));
            }
            Self::Rename { name } => {
                room.seat_mut(player)
                    .holder
                    .iter_mut()
                    .for_each(|holder| holder.name = clean_name(&name));
                return Ok(());
            }
        };
        room.apply(player, intent, revision, absence, now)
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
    Pulse,
    #[serde(other)]
    Unknown,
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
