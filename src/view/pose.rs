//! How the player has turned the board.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use glam::{FloatExt, Vec4};

use super::{Axes, Plane, Rotation};
use crate::rules::{Cell, Shape};

/// How far the eye may sink or rise, in radians. Beyond that, tiles would be seen edge on or would
/// hide one another, so the board turns over instead and its tiles stay level.
pub(super) const TILT: RangeInclusive<f32> = -0.35..=0.4;

/// A cell's place in 4D: from -1 to 1 along each axis that the board has.
pub fn lattice_point(shape: Shape, cell: Cell) -> Vec4 {
    let coords = shape.coords(cell);
    let mut point = Vec4::ZERO;
    for axis in 0..shape.dimensions() {
        point[axis] = coords[axis] as f32 * cell_pitch(shape) - 1.0;
    }
    point
}

/// The distance between neighbouring cells.
pub fn cell_pitch(shape: Shape) -> f32 {
    2.0 / (shape.width() - 1) as f32
}

/// One of the 16 points whose coordinates are all -1 or 1. Each bit of `index` is one axis's sign.
pub fn tesseract_corner(index: usize) -> Vec4 {
    let sign = |bit: usize| if index & bit == 0 { -1.0 } else { 1.0 };
    Vec4::new(sign(1), sign(2), sign(4), sign(8))
}

/// 1 on each axis that the board has.
pub fn board_axes(shape: Shape) -> Vec4 {
    Vec4::AXES[..shape.dimensions()].iter().sum()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// The opening view, with the cubes side by side
    #[default]
    Default,
    /// Closed up into a cube within a cube
    Nested,
    /// Without perspective, so that the cells are as far apart as they can be
    Spread,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Default, Self::Nested, Self::Spread];

    pub fn pose(self) -> Pose {
        let open = Pose {
            // The flat boards lie down as shelves, with z upwards.
            turn: Rotation::IDENTITY.turned(Plane::Yz, -FRAC_PI_2),
            tilt: 0.0,
            openness: 1.0,
            depth: 1.0,
        };
        match self {
            Self::Default => open,
            Self::Nested => Pose {
                openness: 0.0,
                ..open
            },
            Self::Spread => Pose { depth: 0.0, ..open },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// It takes the board's axes to the screen's: right, up, front, and across from cube to cube.
    pub turn: Rotation,
    /// How far the board has been dragged up or down, in radians. What is beyond [`TILT`] is kept
    /// here and not in the turn, so that dragging back undoes it.
    pub tilt: f32,
    /// 0 is a cube within a cube, and 1 has no flat board over another.
    pub openness: f32,
    /// How much of the open view's perspective there is.
    pub depth: f32,
}

impl Pose {
    pub fn turned(mut self, axes: Axes, plane: Plane, radians: f32) -> Self {
        match (axes, plane) {
            (Axes::Screen, Plane::Yz) => self.tilt += radians,
            (Axes::Screen, _) => {
                let seen = self.folded().turn.turned(plane, radians);
                self.turn = seen.turned(Plane::Yz, -self.excess_tilt());
            }
            (Axes::Board, _) => self.turn = self.turn.turned_in_own(plane, radians),
        }
        self
    }

    /// With every axis back in its usual place.
    pub fn unturned(self) -> Self {
        Self {
            turn: Preset::Default.pose().turn,
            tilt: 0.0,
            ..self
        }
    }

    /// The same picture, with the tilt within its limits and the rest of it in the turn.
    pub(super) fn folded(self) -> Self {
        let excess = self.excess_tilt();
        Self {
            turn: self.turn.turned(Plane::Yz, excess),
            tilt: self.tilt - excess,
            ..self
        }
    }

    fn excess_tilt(self) -> f32 {
        self.tilt - self.tilt.clamp(*TILT.start(), *TILT.end())
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        let from = self.folded();
        let to = target.folded();
        Self {
            turn: from.turn.towards(to.turn, share),
            tilt: from.tilt.lerp(to.tilt, share),
            openness: from.openness.lerp(to.openness, share),
            depth: from.depth.lerp(to.depth, share),
        }
    }
}
