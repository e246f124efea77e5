//! Analysis that teaches: hints, the value of every cell, a forced win to step through, and a
//! game's review.
//!
//! Each call ends promptly on the stop signal in its [`Limits`](super::Limits).

mod hint;
mod review;
mod values;

pub use hint::{Hint, Reason, hint, winning_line};
pub use review::{MoveReview, Review, review};
pub use values::{CellValue, cell_values};
