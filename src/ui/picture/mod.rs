//! Pictures: a PNG or an animated GIF drawn by the window's own renderer, an SVG of the same scene,
//! and worksheets.

mod animation;
mod caption;
mod gif_writer;
mod key;
mod shot;
mod studio;
mod svg;
mod worksheet;

pub use animation::{Animation, write_gif};
pub use caption::Caption;
pub use gif_writer::GifWriter;
pub use shot::Shot;
pub use studio::{Studio, write_png};
pub use worksheet::{Contents, Paper, Worksheet, has_puzzles};
