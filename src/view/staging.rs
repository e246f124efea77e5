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
const FORESHORTENING: [f32; 2] = [0.31, 0.9];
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
        let (size, step) = (shape.width() - 3, cell_pitch(shape));
        let ratio = if is_whole {
            1f32.lerp(NEAR_TO_FAR[size], pose.depth)
        } else {
            1.0
        };
        let perspective = within_bounds(
            Vec2::new((ratio - 1.0) / (ratio + 1.0), 0.012 * pose.depth),
            optics,
        );
        let is_alone = shape.dimensions() < 4;
        let yaw = if is_alone {
            -17.0
        } else {
            YAW_DEGREES[size] * 0.5f32.lerp(1.0, pose.depth)
        }
        .to_radians();

        // Sizes on the picture plane. Heights are for a board seen from straight above.
        let half_board = 1.0 + step / 2.0;
        let half_span = half_board * (yaw.cos() + yaw.sin().abs());
        let (near, far) = (1.0 - perspective.x, 1.0 + perspective.x);
        let aside = (half_span * (2.0 * far - perspective.x * step) + GAPS.x) / step;
        let rise = (2.0 * half_board / yaw.cos() + GAPS.y) / step;
        let width = (if is_alone { 0.0 } else { aside } + half_span) * (near.recip() + far.recip());
        let fitting = width / aspect / (2.0 * (rise + half_span) / near);
        let pitch = fitting.clamp(FORESHORTENING[0], FORESHORTENING[1]).asin();
        let stretch = rise * pitch.tan() * (fitting / FORESHORTENING[1]).clamp(1.0, 1.35);
        let open = Self {
            orbit: Vec2::new(yaw, pitch),
            stretch,
            aside: Vec2::X * aside,
            perspective,
        };

        // The picture changes fastest as the cubes first part, so that is slowed.
        Self {
            perspective: within_bounds(Self::CLOSED.perspective, optics),
            ..Self::CLOSED
        }
        .towards(open, pose.openness.powi(2))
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
        let (orbit, turn) = (
            Rotation::IDENTITY
                .turned(Plane::Zx, yaw)
                .turned(Plane::Yz, pitch)
                .matrix(),
            pose.turn.matrix(),
        );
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
    let (step, aspect) = (cell_pitch(shape), room.x / room.y);
    let apart = |gap: f32| (2.0 + step + gap * step) / step;
    match shape.dimensions() {
        4 => [
            Vec2::Y * apart(0.4 / aspect.clamp(0.5, 1.0)),
            Vec2::X * apart(0.4 * aspect.clamp(1.0, 1.6).powi(2)),
        ],
        3 => [
            if aspect >= 1.0 { Vec2::X } else { Vec2::Y } * apart(0.4),
            Vec2::ZERO,
        ],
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
