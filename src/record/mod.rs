//! Cell names, and the `.htac` game file, which `docs/game-files.md` describes.
//!
//! ```
//! use hypertac::record::Record;
//! use hypertac::rules::{Outcome, Player};
//!
//! let mut record: Record = "1. 2222 1111 2. 1211 3131 3. 3233".parse()?;
//! assert_eq!(record.outcome(), Some(Outcome::Win(Player::X)));
//!
//! record.set_tag("X", "Ada");
//! assert!(record.to_string().contains("[X \"Ada\"]"));
//! # Ok::<(), hypertac::record::ReadError>(())
//! ```

mod column;
mod error;
mod format;
mod game;
mod heading;
mod import;
mod mark;
mod notation;
#[doc(hidden)]
pub mod note;
mod read;
mod readings;
mod source;
mod tag;
mod text;
mod tree;
mod write;

pub use column::Notation;
pub use error::ReadError;
#[cfg(not(target_family = "wasm"))]
pub(crate) use format::newest_format;
pub use format::{MAX_FILE_BYTES, MAX_NESTING};
pub(crate) use format::{MAX_MOVES, MAX_TEXT_BYTES};
pub use game::Record;
pub use mark::Mark;
pub use notation::{ParseCellError, cell_name, parse_cell};
pub(crate) use notation::{parse_result, result_text};
pub use read::Choice;
pub use readings::Reading;
pub(crate) use text::decode_text;
pub(crate) use text::plain;
pub use tree::{NodeId, Tree};
