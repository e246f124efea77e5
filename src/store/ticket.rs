//! What it takes to get back into the last online room.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::protocol::Token;

const VERSION: u32 = 1;
const MOST_EARLIER: usize = 32;

/// The default one is for no room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    version: u32,
    /// As `ws://HOST:PORT/ROOM`.
    pub invitation: String,
    pub token: Option<Token>,
    /// Set when this app is the room's server.
    pub hosting: Option<HostedRoom>,
    /// Whether the next launch goes straight back in. After leaving, the token is kept in case of a return.
    pub is_in_room: bool,
    /// The seats held in earlier rooms, by invitation, latest first.
    earlier: Vec<(String, Token)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostedRoom {
    pub port: u16,
    pub is_on_network: bool,
}

impl Ticket {
    pub fn new(invitation: String, hosting: Option<HostedRoom>) -> Self {
        Self { version: VERSION, invitation, token: None, hosting, is_in_room: true, earlier: Vec::new() }
    }

    /// Carries over the seats of the last ticket, and takes up one of them if it is in this room.
    pub fn after(self, last: Option<Self>) -> Self {
        match last {
            Some(last) if last.invitation == self.invitation => last,
            Some(last) => self.with_seats_of(last),
            None => self,
        }
    }

    /// Where both have a seat in one room, this one's stays.
    pub(super) fn with_seats_of(mut self, other: Self) -> Self {
        for (room, token) in other.token.map(|token| (other.invitation, token)).into_iter().chain(other.earlier) {
            if room == self.invitation {
                self.token.get_or_insert(token);
            } else if self.earlier.len() < MOST_EARLIER && self.earlier.iter().all(|(known, _)| *known != room) {
                self.earlier.push((room, token));
            }
        }
        self
    }

    /// An unreadable ticket is set aside.
    pub fn load(storage: &dyn Storage, name: &str) -> Result<Option<Self>> {
        storage.read_json(name, VERSION)
    }

    pub fn save(&self, storage: &dyn Storage, name: &str) -> Result<()> {
        storage.write_json(name, self)
    }
}
