//! Analysis that teaches: hints, the value of every cell, the best lines, what is known of an
//! opening, a forced win to step through, and a game's review.
//!
//! Each call ends promptly on the stop signal in its [`Limits`](super::Limits).

mod appraisal;
mod best_lines;
mod hint;
mod known;
mod length;
mod line;
mod missed_win;
mod review;
mod sequel;
mod survey;
mod values;
mod verdict;

pub use appraisal::Appraisal;
pub use best_lines::{BestLine, BestLines, best_lines};
pub use hint::{Hint, Reason, hint};
pub use known::{Known, KnownMove, Measure, known};
pub use length::Length;
pub use line::winning_line;
pub use missed_win::{NoPuzzle, PuzzleLength};
pub use review::{Choice, Review, appraise, review};
pub use survey::nodes_a_position;
pub use values::{CellValue, cell_values};
pub use verdict::{Slip, Verdict};
