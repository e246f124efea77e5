//! The computer as an opponent: its levels, which search each asks, and how games between them go.

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod book;
pub(crate) mod engine;
#[doc(hidden)]
pub mod ladder;
pub(crate) mod level;
pub(crate) mod lower_levels;
#[doc(hidden)]
pub mod openings;
#[doc(hidden)]
pub mod outlook;
pub(crate) mod purpose;
pub(crate) mod searcher;
#[doc(hidden)]
pub mod swap;
mod thinking;
