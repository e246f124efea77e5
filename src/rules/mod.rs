//! Boards, lines and positions, for any width from 3 to 5 in 2 to 4 dimensions.
//!
//! ```
//! use hypertac::rules::{Board, Outcome, Player, Position};
//!
//! let board = Board::default();
//! assert_eq!(board.line_count(), 272);
//!
//! let mut position = Position::new(board);
//! for coords in [[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 1, 1], [2, 0, 0, 0], [2, 2, 2, 2]] {
//!     position.play(board.shape().cell_at(&coords).unwrap())?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Win(Player::X)));
//! # Ok::<(), hypertac::rules::IllegalMove>(())
//! ```

mod board;
mod diagram;
mod goal;
mod lines;
mod player;
mod position;
mod shape;

pub use board::{Board, BoardError, NoCentreError};
pub use diagram::{Diagram, DiagramError};
pub use goal::{Goal, ParseRulesError, Placement, Rules};
pub use lines::Line;
pub use player::{Outcome, Player};
pub use position::{IllegalMove, Position};
pub use shape::{Cell, Flat, ParseShapeError, Shape};
