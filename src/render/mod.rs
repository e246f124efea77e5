//! Draws scenes, and egui frames that hold them, onto any texture. Everything stays within WebGL2's
//! limits.

#[cfg(not(target_family = "wasm"))]
mod adapter;
mod batches;
mod board;
mod callback;
mod compositor;
mod fonts;
mod gpu;
mod offscreen;
mod order;
mod panels;
mod pipeline;
mod rounded;
mod shader;
mod uniform;

#[cfg(not(target_family = "wasm"))]
pub use adapter::{GpuError, connect};
pub use board::{BoardRenderer, DrawStats};
pub use callback::BoardDrawing;
pub use compositor::{Compositor, UiFrame};
pub use fonts::add_system_fonts;
pub use gpu::Gpu;
pub use offscreen::{Image, Offscreen, Readback};
pub use order::Sight;
