//! The geometry of seeing the board: rotation, layouts, picking, and the scene to draw. No GPU and
//! no window.

mod board_view;
mod camera;
pub mod insight;
mod labels;
mod mode;
mod pose;
mod projection;
mod rotation;
mod scene;
mod spacing;
mod staging;
mod theme;
mod untangle;

pub use board_view::{Attention, BoardView, DragMode, Effects};
pub use camera::{Camera, FITTED_FIELD_OF_VIEW, Optics, Spin, ease};
pub use labels::AxisLabel;
pub use mode::View;
pub use pose::{Lens, Pose, Preset, Projected, lattice_point};
pub use projection::{Framing, Projection, Roles};
pub use rotation::{Axes, Plane, Rotation};
pub use scene::{Form, Layer, Marks, Motion, PieceStyle, Primitive, Scene};
pub use staging::cell_pitch;
pub use theme::{Colour, Palette, Theme};
