//! How each view sets the board out in the room that it has.
//!
//! Tilting the board in 4D also puts the cubes side by side, but skews the near one. So the 4D eye
//! steps aside instead, without turning, as a shift lens does. Every cube then keeps the same
//! shape, and closing the view is only the eye walking back to the middle.

use std::f32::consts::FRAC_PI_2;

use glam::{FloatExt, Mat4, Vec2, Vec4};

use super::{Lens, Optics, Plane, Pose, Rotation};
use crate::rules::Shape;

/// No part of the board is farther than this from its centre: a corner is at 2, and a piece there
/// adds a little.
const REACH: f32 = 2.3;
/// Eyes stay at least `1 / NEAREST` times as far out as anything that they look at.
const NEAREST: f32 = 0.75;

/// By width. Wider boards have more cubes to fit in, so they get less of each.
const NEAR_TO_FAR: [f32; 3] = [1.48, 1.36, 1.22];
const YAW_DEGREES: [f32; 3] = [-15.0, -12.0, -10.0];
/// The sine of the pitch: how tall a tile is for its width. A narrow room gets the tallest.
const FLATTEST_TILE: f32 = 0.31;
const TALLEST_TILE: f32 = 0.9;
/// Between cubes and between boards, where cells span 2.
const GAPS: Vec2 = Vec2::new(0.22, 0.56);

#[derive(Clone, Copy, Debug)]
pub struct Staging {
    /// Yaw and pitch, in radians.
    orbit: Vec2,
    /// Along whichever axis is now upright.
    stretch: f32,
    /// How far across the picture a step along the screen's w goes.
    aside: Vec2,
    perspective: Vec2,
}

impl Staging {
    pub const FROM_ABOVE: Self = Self {
        orbit: Vec2::new(0.0, FRAC_PI_2),
        stretch: 1.0,
        aside: Vec2::ZERO,
        perspective: Vec2::ZERO,
    };

    /// From a search for cells that are far apart, and corners that are far from other edges. An
    /// eye exactly in the middle would put the cubes' centres in one place.
    const CLOSED: Self = Self {
        orbit: Vec2::new(-0.250, 0.239),
        stretch: 1.0,
        aside: Vec2::new(-0.115, 0.073),
        perspective: Vec2::new(0.32, 0.095),
    };

    /// The whole of a 4D board, or else its cubes, in a room that is `aspect` times as wide as it
    /// is tall.
    pub fn new(shape: Shape, is_whole: bool, pose: Pose, optics: Optics, aspect: f32) -> Self {
        let open = Self::open(shape, is_whole, pose.depth, optics, aspect);
        let closed = Self {
            perspective: within_bounds(Self::CLOSED.perspective, optics),
            ..Self::CLOSED
        };
        // The picture changes fastest as the cubes first part, so that is slowed.
        closed.towards(open, pose.openness.powi(2))
    }

