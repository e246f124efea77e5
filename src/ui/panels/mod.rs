//! The bars and side panels around the board.

pub(super) mod bars;
mod compass;
pub(super) mod game;
mod lesson;
mod moves;
mod players;
mod result;
pub(super) mod view;
