//! What it takes to get back into the last online room.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::json;
use crate::protocol::Token;

const VERSION: u32 = 1;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostedRoom {
    pub port: u16,
    pub is_on_network: bool,
}

impl Ticket {
    pub fn new(invitation: String, hosting: Option<HostedRoom>) -> Self {
        Self { version: VERSION, invitation, token: None, hosting, is_in_room: true }
    }

    /// An unreadable ticket is set aside.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        json::load(path, VERSION)
    }

    /// The token is a secret, so the file is made private before the token goes into it.
    pub fn save(&self, path: &Path) -> Result<()> {
        #[cfg(unix)]
        if !path.exists() {
            json::save(path, &Self { token: None, ..self.clone() })?;
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        }
        json::save(path, self)
    }
}
