//! How the player has turned the board, and the lens that this makes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{FloatExt, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{Axes, Plane, Rotation};
use crate::rules::{Cell, Shape};

/// A cell's place in 4D: from -1 to 1 along each axis that the board has.
pub fn lattice_point(shape: Shape, cell: Cell) -> Vec4 {
    let coords = shape.coords(cell);
    let place = |axis: usize| 2.0 * coords[axis] as f32 / (shape.width() - 1) as f32 - 1.0;
    Vec4::from_array(std::array::from_fn(|axis| {
        if axis < shape.dimensions() {
            place(axis)
        } else {
            0.0
        }
    }))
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
        ["Open", "Nested", "Spread"][self as usize]
    }

    pub fn pose(self) -> Pose {
        let (openness, depth) = [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0)][self as usize];
        // The flat boards lie down as shelves, with z upwards.
        Pose {
            turn: Rotation::IDENTITY.turned(Plane::Yz, -FRAC_PI_2),
            orbit: Vec2::ZERO,
            openness,
            depth,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// It comes before the stretch, so a quarter turn ends in the same picture with two axes
    /// exchanged.
    pub turn: Rotation,
    /// Yaw and pitch, in radians from the usual ones. They come after the stretch, so the boards
    /// stay boards.
    pub orbit: Vec2,
    /// 0 is a cube within a cube, and 1 has no flat board over another.
    pub openness: f32,
    /// How much of the open view's perspective there is.
    pub depth: f32,
}

impl Pose {
    pub fn turned(self, axes: Axes, plane: Plane, radians: f32) -> Self {
        let orbited = |by: Vec2| Self {
            orbit: (self.orbit + by).map(|it| (it + PI).rem_euclid(TAU) - PI),
            ..self
        };
        let turn = match (axes, plane) {
            (Axes::Screen, Plane::Zx) => return orbited(Vec2::X * radians),
            (Axes::Screen, Plane::Yz) => return orbited(Vec2::Y * radians),
            (Axes::Screen, _) => self
                .as_seen()
                .turned(plane, radians)
                .turned(Plane::Yz, -self.orbit.y)
                .turned(Plane::Zx, -self.orbit.x),
            (Axes::Board, _) => self.turn.turned_in_own(plane, radians),
        };
        Self { turn, ..self }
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
