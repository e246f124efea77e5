//! What a player can ask of a room, and why the answer may be no.

use serde::{Deserialize, Serialize};

use crate::{
    record::ParseCellError,
    rules::{Cell, IllegalMove, Player},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Move(Cell),
    /// The second player's side, under the swap.
    Choose(Player),
    Resign,
    Offer(OfferKind),
    Accept(OfferKind),
    /// Turns down the opponent's offer, or withdraws one's own.
    Decline(OfferKind),
    /// Takes the win from an opponent who has been away too long.
    Claim,
    /// The host frees the seat of a guest who has gone, and the game starts again.
    Unseat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    /// Undo the offerer's last move, and any reply to it.
    Takeback,
    /// Start again with seats swapped. An unfinished game is dropped unscored.
    Rematch,
    Draw,
    /// A rematch with other settings. It is made, and accepted, by proposing them.
    Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub kind: OfferKind,
    #[serde(with = "super::wire::PlayerName")]
    pub by: Player,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the message was not understood: {0}")]
    Malformed(String),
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
    /// The name that programs see.
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Malformed(_) => "malformed",
            Self::Spectator => "spectator",
            Self::Stale => "stale",
            Self::OutOfTurn => "out_of_turn",
            Self::Illegal(IllegalMove::GameOver) => "game_over",
            Self::Cell(_) | Self::Illegal(_) => "illegal",
            Self::NoChoice => "no_choice",
            Self::NoOpponent => "no_opponent",
            Self::NoTakebacks | Self::NothingToTakeBack => "no_takeback",
            Self::NoOffer => "no_offer",
            Self::TooSoon | Self::NotAwaited => "too_soon",
            Self::NotHost => "not_host",
            Self::Unsupported => "unsupported",
        }
    }
}
