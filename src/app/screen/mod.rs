//! The window around a mode's panel: bars, dialogs, keys and the board widget. It reads the state
//! and emits actions.

mod bars;
mod board;
mod cell_tag;
mod compass;
mod dialogs;
mod handles;
mod keys;
mod layout;
mod magnifier;
mod menu;
mod panel;
mod phone;
mod size;
mod stage;
mod state;
mod status;
mod turning;
mod view_controls;
mod your_games;

pub use layout::{configure, show};
pub use size::{SMALLEST, is_phone, zoom_factor};
pub use state::Screen;
