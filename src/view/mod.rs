//! The geometry of seeing the board: rotation, layouts, picking, and the scene to draw. No GPU and
//! no window.

mod board_view;
mod camera;
pub mod families;
mod glide;
pub mod insight;
mod labels;
mod layout;
mod lens;
mod mode;
mod picking;
mod pose;
mod projection;
mod rotation;
mod scene;
pub mod section;
mod spacing;
mod staging;
mod theme;
mod untangle;

pub use board_view::{Attention, BoardView, Effects};
pub use camera::{Camera, FITTED_FIELD_OF_VIEW, Optics, Spin};
pub use glide::{Flick, ease};
pub use labels::AxisLabel;
pub use layout::Layout;
pub use lens::{Lens, Projected};
pub use mode::View;
pub use pose::{Pose, Preset, board_axes, cell_pitch, lattice_point, tesseract_corner};
pub use projection::{Framing, Projection, Roles};
pub use rotation::{Axes, Plane, Rotation};
pub use scene::{Arrows, Form, Layer, Marks, Motion, PieceStyle, Primitive, Scene};
pub use theme::{Colour, Detail, Palette, Theme};
