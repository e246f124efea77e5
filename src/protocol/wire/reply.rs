//! What a server sends.

use serde::{Deserialize, Serialize};

use super::{CloseCode, RefusalCode, RoomState, Side, Token};

/// Each `message` is for whoever is writing a client. Hypertac's own words the `code` instead.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    /// It is kept apart from `State`, so that one state serves everybody.
    Seat {
        side: Option<Side>,
        token: Option<Token>,
    },
    State(Box<RoomState>),
    Refused {
        code: RefusalCode,
        message: String,
    },
    Closing {
        code: CloseCode,
        message: String,
        retry: bool,
    },
    Pulse,
    /// A message from a newer server.
    #[serde(other)]
    Unknown,
}
