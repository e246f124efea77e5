//! A server without its sockets or disk.
//!
//! The [`Lobby`] holds every connection (`peer`) and every room (`rooms`). A `room` is a game and
//! two `seat`s. `requests` and `offers` say what its players may do to it, `audience` tells
//! everybody how it stands, and `stored` is its record in the database.

mod audience;
mod close_reason;
mod lobby;
mod offers;
mod peer;
mod quotas;
mod refusal;
mod requests;
mod room;
mod rooms;
mod seat;
mod state;
mod stored;

pub use close_reason::CloseReason;
pub use lobby::Lobby;
pub use peer::{Dialect, Outgoing, PeerId};
pub use quotas::Quotas;
pub use stored::{DamagedRoom, STORED_FORMAT};
