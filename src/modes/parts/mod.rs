//! What more than one mode is built from.

pub mod aids;
mod coach;
pub mod fields;
mod form;
pub mod moves;
pub mod players;
pub mod result;
pub mod review;
mod variation;
mod wording;

pub use coach::Coach;
pub use form::{GAME_PRESETS, GameForm, GamePreset, stamped};
pub use variation::Variation;
pub use wording::{board_title, caption, headline, one_line, player_name, point_to};
