//! The messages of `hypertac.v1` and the values in them: all that a server and a client share.

mod codes;
mod features;
mod json;
mod offer;
mod reply;
mod request;
mod room_code;
mod room_id;
mod side;
mod state;
mod text;
mod token;

pub use codes::{CloseCode, RefusalCode};
pub(super) use features::{Features, feature};
pub(super) use json::{BadMessage, from_json, to_json};
pub use offer::{Offer, OfferKind};
pub(super) use reply::Reply;
pub use request::Hello;
pub(super) use request::Request;
pub use room_code::{RoomCode, RoomCodeError};
pub use room_id::{ParseRoomIdError, RoomId};
pub use side::Side;
pub(super) use state::{BySide, ClockState, ResultState, RoomState, SeatState};
pub use text::MAX_NAME_CHARS;
pub(super) use text::{clean_name, is_name_too_long, plain_text};
pub use token::{ParseTokenError, Token, random_bits};

/// The WebSocket subprotocol that selects these messages.
pub const SUBPROTOCOL: &str = "hypertac.v1";