    /// With no flat board over another.
    fn open(shape: Shape, is_whole: bool, depth: f32, optics: Optics, aspect: f32) -> Self {
        let width_index = shape.width() - 3;
        let step = cell_pitch(shape);
        let near_to_far = if is_whole {
            1f32.lerp(NEAR_TO_FAR[width_index], depth)
        } else {
            1.0
        };
        let along_w = (near_to_far - 1.0) / (near_to_far + 1.0);
        let perspective = within_bounds(Vec2::new(along_w, 0.012 * depth), optics);
        let has_one_cube = shape.dimensions() < 4;
        let yaw_degrees = if has_one_cube {
            -17.0
        } else {
            YAW_DEGREES[width_index] * 0.5f32.lerp(1.0, depth)
        };
        let yaw = yaw_degrees.to_radians();

        // Sizes on the picture plane. Heights are for a board seen from straight above.
        let half_board = 1.0 + step / 2.0;
        let half_span = half_board * (yaw.cos() + yaw.sin().abs());
        // Perspective divides the nearest and the farthest cube by these.
        let near = 1.0 - perspective.x;
        let far = 1.0 + perspective.x;
        // The steps along w and z that just clear the next cube, and the next board.
        let aside = (half_span * (2.0 * far - perspective.x * step) + GAPS.x) / step;
        let rise = (2.0 * half_board / yaw.cos() + GAPS.y) / step;
        let half_row = if has_one_cube {
            half_span
        } else {
            aside + half_span
        };
        let width = half_row * (near.recip() + far.recip());
        let height = 2.0 * (rise + half_span) / near;

        // Foreshortened by this much, the picture would have just the shape of the room.
        let fitting = width / aspect / height;
        let pitch = fitting.clamp(FLATTEST_TILE, TALLEST_TILE).asin();
        // If even the tallest tiles leave height to spare, the boards move further apart.
        let spread = (fitting / TALLEST_TILE).clamp(1.0, 1.35);
        Self {
            orbit: Vec2::new(yaw, pitch),
            stretch: rise * pitch.tan() * spread,
            aside: Vec2::X * aside,
            perspective,
        }
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        Self {
            orbit: self.orbit.lerp(target.orbit, share),
            stretch: self.stretch.lerp(target.stretch, share),
            aside: self.aside.lerp(target.aside, share),
            perspective: self.perspective.lerp(target.perspective, share),
        }
    }

    pub fn lens(self, pose: Pose) -> Lens {
        let Vec2 { x: yaw, y: pitch } = self.orbit + pose.orbit;
        let orbit = Rotation::IDENTITY
            .turned(Plane::Zx, yaw)
            .turned(Plane::Yz, pitch)
            .matrix();
        let turn = pose.turn.matrix();
        // Only the picture is stretched, not the depth: otherwise the top board would loom over the
        // bottom one.
        let upright = orbit.y_axis * Vec4::new(self.stretch, self.stretch, 1.0, 1.0);
        let staged = Mat4::from_cols(
            orbit.x_axis,
            upright,
            orbit.z_axis,
            self.aside.extend(0.0).extend(1.0),
        );
        Lens {
            matrix: staged * turn,
            rigid: orbit * turn,
            perspective: self.perspective,
        }
    }
}

/// The distance between neighbouring cells.
pub fn cell_pitch(shape: Shape) -> f32 {
    2.0 / (shape.width() - 1) as f32
}

/// How far a step of 1 along z and along w moves a flat board. There is one row, since a second
/// would bend lines.
pub fn flat_shifts(shape: Shape, room: Vec2) -> [Vec2; 2] {
    let step = cell_pitch(shape);
    let aspect = room.x / room.y;
    // The shift that leaves a gap of so many cells between boards.
    let apart = |gap: f32| (2.0 + step + gap * step) / step;
    match shape.dimensions() {
        4 => {
            // The gaps grow in whichever direction the room has space to spare.
            let row_gap = 0.4 / aspect.clamp(0.5, 1.0);
            let column_gap = 0.4 * aspect.clamp(1.0, 1.6).powi(2);
            [Vec2::Y * apart(row_gap), Vec2::X * apart(column_gap)]
        }
        3 => {
            let longer_side = if aspect >= 1.0 { Vec2::X } else { Vec2::Y };
            [longer_side * apart(0.4), Vec2::ZERO]
        }
        _ => [Vec2::ZERO; 2],
    }
}

/// How far a step of 1 along w moves a cube that is this wide.
pub fn cube_shift(shape: Shape, cube_width: f32) -> Vec2 {
    Vec2::X * (cube_width + GAPS.x) / cell_pitch(shape)
}

/// With the player's eye distances, but never so near that anything gets behind an eye.
fn within_bounds(perspective: Vec2, optics: Optics) -> Vec2 {
    let along_w = (perspective.x / optics.w_eye_distance).min(NEAREST / REACH);
    // Perspective along w magnifies a ball of radius REACH to this radius in 3D.
    let reach_in_3d = REACH / (1.0 - (along_w * REACH).powi(2)).sqrt();
    Vec2::new(
        along_w,
        (perspective.y / optics.camera_distance).min(NEAREST / reach_in_3d),
    )
}
