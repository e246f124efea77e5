//! The parts that panels are made of. They know nothing of the app's state.

mod arrange;
mod controls;
pub mod icons;
mod paint;
mod qr;
mod style;

pub use arrange::*;
pub use controls::*;
pub use paint::paint_board;
pub use qr::qr_code;
pub use style::*;
