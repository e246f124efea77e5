//! The winit loop, the surface and the egui glue.

mod event_loop;
mod placement;
mod shell;
mod surface;
mod system;

pub use event_loop::run;
