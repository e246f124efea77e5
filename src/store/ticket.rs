//! What it takes to get back into the last online room.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::files::{read_limited, set_aside, write_own};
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
        let read = || -> Result<Self> {
            let ticket: Self = serde_json::from_slice(&read_limited(File::open(path)?)?)?;
            ensure!(ticket.version == VERSION, "it is from a newer Hypertac");
            Ok(ticket)
        };
        let kept = || set_aside(path).unwrap_or_else(|_| path.to_owned());
        path.exists().then(read).transpose().with_context(|| format!("cannot read {}", kept().display()))
    }

    /// The token is a secret, so the file is made private before the token goes into it.
    pub fn save(&self, path: &Path) -> Result<()> {
        #[cfg(unix)]
        if !path.exists() {
            write_own(path, &serde_json::to_string(&Self { token: None, ..self.clone() })?)?;
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        }
        write_own(path, &serde_json::to_string(self)?)
    }
}
