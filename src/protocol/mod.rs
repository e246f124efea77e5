//! Online rooms as a state machine without sockets, and the two protocols that reach them.
//!
//! [`Lobby`] is all of a server but its sockets and disk, and [`Session`] all of a client. Time and randomness are
//! handed in, so tests run both against a simulated network. `docs/protocol.md` describes the messages.

mod audience;
mod classic;
mod code;
mod farewell;
mod game;
mod intent;
mod limits;
mod lobby;
mod name;
mod peer;
mod room;
mod rooms;
mod session;
mod settings;
mod snapshot;
mod stored;
mod token;
mod wire;

pub use code::{RoomCode, RoomCodeError};
pub use farewell::Farewell;
pub use game::Ending;
pub use intent::{Intent, Offer, OfferKind};
pub use limits::Limits;
pub use lobby::Lobby;
pub use name::MAX_NAME_CHARS;
pub use peer::{Dialect, Outgoing, PeerId};
pub use session::{Session, UnreadableMessage, Update};
pub use settings::{MAX_OPENING_MOVES, Settings, SettingsError};
pub use snapshot::{Occupant, Snapshot};
pub use stored::{DamagedRoom, STORED_FORMAT};
pub use token::{ParseTokenError, Token};

/// The WebSocket subprotocol that selects Hypertac's own messages.
pub const SUBPROTOCOL: &str = "hypertac.v1";

/// A moment, as the time since the Unix epoch.
pub type Time = std::time::Duration;
