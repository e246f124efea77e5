//! Cell names, and the `.htac` game file.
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

mod decode;
mod error;
mod game;
mod heading;
mod labels;
mod moves;
mod notation;
mod prose;
mod read;
mod scan;
mod tag;
mod token;
mod tree;
mod write;

pub use decode::MAX_FILE_BYTES;
pub(crate) use decode::decode_text;
#[cfg(feature = "gui")]
pub(crate) use decode::plain;
pub use error::ReadError;
#[cfg(not(target_family = "wasm"))]
pub(crate) use game::FORMAT_VERSION;
pub use game::Record;
pub(crate) use notation::result_text;
pub use notation::{ParseCellError, cell_name, parse_cell};
pub use tree::{NodeId, Tree};
