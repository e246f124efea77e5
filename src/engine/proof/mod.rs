//! Winning strategies for X: their file format, the search that makes them, and the checker that
//! replays them.

mod check;
mod graph;
mod minimise;
pub(crate) mod relay_strategy;
mod replay;
pub(crate) mod standing;
pub(crate) mod strategy;
mod tree_check;

pub use check::{Counts, Flaw};
pub use minimise::{Progress, find_strategy};
pub use relay_strategy::prove_relay;
pub use replay::{replay, spell_out_slow_runs};

pub use strategy::Strategy;
