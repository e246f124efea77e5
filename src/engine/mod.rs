//! The computer player: a position, limits and a seed in; a move and a verdict out.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use hypertac::engine::{Engine, Level, Limits, Value};
//! use hypertac::rules::{Board, Position};
//!
//! let position = Position::new(Board::default());
//!
//! // The engine reads no clock. A time limit is a stop signal, which can watch a cancel flag too.
//! let start = Instant::now();
//! let is_late = || start.elapsed() > Duration::from_secs(60);
//! let analysis = Engine::new().analyse(&position, Limits::new().until(&is_late));
//! assert_eq!((analysis.value, analysis.plies), (Value::Win, Some(7)));
//! assert_eq!(analysis.best, position.board().shape().centre());
//!
//! let mut beginner = Engine::new().level(Level::new(1).unwrap()).seed(7);
//! assert!(beginner.choose(&position, Limits::new()).is_some());
//! ```
//!
//! [`Engine::choose`] plays and [`Engine::analyse`] judges, each until its [`Limits`] are met;
//! [`move_time`] shares out a clock. An [`Engine`] is `Send`, and is best kept from one move to the
//! next.
//!
//! A position may start from any diagram, with either side to move.
//!
//! The hidden modules serve the `hypertac` program, and may change in any release.

// Each module imports only from those before it.

mod budgets;

mod data;

mod board;

mod eval;

mod search;

#[doc(hidden)]
pub mod proof;

mod play;

#[doc(hidden)]
pub mod puzzles;

#[doc(hidden)]
pub mod coach;

#[doc(hidden)]
pub mod tools;

#[doc(hidden)]
pub use board::likeness;
#[doc(hidden)]
pub use data::format::DataError;
#[doc(hidden)]
pub use play::{arena, book, ladder, openings, outlook, swap};
pub use play::{
    engine::Engine,
    level::{Level, ParseLevelError},
};
#[doc(hidden)]
pub use search::run_finder::RunFinder;
pub use search::{
    analysis::{Analysis, Value},
    limits::{Limits, move_time},
};
#[doc(hidden)]
pub use tools::ugi;
