//! A game with its two seats, its history and its clocks.

mod game;
mod seat;
mod setup;

pub use game::{Forfeit, Table};
pub use seat::Seat;
pub use setup::{MatchScore, Setup, write_player};
