//! The parts that panels are made of. They know nothing of the app's state.

mod controls;
pub mod icons;
mod paint;
mod style;

pub use controls::*;
pub use paint::paint_board;
pub use style::*;
