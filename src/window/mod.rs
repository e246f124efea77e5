//! The winit loop, the surface and the egui glue.

mod event_loop;
mod platform;
mod screen;
mod shell;

pub use event_loop::run;
