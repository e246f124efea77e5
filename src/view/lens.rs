//! A turn and a staging, made ready for projecting many points.
//!
//! Only a cell's centre goes through the turn and the stretch. Its tile is then built round that
//! point, level and square, so no turn can smear it.
//!
//! In the middle of a turn, one axis takes over the long step from another, and the slices along it
//! would pass through each other. So the lens swings them apart, by how far the two axes are mixed.
//! That is read from the rotation, and so holds in any mix of planes. It is zero in every clean
//! view, and it is linear, so lines stay straight.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{Optics, Plane, Rotation, pose::tesseract_corner, staging::Staging};

/// No part of the board is farther along w than this: a corner is at 2 at most.
const REACH: f32 = 2.3;
/// Eyes stay at least `1 / NEAREST` times as far out as anything that they look at.
const NEAREST: f32 = 0.75;

// The full swings, from a search for the most tiles in sight at the largest size.
/// While right and across are mixed: what a step to the right gains, and what the stretch gains.
const RIGHT_SWING: Vec3 = Vec3::new(0.9, 0.0, 0.85);
const STRETCH_SWING: f32 = 0.14;
/// On one side of a clean view that step and the step across add up, and on the other they cancel.
/// This evens the two out.
const RIGHT_COUNTERSWING: f32 = -1.95;
/// While front and across are mixed: how far a step across comes forward.
const ACROSS_SWING: f32 = 1.8;
/// While front and up are mixed: how far a step forward goes sideways, and the cubes' extra room.
const FRONT_SWING: f32 = 1.0;
const ASIDE_SWING: f32 = 0.4;
/// What a tile loses of its size meanwhile.
const SHRINK: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the board's axes to right, up, front and across.
    pub turn: Mat4,
    /// From a cell's place to the eye's space: the turn, the stretch, the swing, the eye's angle
    /// and its step to the side.
    pub matrix: Mat4,
    /// What to add to that for the glass, which goes round the tiles and not through their centres.
    pub margin: Mat4,
    /// The turn and the eye's angle alone, for shapes that must not be stretched.
    pub rigid: Mat4,
    /// In the eye's space: from a tile's centre to two of its sides, and from its bottom to its top.
    pub tile: [Vec4; 3],
    /// How much of their usual size tiles and pieces have.
    pub size: f32,
    /// One over the eye's distance: along w, then in depth.
    pub perspective: Vec2,
}

/// A point on the picture plane, y upwards.
#[derive(Clone, Copy, Debug)]
pub struct Projected {
    pub position: Vec2,
    /// Where it is once 4D has become 3D. Greater z is nearer.
    pub in_3d: Vec3,
    /// How much the two perspectives enlarge things here.
    pub magnification: f32,
}

impl Lens {
    /// `openness` is 0 where the board is not stretched, and so needs no swing.
    pub(super) fn new(staging: Staging, turn: Mat4, openness: f32, optics: Optics) -> Self {
        let [right, up, front, across] = [0, 1, 2, 3].map(|row| turn.row(row));
        let right_across = openness * mixing(right, across);
        let front_across = openness * mixing(front, across);
        let front_up = openness * mixing(front, up);

        let angle = |yaw: f32| {
            let yawed = Rotation::IDENTITY.turned(Plane::Zx, yaw);
            yawed.turned(Plane::Yz, staging.pitch).matrix()
        };
        let eye = angle(staging.yaw);
        let spacing = staging.spacing;
        let counterswing = RIGHT_COUNTERSWING * openness * leaning(right, across);
        let step_right = spacing.x * (Vec3::X * (1.0 + counterswing) + RIGHT_SWING * right_across);
        let step_up = eye.y_axis * spacing.y + staging.slide.extend(0.0).extend(0.0);
        let step_front = Vec3::new(FRONT_SWING * front_up, 0.0, spacing.z);
        let aside = staging.aside * (1.0 + ASIDE_SWING * front_up);
        let staged = Mat4::from_cols(
            eye * step_right.extend(0.0),
            step_up * (1.0 + STRETCH_SWING * right_across),
            eye * step_front.extend(0.0),
            eye.z_axis * ACROSS_SWING * front_across + aside.extend(0.0).extend(1.0),
        );

        let size = 1.0 - SHRINK * right_across.max(front_up).max(0.7 * front_across);
        let [half_tile, thickness] = (staging.tile * size).to_array();
        let level = angle(staging.yaw + heading(turn));
        let clearance = Vec4::new(1.08 * half_tile, thickness, 1.08 * half_tile, 0.0);
        let matrix = staged * turn;
        Self {
            turn,
            matrix,
            margin: eye * Mat4::from_diagonal(clearance * openness) * turn,
            rigid: eye * turn,
            tile: [
                level.x_axis * half_tile,
                level.z_axis * half_tile,
                level.y_axis * thickness,
            ],
            size,
            perspective: within_bounds(staging.perspective, optics, matrix, half_tile),
        }
    }

    /// For a point in the eye's space. The same sums as `to_screen` in `shaders/projection.wgsl`.
    pub fn project(&self, seen: Vec4) -> Projected {
        let along_w = 1.0 / (1.0 - seen.w * self.perspective.x);
        let in_3d = seen.xyz() * along_w;
        let in_depth = 1.0 / (1.0 - in_3d.z * self.perspective.y);
        Projected {
            position: in_3d.xy() * in_depth,
            in_3d,
            magnification: along_w * in_depth,
        }
    }
}

/// How far two of the screen's axes share the board's: 0 in a clean view and 1 halfway through a
/// quarter turn. It rises quickly, since tiles that touch must part at once.
fn mixing(a: Vec4, b: Vec4) -> f32 {
    let sine_of_twice_the_angle = a.abs().dot(b.abs()).min(1.0);
    1.0 - (1.0 - sine_of_twice_the_angle).powi(2)
}

/// Which way two of the screen's axes have turned from the nearest clean view: for a turn in their
/// own plane, the sine of four times its angle.
fn leaning(a: Vec4, b: Vec4) -> f32 {
    (4.0 * (a * a * a).dot(b)).clamp(-1.0, 1.0)
}

/// How far the board has turned about the upright, so that its tiles can turn with it. A tile looks
/// the same after a quarter turn, so each axis's bearing is taken four times, and then averaged.
fn heading(turn: Mat4) -> f32 {
    let mut sum = Vec2::ZERO;
    for axis in 0..4 {
        let bearing = turn.col(axis).xz();
        let twice = bearing.rotate(bearing);
        sum += twice.rotate(twice);
    }
    -sum.to_angle() / 4.0
}

/// With the player's eye distances, but never so near that anything gets behind an eye.
fn within_bounds(perspective: Vec2, optics: Optics, matrix: Mat4, half_tile: f32) -> Vec2 {
    let along_w = (perspective.x / optics.w_eye_distance).min(NEAREST / REACH);
    let mut nearest: f32 = 0.0;
    for index in 0..16 {
        let corner = matrix * tesseract_corner(index);
        nearest = nearest.max((corner.z + 2.0 * half_tile) / (1.0 - corner.w * along_w));
    }
    let in_depth = (perspective.y / optics.camera_distance).min(NEAREST / nearest);
    Vec2::new(along_w, in_depth)
}
