//! The codes by which a server tells a program what went wrong.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a request changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RefusalCode {
    Malformed,
    Spectator,
    Stale,
    OutOfTurn,
    Illegal,
    GameOver,
    NoChoice,
    NoOpponent,
    NoTakeback,
    NoOffer,
    TooSoon,
    NotHost,
    Unsupported,
    /// A code from a newer server.
    #[serde(other)]
    Unknown,
}

/// Why a server ended a connection. It is displayed as it is sent, like `no_such_room`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CloseCode {
    NoSuchRoom,
    BadHello,
    Replaced,
    RoomFull,
    ServerFull,
    TooManyRooms,
    BoardNotShown,
    UpdateNeeded,
    TooFast,
    TooLong,
    NotText,
    Silent,
    Stopping,
    HostAway,
    HostLeft,
    /// A code from a newer server.
    #[serde(other)]
    Unknown,
}

impl CloseCode {
    /// Whether the same hello may work a moment later.
    pub(in crate::protocol) fn invites_retry(self) -> bool {
        matches!(
            self,
            Self::TooFast | Self::Silent | Self::Stopping | Self::HostAway
        )
    }

    /// The status of the WebSocket close frame, from RFC 6455.
    pub fn status(self) -> u16 {
        match self {
            Self::Silent | Self::Stopping | Self::HostAway | Self::HostLeft => 1001,
            Self::NotText => 1003,
            Self::TooLong => 1009,
            _ => 1008,
        }
    }
}

impl fmt::Display for CloseCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
