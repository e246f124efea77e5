//! Analysis that teaches: hints, the value of every cell, a forced win to step through, and a
//! game's review.
//!
//! Each call ends promptly on the stop signal in its [`Limits`](super::Limits).

mod appraisal;
mod hint;
mod length;
mod line;
mod missed_win;
mod review;
mod survey;
mod values;
mod verdict;

pub use appraisal::Appraisal;
pub use hint::{Hint, Reason, hint};
pub use length::Length;
pub use line::winning_line;
pub use missed_win::{NoPuzzle, PuzzleLength};
pub use review::{Choice, Review, appraise, review};
pub use survey::nodes_a_position;
pub use values::{CellValue, cell_values};
pub use verdict::{Slip, Verdict};
