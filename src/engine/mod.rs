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
//! The hidden modules serve the `hypertac` program, and may change in any release:
//!
//! | Module | Holds |
//! |---|---|
//! | `coach` | `hint`, `cell_values`, `winning_line` and `review` |
//! | `openings` | `has_fair_starts`, `fair_start` and `advantage` |
//! | `swap` | `even_first_move` and `better_side` |
//! | `ladder` | The levels' names and ratings |
//! | `puzzles` | `all`, and each `Problem`'s `judge` and `hint` |
//! | `proof` | The built-in strategies, their search and their checker |
//! | `arena` | Matches between engines |
//! | `ugi` | The reader of the Universal Game Interface |

mod analysis;
mod bitboard;
mod bits;
mod casual;
mod count;
mod data;
mod forcing;
mod grid;
mod heuristic;
mod judge;
mod level;
mod limits;
mod mirror;
mod player;
mod reach;
mod resistance;
mod retrace;
mod runs;
mod scope;
mod score;
mod search;
mod solver;
mod symmetry;
mod threats;
mod transpositions;
mod wary;

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod ladder;
#[doc(hidden)]
pub mod openings;
#[doc(hidden)]
pub mod proof;
#[doc(hidden)]
pub mod puzzles;
#[doc(hidden)]
pub mod swap;
#[doc(hidden)]
pub mod ugi;

pub use analysis::{Analysis, Value};
#[doc(hidden)]
pub use bitboard::{Schedule, fit_network};
#[doc(hidden)]
pub use count::count_sequences;
#[doc(hidden)]
pub use data::DataError;
pub use level::{Level, ParseLevelError};
pub use limits::{Limits, move_time};
pub use player::Engine;
#[doc(hidden)]
pub use runs::RunFinder;
