//! The window around a mode's panel: bars, dialogs, keys and the board widget. It reads the state
//! and emits actions.

mod bars;
mod board;
mod compass;
mod dialogs;
mod keys;
mod layout;
mod menu;
mod panel;
mod phone;
mod view_controls;

pub use layout::{SMALLEST, configure, is_phone, show, zoom_factor};
