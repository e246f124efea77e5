//! Four-dimensional tic-tac-toe.
//!
//! The public API is [`rules`], [`record`] and [`engine`]. Everything else serves the `hypertac`
//! program, and may change in any release.

#![warn(missing_docs)]

// Each module imports only from those before it.

pub mod rules;

pub mod record;

pub mod engine;

mod panics;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod review;

#[doc(hidden)]
pub mod protocol;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub mod store;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod render;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod platform;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod modes;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;

#[doc(hidden)]
pub mod system;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
