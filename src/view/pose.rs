//! How the player has turned the board, and the lens that this makes.
//!
//! A pose has two rotations. The *turn* is in 4D, and comes before the stretch that parts the flat
//! boards. The *orbit* is a yaw and a pitch, and comes after it. A drag through w changes the turn,
//! and an ordinary drag changes the orbit.
//!
//! One rotation would be simpler, but it has no good place. Before the stretch, a look around would
//! shear the boards. After it, a quarter turn would lay the stretched board on its side, where it
//! should end in the same picture with two axes exchanged.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{FloatExt, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{Axes, Plane, Rotation};
use crate::rules::{Cell, Shape};

/// A cell's place in 4D: from -1 to 1 along each axis that the board has.
pub fn lattice_point(shape: Shape, cell: Cell) -> Vec4 {
    let coords = shape.coords(cell);
    let last = (shape.width() - 1) as f32;
    let mut point = Vec4::ZERO;
    for axis in 0..shape.dimensions() {
        point[axis] = 2.0 * coords[axis] as f32 / last - 1.0;
    }
    point
}

/// One of the 16 points whose coordinates are all -1 or 1. Each bit of `index` is one axis's sign.
pub(super) fn tesseract_corner(index: usize) -> Vec4 {
    let sign = |bit: usize| if index & bit == 0 { -1.0 } else { 1.0 };
    Vec4::new(sign(1), sign(2), sign(4), sign(8))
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

    pub fn label(self) -> &'static str {
        match self {
            Self::Default => "Open",
            Self::Nested => "Nested",
            Self::Spread => "Spread",
        }
    }

    pub fn pose(self) -> Pose {
        let open = Pose {
            // The flat boards lie down as shelves, with z upwards.
            turn: Rotation::IDENTITY.turned(Plane::Yz, -FRAC_PI_2),
            orbit: Vec2::ZERO,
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
    pub turn: Rotation,
    /// Yaw and pitch, in radians from the usual ones.
    pub orbit: Vec2,
    /// 0 is a cube within a cube, and 1 has no flat board over another.
    pub openness: f32,
    /// How much of the open view's perspective there is.
    pub depth: f32,
}

impl Pose {
    pub fn turned(self, axes: Axes, plane: Plane, radians: f32) -> Self {
        match (axes, plane) {
            (Axes::Screen, Plane::Zx) => self.orbited(Vec2::X * radians),
            (Axes::Screen, Plane::Yz) => self.orbited(Vec2::Y * radians),
            (Axes::Screen, _) => {
                // Turn what is seen, then take the orbit out of the result again.
                let seen = self.as_seen().turned(plane, radians);
                let turn = seen
                    .turned(Plane::Yz, -self.orbit.y)
                    .turned(Plane::Zx, -self.orbit.x);
                Self { turn, ..self }
            }
            (Axes::Board, _) => Self {
                turn: self.turn.turned_in_own(plane, radians),
                ..self
            },
        }
    }

    /// The angles stay between -π and π, so that a glide home never unwinds whole turns.
    fn orbited(self, by: Vec2) -> Self {
        let orbit = (self.orbit + by).map(|angle| (angle + PI).rem_euclid(TAU) - PI);
        Self { orbit, ..self }
    }

    /// The turn and the orbit as one rotation.
    pub fn as_seen(self) -> Rotation {
        self.turn
            .turned(Plane::Zx, self.orbit.x)
            .turned(Plane::Yz, self.orbit.y)
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        Self {
            turn: self.turn.towards(target.turn, share),
            orbit: self.orbit.lerp(target.orbit, share),
            openness: self.openness.lerp(target.openness, share),
            depth: self.depth.lerp(target.depth, share),
        }
    }
}

/// A pose made ready for projecting many points.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// The turn, the stretch, the orbit and the 4D eye's step to the side. It is linear, so lines
    /// stay straight.
    pub matrix: Mat4,
    /// The turn and the orbit alone, for shapes that must not be stretched.
    pub rigid: Mat4,
    /// One over the eye's distance: along w, then along z.
    pub perspective: Vec2,
}

/// A point on the picture plane, y upwards.
#[derive(Clone, Copy, Debug)]
pub struct Projected {
    pub position: Vec2,
    /// Greater is nearer.
    pub depth: f32,
    /// How much the two perspectives enlarge things here.
    pub magnification: f32,
}

impl Lens {
    /// The same sums as `through_lens` in `shaders/projection.wgsl`.
    pub fn project(&self, point: Vec4) -> Projected {
        let turned = self.matrix * point;
        let along_w = 1.0 / (1.0 - turned.w * self.perspective.x);
        let in_3d: Vec3 = turned.truncate() * along_w;
        let along_z = 1.0 / (1.0 - in_3d.z * self.perspective.y);
        Projected {
            position: in_3d.xy() * along_z,
            depth: in_3d.z,
            magnification: along_w * along_z,
        }
    }
}
