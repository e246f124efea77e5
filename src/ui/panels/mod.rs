//! The bars and side panels around the board.

pub(super) mod bars;
mod coach;
mod compass;
pub(super) mod game;
mod lesson;
mod moves;
mod players;
mod puzzle;
mod result;
mod review;
pub(super) mod room;
pub(super) mod view;
