//! Four-dimensional tic-tac-toe.
//!
//! The public API is [`rules`], [`record`] and [`engine`]. Everything else serves the `hypertac` program, and may
//! change in any release.

#![warn(missing_docs)]

pub mod rules;

pub mod record;

pub mod engine;

#[doc(hidden)]
pub mod clock;

#[doc(hidden)]
pub mod protocol;

#[doc(hidden)]
pub mod net;

#[doc(hidden)]
pub mod cli;
