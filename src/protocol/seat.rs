//! One of a room's two seats.

use super::{PeerId, Token, features::Features};
use crate::game::Time;

#[derive(Clone, Debug)]
pub(super) struct Holder {
    pub name: String,
    /// The web game has none, and holds its seat only while it is connected.
    pub token: Option<Token>,
    pub features: Features,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Presence {
    /// Nobody has sat here since the room was made, or since the server started.
    #[default]
    Awaited,
    Here(PeerId),
    GoneSince(Time),
}

#[derive(Debug, Default)]
pub(super) struct Seat {
    pub holder: Option<Holder>,
    pub presence: Presence,
    /// Its holder was the first to sit in the room.
    pub is_host: bool,
    /// Of the web game's client that last sat here, which gets this seat again if it is free.
    pub likeness: Option<u64>,
}

impl Seat {
    pub fn token(&self) -> Option<Token> {
        self.holder.as_ref()?.token
    }

    pub fn peer(&self) -> Option<PeerId> {
        match self.presence {
            Presence::Here(peer) => Some(peer),
            _ => None,
        }
    }
}
