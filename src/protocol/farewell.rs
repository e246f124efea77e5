//! Why a server ends a connection.

use super::{MAX_NAME_CHARS, RoomCode};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Farewell {
    #[error(
        "there is no room \"{0}\" on this server; check the code, or ask the host for a new invitation"
    )]
    NoSuchRoom(RoomCode),
    #[error("the first message must be a valid hello: {0}")]
    BadHello(String),
    #[error("a name has at most {MAX_NAME_CHARS} characters")]
    NameTooLong,
    #[error("this seat was opened in another window; join again to play here instead")]
    Replaced,
    #[error("this room has as many spectators as it can hold; try again later")]
    RoomFull,
    #[error("this server has no space for another room; try again later, or use another server")]
    ServerFull,
    #[error(
        "too many rooms have been made from your address; use one of them, or wait until some expire"
    )]
    TooManyRooms,
    #[error("the web game can only show boards 3 wide; join this room with Hypertac")]
    BoardNotShown,
    #[error(
        "this room uses {0}, which your program does not know; update Hypertac, and join again"
    )]
    UpdateNeeded(&'static str),
    #[error("messages came faster than this server allows")]
    TooFast,
    #[error("a message was longer than this server allows")]
    TooLong,
    #[error("messages must be WebSocket text frames in UTF-8")]
    NotText,
    #[error("the server heard nothing for too long")]
    Silent,
    #[error("the server is stopping")]
    Stopping,
    #[error("the host has closed Hypertac; play goes on when they open it again")]
    HostAway,
    #[error("the host has closed the room")]
    HostLeft,
}

impl Farewell {
    /// The name that programs see.
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::NoSuchRoom(_) => "no_such_room",
            Self::BadHello(_) | Self::NameTooLong => "bad_hello",
            Self::Replaced => "replaced",
            Self::RoomFull => "room_full",
            Self::ServerFull => "server_full",
            Self::TooManyRooms => "too_many_rooms",
            Self::BoardNotShown => "board_not_shown",
            Self::UpdateNeeded(_) => "update_needed",
            Self::TooFast => "too_fast",
            Self::TooLong => "too_long",
            Self::NotText => "not_text",
            Self::Silent => "silent",
            Self::Stopping | Self::HostAway => "stopping",
            Self::HostLeft => "host_left",
        }
    }

    /// Whether the same hello may work a moment later.
    pub(super) fn invites_retry(&self) -> bool {
        matches!(
            self,
            Self::TooFast | Self::Silent | Self::Stopping | Self::HostAway
        )
    }

    /// The status of the WebSocket close frame, from RFC 6455.
    pub(super) fn status(&self) -> u16 {
        match self {
            Self::Silent | Self::Stopping | Self::HostAway | Self::HostLeft => 1001,
            Self::NotText => 1003,
            Self::TooLong => 1009,
            _ => 1008,
        }
    }
}
