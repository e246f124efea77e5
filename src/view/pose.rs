//! A way of looking at the board: a rotation, and how strong each of the two perspectives is.

use glam::{FloatExt, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{Plane, Rotation};
use crate::rules::{Cell, Shape};

/// No part of the board is farther than this from its centre: a corner is at 2, and a piece there adds a little.
const REACH: f32 = 2.3;
/// Eyes stay at least `1 / NEAREST` times as far out as anything that they look at.
const NEAREST: f32 = 0.75;

/// A cell's place in 4D: from -1 to 1 along each axis that the board has.
pub fn lattice_point(shape: Shape, cell: Cell) -> Vec4 {
    let coords = shape.coords(cell);
    let place = |axis: usize| 2.0 * coords[axis] as f32 / (shape.width() - 1) as f32 - 1.0;
    Vec4::from_array(std::array::from_fn(|axis| if axis < shape.dimensions() { place(axis) } else { 0.0 }))
}

/// Perspectives are stored as one over the eye's distance, so that 0 is none at all and blending is even.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub rotation: Rotation,
    pub w_perspective: f32,
    pub z_perspective: f32,
}

impl Pose {
    pub const FACE_ON: Self = Self { rotation: Rotation::IDENTITY, w_perspective: 0.0, z_perspective: 0.0 };

    /// Lays the flat boards down as shelves, z upwards, then turns by `degrees` in xw, yw, zw, zx and yz, in that
    /// order. The eyes are at these distances along the screen's w and z.
    pub fn new(degrees: [f32; 5], w_eye: f32, z_eye: f32) -> Self {
        let shelves = Rotation::IDENTITY.turned(Plane::Yz, -std::f32::consts::FRAC_PI_2);
        let turns = Plane::ALL.into_iter().zip(degrees);
        Self {
            rotation: turns.fold(shelves, |sum, (plane, angle)| sum.turned(plane, angle.to_radians())),
            w_perspective: w_eye.recip(),
            z_perspective: z_eye.recip(),
        }
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        Self {
            rotation: self.rotation.towards(target.rotation, share),
            w_perspective: self.w_perspective.lerp(target.w_perspective, share),
            z_perspective: self.z_perspective.lerp(target.z_perspective, share),
        }
    }

    /// The same pose with its eyes moved out by these factors, but never so near that anything gets behind one.
    pub fn with_eyes_scaled(self, w_factor: f32, z_factor: f32) -> Self {
        let w_perspective = (self.w_perspective / w_factor).min(NEAREST / REACH);
        // Perspective along w magnifies a ball of radius REACH to this radius in 3D.
        let reach_in_3d = REACH / (1.0 - (w_perspective * REACH).powi(2)).sqrt();
        Self { w_perspective, z_perspective: (self.z_perspective / z_factor).min(NEAREST / reach_in_3d), ..self }
    }

    pub fn lens(self) -> Lens {
        Lens { rotation: self.rotation.matrix(), perspective: Vec2::new(self.w_perspective, self.z_perspective) }
    }
}

/// A pose made ready for projecting many points.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub rotation: Mat4,
    /// Along w, then along z.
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
        let turned = self.rotation * point;
        let along_w = 1.0 / (1.0 - turned.w * self.perspective.x);
        let in_3d: Vec3 = turned.truncate() * along_w;
        let along_z = 1.0 / (1.0 - in_3d.z * self.perspective.y);
        Projected { position: in_3d.xy() * along_z, depth: in_3d.z, magnification: along_w * along_z }
    }
}
