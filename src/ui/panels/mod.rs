//! The bars and side panels around the board.

pub(super) mod bars;
mod compass;
pub(super) mod view;
