//! The ways of setting a board out. The rules choose one.

use glam::Mat4;

use super::{Plane, Pose, ease};
use crate::rules::{Rules, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Flat boards of tiles, one above another.
    #[default]
    Shelves,
    /// The same with x and y exchanged, where a move names the next flat board. Boards go by w
    /// across and z upwards, so tiles go by y across and x upwards. Until the board is turned, a
    /// tile then lies in its board where the board that it names lies among the rest.
    Relay,
    /// Beads on upright rods, where pieces fall.
    Rods,
}

impl Layout {
    pub fn of(rules: Rules) -> Self {
        let placement = rules.placement();
        if placement.sends_to_flat() {
            Self::Relay
        } else if placement.pieces_fall() {
            Self::Rods
        } else {
            Self::Shelves
        }
    }

    /// 1 while the rods stand up. On their sides they would lie over each other, so as the board is
    /// turned they give way to tiles, and this falls to 0.
    pub(super) fn uprightness(self, pose: Pose) -> f32 {
        match self {
            Self::Rods => ease((pose.turn.matrix().z_axis.y - 0.6) / 0.37),
            Self::Shelves | Self::Relay => 0.0,
        }
    }

    /// A flat board has no cube to show, and one cube of rods is clearer in the open.
    pub(super) fn has_glass(self, shape: Shape) -> bool {
        match shape.dimensions() {
            4 => true,
            3 => self != Self::Rods,
            _ => false,
        }
    }

    /// The axis that has the place that this one usually has. It is its own inverse.
    pub fn axis_in_place_of(self, axis: usize) -> usize {
        match (self, axis) {
            (Self::Relay, 0) => 1,
            (Self::Relay, 1) => 0,
            _ => axis,
        }
    }

    pub(super) fn plane_in_place_of(self, plane: Plane) -> Plane {
        match (self, plane) {
            (Self::Relay, Plane::Xw) => Plane::Yw,
            (Self::Relay, Plane::Yw) => Plane::Xw,
            (Self::Relay, Plane::Zx) => Plane::Yz,
            (Self::Relay, Plane::Yz) => Plane::Zx,
            _ => plane,
        }
    }

    /// What happens to a point before it is turned.
    pub(super) fn matrix(self) -> Mat4 {
        let [x, y, z, w] = [0, 1, 2, 3].map(|axis| Mat4::IDENTITY.col(self.axis_in_place_of(axis)));
        Mat4::from_cols(x, y, z, w)
    }
}
