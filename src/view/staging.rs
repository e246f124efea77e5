//! How each view sets the board out in the room that it has.
//!
//! Tilting the board in 4D also puts the cubes side by side, but skews the near one. So the 4D eye
//! steps aside instead, without turning, as a shift lens does. Every cube then keeps the same
//! shape, and closing the view is only the eye walking back to the middle.

use std::f32::consts::FRAC_PI_2;

use glam::{FloatExt, Vec2, Vec3};

use super::{Layout, Pose, cell_pitch};
use crate::rules::Shape;

/// By width. Wider boards have more cubes to fit in, so they get less of each.
const NEAR_TO_FAR: [f32; 3] = [1.48, 1.36, 1.22];
const YAW_DEGREES: [f32; 3] = [-15.0, -12.0, -10.0];
/// Half the side of a cell's block in the closed view, by width.
const CLOSED_BLOCK: [f32; 3] = [0.1, 0.062, 0.044];
/// The sine of the pitch: how tall a tile is for its width. A narrow room gets the tallest.
const FLATTEST_TILE: f32 = 0.31;
const TALLEST_TILE: f32 = 0.9;
/// Between cubes and between boards, where cells span 2.
const GAPS: Vec2 = Vec2::new(0.3, 0.5);
/// A piece leans this far from its tile towards the viewer, so that an X always looks like one.
const PIECE_LEAN: f32 = 0.5;

/// Lengths are those of the lattice, in which the cells span 2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Staging {
    pub yaw: f32,
    pub pitch: f32,
    /// The stretch to the right, upwards and to the front.
    pub spacing: Vec3,
    /// How far across the picture a step upwards goes, besides. It parts boards seen from above.
    pub slide: Vec2,
    /// How far across the picture a step from cube to cube goes.
    pub aside: Vec2,
    /// One over the eye's distance: along w, then in depth.
    pub perspective: Vec2,
    /// Half a tile's side, and its thickness.
    pub tile: Vec2,
    pub piece_radius: f32,
    /// 0 lays a piece on its tile, and 1 has it face the viewer.
    pub lean: f32,
}

impl Staging {
    /// The whole of a 4D board, or else its cubes, in a room that is `aspect` times as wide as it
    /// is tall.
    pub fn solid(shape: Shape, layout: Layout, is_whole: bool, pose: Pose, aspect: f32) -> Self {
        let depth = if is_whole { pose.depth } else { 0.0 };
        let mut open = Self::shelves(shape, depth, pose.depth, aspect);
        if layout == Layout::Rods {
            // A bead does not lean back, so it must be smaller to fit its tile.
            open.piece_radius *= open.pitch.sin().lerp(1.0, PIECE_LEAN);
            let rods = if shape.dimensions() == 4 {
                Self::rows_of_rods(shape, depth, aspect)
            } else {
                Self::one_cube_of_rods(shape, aspect)
            };
            open = open.towards(rods, layout.uprightness(pose));
        }
        // The picture changes fastest as the cubes first part, so that is slowed.
        Self::closed(shape, is_whole).towards(open, pose.openness.powi(2))
    }

    /// From a search for cells that are far apart, and corners that are far from other edges. An
    /// eye exactly in the middle would put the cubes' centres in one place.
    fn closed(shape: Shape, is_whole: bool) -> Self {
        let block = CLOSED_BLOCK[shape.width() - 3];
        let nested = Self {
            yaw: -0.250,
            pitch: 0.239,
            spacing: Vec3::ONE,
            slide: Vec2::ZERO,
            aside: Vec2::new(-0.115, 0.073),
            perspective: Vec2::new(0.32, 0.095),
            tile: Vec2::new(block, 2.0 * block),
            piece_radius: 1.12 * block,
            lean: 1.0,
        };
        if is_whole {
            return nested;
        }
        Self {
            aside: Vec2::X * 3.2 / cell_pitch(shape),
            perspective: Vec2::new(0.0, 0.03),
            tile: 1.3 * nested.tile,
            piece_radius: 1.3 * nested.piece_radius,
            ..nested
        }
    }

    /// With no flat board over another. `depth_4d` and `depth` are shares of the two perspectives.
    fn shelves(shape: Shape, depth_4d: f32, depth: f32, aspect: f32) -> Self {
        let width_index = shape.width() - 3;
        let step = cell_pitch(shape);
        let along_w = perspective_for(1f32.lerp(NEAR_TO_FAR[width_index], depth_4d));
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
        let aside = clearing_step(half_span, GAPS.x, along_w, step);
        let rise = (2.0 * half_board / yaw.cos() + GAPS.y) / step;
        let half_row = half_span + if has_one_cube { 0.0 } else { aside };
        // Perspective divides the nearest and the farthest cube by these.
        let near = 1.0 - along_w;
        let far = 1.0 + along_w;
        let width = half_row * (near.recip() + far.recip());
        let height = 2.0 * (rise + half_span) / near;

        // Foreshortened by this much, the picture would have just the shape of the room.
        let fitting = width / aspect / height;
        let tallness = fitting.clamp(FLATTEST_TILE, TALLEST_TILE);
        let pitch = tallness.asin();
        // If even the tallest tiles leave height to spare, the boards move further apart.
        let spread = (fitting / TALLEST_TILE).clamp(1.0, 1.35);
        let stretch = rise * pitch.tan() * spread;
        // However tall the stack is, its top board should not loom over its bottom one.
        let in_depth = 0.014 * depth / (stretch * tallness).max(1.2);
        let half_tile = step / 2.0;
        let piece_height = (0.7 * tallness + 0.16).min(1.1 * tallness);
        let piece_radius = piece_height / tallness.lerp(1.0, PIECE_LEAN);
        Self {
            yaw,
            pitch,
            spacing: Vec3::new(1.0, stretch, 1.0),
            slide: Vec2::ZERO,
            aside: Vec2::X * aside,
            perspective: Vec2::new(along_w, in_depth),
            tile: Vec2::new(half_tile, 0.21 * step * pitch.tan().min(0.8)),
            piece_radius: half_tile * piece_radius.min(0.76),
            lean: PIECE_LEAN,
        }
    }

