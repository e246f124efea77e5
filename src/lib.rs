//! Four-dimensional tic-tac-toe.
//!
//! The public API is [`rules`], [`record`] and [`engine`]. Everything else serves the `hypertac` program, and may
//! change in any release.

#![warn(missing_docs)]

// Each module imports only from those before it.

pub mod rules;

pub mod record;

pub mod engine;

#[doc(hidden)]
pub mod clock;

#[doc(hidden)]
pub mod protocol;

#[doc(hidden)]
pub mod table;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod view;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod render;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod sound;

#[doc(hidden)]
pub mod net;

#[doc(hidden)]
pub mod store;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod state;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod picture;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod window;

#[doc(hidden)]
pub mod cli;
