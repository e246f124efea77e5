//! What one player may ask the other to agree to.

use serde::{Deserialize, Serialize};

use super::side::PlayerName;
use crate::rules::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    /// Undo the offerer's last move, and any reply to it.
    Takeback,
    /// Start again with seats swapped. An unfinished game is dropped unscored.
    Rematch,
    /// Unlike the others, it outlasts the offerer's own move.
    Draw,
    /// A rematch with other settings. It is made, and accepted, by proposing them.
    Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub kind: OfferKind,
    #[serde(with = "PlayerName")]
    pub by: Player,
}
