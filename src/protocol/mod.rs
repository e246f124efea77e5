//! Online play without its sockets. `docs/protocol.md` describes the messages.
//!
//! | Module | Holds | Imports |
//! |---|---|---|
//! | `wire` | The messages of `hypertac.v1` | |
//! | `webgame` | The messages of the original web game | |
//! | `server` | [`Lobby`]: all of a server but its sockets and disk | `wire`, `webgame` |
//! | `client` | [`Session`]: all of a client but its socket | `wire` |
//! | `letter` | [`Letter`]: a game by message, which needs no server | `wire`, `word` |
//! | `shared_position` | A position to hand to a friend | `word` |
//! | `word` | Data as one word that survives mail and chat | |
//!
//! Time and randomness are handed in, so tests run both ends against a simulated network.

mod client;
mod letter;
mod server;
mod shared_position;
mod webgame;
mod wire;
mod word;

pub use client::{
    Cause, DEFAULT_PORT, Intent, Invitation, InvitationError, Network, Occupant, ServerAddress,
    Session, Signal, Snapshot, Socket, Trouble, Update, WantedSeat,
};
pub use letter::{Comparison, Letter, Turn, Unreadable, find_letters, has_letter, page_in};
pub use server::{
    CloseReason, DamagedRoom, Dialect, Lobby, Outgoing, PeerId, Quotas, STORED_FORMAT,
};
pub use shared_position::{BadPosition, find_position, position_word};
pub use wire::{
    CloseCode, Hello, MAX_NAME_CHARS, Offer, OfferKind, ParseRoomIdError, ParseTokenError,
    RefusalCode, RoomCode, RoomCodeError, RoomId, SUBPROTOCOL, Side, Token, random_bits,
};
