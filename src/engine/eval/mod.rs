//! Guesses at who stands better: sums over the lines for any board, and for Score Four, Cascade and
//! Relay a network on bitboards.

pub(crate) mod bitboard;
pub(crate) mod gravity;
pub(crate) mod heuristic;
pub(crate) mod network;
pub(crate) mod relay;
