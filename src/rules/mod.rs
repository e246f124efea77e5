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
mod error;
mod goal;
mod lines;
mod placement;
mod player;
mod position;
mod rule_set;
mod shape;
mod technique;

pub use board::Board;
pub use diagram::Diagram;
pub use error::{BoardError, DiagramError, IllegalMove};
pub use goal::{Goal, LineEffect};
pub use lines::Line;
pub use placement::{LegalCells, Occupancy, Placement};
pub use player::{Outcome, Player};
pub use position::Position;
pub use rule_set::{ParseRulesError, Rules};
pub use shape::{Cell, Flat, ParseShapeError, Shape};
pub use technique::Technique;
