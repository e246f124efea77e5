//! The moments that have a sound.

use crate::rules::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move(Player),
    Threat,
    Win,
}
