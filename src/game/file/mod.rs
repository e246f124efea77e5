//! How a game file's tags and comments hold what its moves cannot. `docs/game-files.md` lists them.
//!
//! A fact is written only where the tags do not say it already, so a file that is opened and saved
//! keeps its own spellings and its order.

mod clocks;
mod facts;
mod heading;
mod lines;
mod read;
mod write;

pub(super) use facts::{make_study, remove_identity_and_clocks, write_status};
pub(super) use heading::{Heading, STUDY, TITLE};
pub(super) use lines::{SWAP_COMMAND, TERMINATION};
pub(super) use read::read;
pub(super) use write::write;
