//! The computer as an opponent: its levels, which search each asks, and how games between them go.

pub mod arena;
pub(crate) mod engine;
pub mod ladder;
pub(crate) mod level;
pub(crate) mod lower_levels;
pub mod openings;
pub(crate) mod searcher;
pub mod swap;