    /// As the game stands on a table. At this yaw each rod is seen between those in front of it.
    fn one_cube_of_rods(shape: Shape, aspect: f32) -> Self {
        let step = cell_pitch(shape);
        let rows_behind = shape.width() as f32 - 1.0;
        let apart = rows_behind.hypot(1.0);
        Self {
            yaw: -rows_behind.recip().atan(),
            pitch: (0.9 / aspect).clamp(0.5, 0.75),
            spacing: Vec3::new(apart, 1.0, apart),
            slide: Vec2::ZERO,
            aside: Vec2::ZERO,
            perspective: Vec2::new(0.0, 0.008),
            tile: step * Vec2::new(apart / 2.0, 0.42),
            piece_radius: step / 2.0,
            lean: 1.0,
        }
    }

    /// Each row of rods stands clear behind the last, and well to one side. Straight behind, all
    /// the lines that run from row to row would look like one.
    fn rows_of_rods(shape: Shape, depth: f32, aspect: f32) -> Self {
        const PITCH: f32 = 0.4;
        // In beads: from rod to rod, and how far each row is to the side of the last.
        const APART: f32 = 1.08;
        const SIDESTEP: f32 = 1.62;
        let step = cell_pitch(shape);
        let width = shape.width() as f32;
        let along_w = perspective_for(1f32.lerp(1.14, depth));
        let half_span = step * (width * APART + 0.9) / 2.0;
        let aside = clearing_step(half_span, 0.0, along_w, step);

        let picture_width = 2.0 * (aside + half_span + SIDESTEP);
        let least_row = width * PITCH.cos() + 1.0;
        let fitting_row = picture_width / aspect * (1.0 - along_w) / (width * step);
        let row = fitting_row.clamp(least_row, 1.6 * least_row);
        let receding = Vec2::new(SIDESTEP, row / PITCH.sin());
        Self {
            yaw: -receding.x.atan2(receding.y),
            pitch: PITCH,
            spacing: Vec3::new(APART, 1.0, receding.length()),
            slide: Vec2::ZERO,
            aside: Vec2::X * aside,
            perspective: Vec2::new(along_w, 0.0),
            tile: step * Vec2::new(APART / 2.0, 0.24),
            piece_radius: step / 2.0,
            lean: 1.0,
        }
    }

    /// Seen from above. The boards along one axis go in one row, since a second would bend lines.
    pub fn flat(shape: Shape, aspect: f32) -> Self {
        let step = cell_pitch(shape);
        // The shift that leaves a gap of so many cells between boards.
        let apart = |gap: f32| (2.0 + step + gap * step) / step;
        let (slide, aside) = match shape.dimensions() {
            4 => {
                // The gaps grow in whichever direction the room has space to spare.
                let row_gap = 0.4 / aspect.clamp(0.5, 1.0);
                let column_gap = 0.4 * aspect.clamp(1.0, 1.6).powi(2);
                (Vec2::Y * apart(row_gap), Vec2::X * apart(column_gap))
            }
            3 if aspect >= 1.0 => (Vec2::X * apart(0.4), Vec2::ZERO),
            3 => (Vec2::Y * apart(0.4), Vec2::ZERO),
            _ => (Vec2::ZERO, Vec2::ZERO),
        };
        Self {
            yaw: 0.0,
            pitch: FRAC_PI_2,
            spacing: Vec3::ONE,
            slide,
            aside,
            perspective: Vec2::ZERO,
            tile: step * Vec2::new(0.5, 0.2),
            piece_radius: 0.35 * step,
            lean: PIECE_LEAN,
        }
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        Self {
            yaw: self.yaw.lerp(target.yaw, share),
            pitch: self.pitch.lerp(target.pitch, share),
            spacing: self.spacing.lerp(target.spacing, share),
            slide: self.slide.lerp(target.slide, share),
            aside: self.aside.lerp(target.aside, share),
            perspective: self.perspective.lerp(target.perspective, share),
            tile: self.tile.lerp(target.tile, share),
            piece_radius: self.piece_radius.lerp(target.piece_radius, share),
            lean: self.lean.lerp(target.lean, share),
        }
    }

    /// The eye never comes level with the tiles, nor passes over the top.
    pub fn tilted(mut self, tilt: f32) -> Self {
        let room = if tilt < 0.0 {
            self.pitch
        } else {
            FRAC_PI_2 - self.pitch
        };
        self.pitch += tilt * (room / 0.7).min(1.0);
        self
    }
}

/// The perspective along w that makes the nearest cube this many times the size of the farthest.
fn perspective_for(near_to_far: f32) -> f32 {
    (near_to_far - 1.0) / (near_to_far + 1.0)
}

/// The step aside that leaves a gap between the two farthest cubes, which are the closest together.
fn clearing_step(half_span: f32, gap: f32, along_w: f32, step: f32) -> f32 {
    (half_span * (2.0 * (1.0 + along_w) - along_w * step) + gap) / step
}
