//! Draws scenes, and egui frames that hold them, onto any texture. Everything stays within WebGL2's limits.

mod batches;
mod board;
mod callback;
mod compositor;
mod gpu;
mod offscreen;
mod order;
mod panels;
mod pipeline;
mod rounded;
mod shader;
mod uniform;

pub use board::DrawStats;
pub use callback::BoardDrawing;
pub use compositor::{Compositor, UiFrame};
pub use gpu::{Gpu, GpuError, connect};
pub use offscreen::{Image, Offscreen};
