//! What more than one mode is built from.

pub mod aids;
mod coach;
pub mod fields;
mod form;
mod guidance;
pub mod moves;
pub mod players;
mod presets;
pub mod result;
pub mod review;
pub mod swap;
mod thumbnail;
mod variation;
mod wording;

pub use crate::ui::explanation::Explanation;
pub use coach::Coach;
pub use form::{GameForm, Start, stamped};
pub use guidance::Guidance;
pub use presets::{GAME_PRESETS, GamePreset, RELAY};
pub use thumbnail::thumbnail;
pub use variation::Variation;
pub use wording::{board_title, caption, headline, one_line, player_name, shown_name};
