//! The window around a mode's panel: bars, dialogs, keys and the board widget. It reads the state and emits actions.

mod board;
mod dialogs;
mod keys;
mod layout;
mod panels;

pub use layout::{SMALLEST, configure, show, zoom_factor};
