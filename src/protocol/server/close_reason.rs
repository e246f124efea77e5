//! Why a server ends a connection.

use crate::protocol::wire::{CloseCode, MAX_NAME_CHARS, RoomCode};

/// It is displayed as the `message` of `closing`, and in the log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CloseReason {
    #[error(
        "there is no room \"{0}\" on this server; check the code, or ask the host for a new \
         invitation"
    )]
    NoSuchRoom(RoomCode),
    #[error("the first message must be a valid hello: {0}")]
    BadHello(String),
    #[error("the first message must be a hello")]
    NoHello,
    #[error("a name has at most {MAX_NAME_CHARS} characters")]
    NameTooLong,
    #[error("this seat was opened in another window; join again to play here instead")]
    Replaced,
    #[error("this room has as many spectators as it can hold; try again later")]
    RoomFull,
    #[error("this server has no space for another room; try again later, or use another server")]
    ServerFull,
    #[error(
        "too many rooms have been made from your address; use one of them, or wait until \
         some expire"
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

impl CloseReason {
    pub(super) fn code(&self) -> CloseCode {
        match self {
            Self::NoSuchRoom(_) => CloseCode::NoSuchRoom,
            Self::BadHello(_) | Self::NoHello | Self::NameTooLong => CloseCode::BadHello,
            Self::Replaced => CloseCode::Replaced,
            Self::RoomFull => CloseCode::RoomFull,
            Self::ServerFull => CloseCode::ServerFull,
            Self::TooManyRooms => CloseCode::TooManyRooms,
            Self::BoardNotShown => CloseCode::BoardNotShown,
            Self::UpdateNeeded(_) => CloseCode::UpdateNeeded,
            Self::TooFast => CloseCode::TooFast,
            Self::TooLong => CloseCode::TooLong,
            Self::NotText => CloseCode::NotText,
            Self::Silent => CloseCode::Silent,
            Self::Stopping => CloseCode::Stopping,
            Self::HostAway => CloseCode::HostAway,
            Self::HostLeft => CloseCode::HostLeft,
        }
    }
}
