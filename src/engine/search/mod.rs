//! The searches, and what they share: limits, scores and the transposition table.

pub(crate) mod analysis;
pub(crate) mod bitboard;
pub(crate) mod bitboard_forcing;
pub(crate) mod deepening;
mod forcing;
mod glance;
pub(crate) mod length;
pub(crate) mod limits;
mod negamax;
pub(crate) mod opponent;
pub(crate) mod pairing;
pub(crate) mod pvs;
pub(crate) mod ranking;
pub(crate) mod relay_solver;
pub(crate) mod resistance;
pub(crate) mod run_finder;
pub(crate) mod score;
pub(crate) mod solver;
mod style;
pub(crate) mod threats;
pub(crate) mod transpositions;
