//! The cards and buttons that more than one mode's panel is built from.

pub mod aids;
pub mod ladder;
pub mod moves;
pub mod players;
pub mod result;
pub mod retry;
pub mod review;
pub mod swap;
mod wheel;

pub use wheel::walk_by_wheel;
