//! Online rooms as a state machine without sockets, and the two protocols that reach them.
//!
//! [`Lobby`] is all of a server but its sockets and disk, and [`Session`] all of a client. Time and
//! randomness are handed in, so tests run both against a simulated network. `docs/protocol.md`
//! describes the messages.

mod admission;
mod audience;
mod classic;
mod code;
mod farewell;
mod features;
mod intent;
mod invitation;
mod lobby;
mod name;
mod offers;
mod peer;
mod quotas;
mod room;
mod rooms;
mod seat;
mod session;
mod snapshot;
mod state;
mod stored;
mod token;
mod wire;

pub use code::{RoomCode, RoomCodeError};
pub use farewell::Farewell;
pub use intent::{Intent, Offer, OfferKind};
pub use invitation::{DEFAULT_PORT, Invitation, InvitationError, ServerAddress};
pub use lobby::Lobby;
pub use name::MAX_NAME_CHARS;
pub use peer::{Dialect, Outgoing, PeerId};
pub use quotas::Quotas;
pub use session::{Session, Signal, Socket, Update};
pub use snapshot::{Occupant, Snapshot};
pub use stored::{DamagedRoom, STORED_FORMAT};
pub use token::{ParseTokenError, Token, random_bits};
pub use wire::{Hello, Side};

/// The WebSocket subprotocol that selects Hypertac's own messages.
pub const SUBPROTOCOL: &str = "hypertac.v1";
