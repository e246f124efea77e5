//! The geometry of seeing the board: rotation, layouts, picking, and the scene to draw. No GPU and no window.

mod board_view;
mod camera;
pub mod insight;
mod layout;
mod mode;
mod pose;
mod preset;
mod projection;
mod rotation;
mod scene;
mod spacing;
mod theme;
mod untangle;

pub use board_view::{Attention, BoardView, DragMode, Effects};
pub use camera::{Camera, FITTED_FIELD_OF_VIEW, Optics, Spin, ease};
pub use layout::MAX_WIDTH;
pub use mode::View;
pub use pose::{Lens, Pose, Projected, lattice_point};
pub use preset::Preset;
pub use projection::{Framing, Projection, SliceLabel};
pub use rotation::{Axes, Plane, Rotation};
pub use scene::{Form, Layer, Marks, Motion, PieceStyle, Primitive, Scene};
pub use spacing::distance_to_segment;
pub use theme::{Colour, Palette, Theme};
pub use untangle::{present_line, untangle};
