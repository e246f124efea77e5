//! Why a room turns a request down.

use crate::{
    protocol::wire::{BadMessage, MAX_NAME_CHARS, RefusalCode},
    record::ParseCellError,
    rules::IllegalMove,
};

/// It is displayed as the `message` of `refused`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the message was not understood: {0}")]
    Malformed(#[from] BadMessage),
    #[error("that is none of the web game's messages")]
    NotWebGame,
    #[error("hello is sent only once")]
    SecondHello,
    #[error("a name has at most {MAX_NAME_CHARS} characters")]
    NameTooLong,
    #[error("a change of settings is offered and accepted by propose")]
    ChangeWithoutSettings,
    #[error("you are watching this game, not playing it")]
    Spectator,
    #[error("the game has changed since then")]
    Stale,
    #[error("it is not your turn")]
    OutOfTurn,
    #[error(transparent)]
    Cell(#[from] ParseCellError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("there is no side to choose now")]
    NoChoice,
    #[error("nobody is in the other seat")]
    NoOpponent,
    #[error("your opponent is playing in the web game, which has no takebacks")]
    NoTakebacks,
    #[error("you have no move to take back")]
    NothingToTakeBack,
    #[error("there is no such offer")]
    NoOffer,
    #[error("your opponent has not been away long enough")]
    TooSoon,
    #[error("your opponent is not away on their own turn")]
    NotAwaited,
    #[error("only the host can free a seat")]
    NotHost,
    #[error("your opponent's program cannot answer that")]
    Unsupported,
}

impl Refusal {
    pub fn code(&self) -> RefusalCode {
        match self {
            Self::Malformed(_)
            | Self::NotWebGame
            | Self::SecondHello
            | Self::NameTooLong
            | Self::ChangeWithoutSettings => RefusalCode::Malformed,
            Self::Spectator => RefusalCode::Spectator,
            Self::Stale => RefusalCode::Stale,
            Self::OutOfTurn => RefusalCode::OutOfTurn,
            Self::Illegal(IllegalMove::GameOver) => RefusalCode::GameOver,
            Self::Cell(_) | Self::Illegal(_) => RefusalCode::Illegal,
            Self::NoChoice => RefusalCode::NoChoice,
            Self::NoOpponent => RefusalCode::NoOpponent,
            Self::NoTakebacks | Self::NothingToTakeBack => RefusalCode::NoTakeback,
            Self::NoOffer => RefusalCode::NoOffer,
            Self::TooSoon | Self::NotAwaited => RefusalCode::TooSoon,
            Self::NotHost => RefusalCode::NotHost,
            Self::Unsupported => RefusalCode::Unsupported,
        }
    }
}
