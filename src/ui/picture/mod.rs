//! The board alone as a PNG or an animated GIF, drawn by the window's own renderer.

mod animation;
mod caption;
mod gif_writer;
mod studio;

pub use animation::{Animation, write_gif};
pub use caption::Caption;
pub use gif_writer::GifWriter;
pub use studio::{Shot, Studio, write_png};
