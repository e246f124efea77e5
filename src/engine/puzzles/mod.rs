//! Puzzles: positions with a proven win to find, or a single defence.

mod built_in;
mod compose;
mod difficulty;
pub(crate) mod examine;
mod file;
mod fingerprint;
pub(crate) mod marking;
pub(crate) mod problem;
mod puzzle;
mod theme;

pub use built_in::all_puzzles as all;
pub use compose::compose_puzzles;
pub use marking::Verdict;
pub use problem::{Kind, Problem};
pub use puzzle::Puzzle;
pub use theme::Motif;
