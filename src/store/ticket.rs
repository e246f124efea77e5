//! What it takes to get back into the last online room.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::json;
use crate::protocol::Token;

const VERSION: u32 = 1;
const MOST_EARLIER: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub fn after(mut self, last: Option<Self>) -> Self {
        let Some(last) = last else { return self };
        if last.invitation == self.invitation {
            return last;
        }
        self.earlier = last
            .token
            .map(|token| (last.invitation, token))
            .into_iter()
            .chain(last.earlier)
            .take(MOST_EARLIER)
            .collect();
        self.token = self.earlier.extract_if(.., |(room, _)| *room == self.invitation).last().map(|(_, token)| token);
        self
    }

    /// An unreadable ticket is set aside.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        json::load(path, VERSION)
    }

    /// The token is a secret, so the file is made private before the token goes into it.
    pub fn save(&self, path: &Path) -> Result<()> {
        #[cfg(unix)]
        if !path.exists() {
            json::save(path, &Self::new(self.invitation.clone(), self.hosting))?;
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        }
        json::save(path, self)
    }
}
