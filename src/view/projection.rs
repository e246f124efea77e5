//! From cells to the screen, in any view or between two.
//!
//! Unfolding does two things to an axis: it stops counting inside the lens, and it shifts whole
//! slices across the picture instead. So one formula covers all three views.

use glam::{FloatExt, Mat2, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{
    Lens, Optics, Pose, Preset, Projected, ease, lattice_point,
    spacing::{Bounds, closest_pair},
    staging::{Staging, cell_pitch, cube_shift, flat_shifts},
};
use crate::rules::{Cell, Shape};

/// A piece's radius among beads, on the picture plane, by width. Then the same in an open view,
/// where there is more room.
const LOOSE_PIECE: [[f32; 2]; 3] = [[0.11, 0.34], [0.07, 0.27], [0.05, 0.22]];

/// Everything that decides where the cells fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub shape: Shape,
    /// Whether x and y change places before anything else.
    pub is_mirrored: bool,
    /// The pose in the whole view, and the one that the cubes share.
    pub poses: [Pose; 2],
    /// 0 is the whole view, 1 the cubes and 2 the flat boards.
    pub unfolding: f32,
    /// 1 fits the viewport.
    pub zoom: f32,
    /// As a share of the viewport.
    pub pan: Vec2,
    pub optics: Optics,
    /// The room for a label, in points, or 0 for no labels.
    pub label_height: f32,
}

/// The board's axes that now play each part, as signed unit vectors. One that the board lacks is
/// zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Roles {
    /// These two span a flat board: to the right on the screen, and towards the viewer.
    pub right: Vec4,
    pub front: Vec4,
    /// From board to board in a cube, and from cube to cube.
    pub up: Vec4,
    pub across: Vec4,
}

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub shape: Shape,
    pub lens: Lens,
    /// How much of each axis still counts inside the lens.
    pub kept: Vec4,
    /// How far a step along z and along w shifts a slice across the picture plane.
    pub shifts: Mat2,
    /// How much of each of the three views is in the picture. They sum to 1.
    pub blend: Vec3,
    pub roles: Roles,
    /// 1 where cells are tiles. In mid-turn those would smear, so at 0 they have shrunk to beads.
    pub tiling: f32,
    /// The viewport's size in points.
    pub viewport: Vec2,
    /// Where the picture plane's origin falls, in points from the viewport's top left.
    pub origin: Vec2,
    /// Points for each unit of the picture plane.
    pub scale: f32,
    /// A piece's radius in points, before perspective.
    pub piece_radius: f32,
    pub label_height: f32,
}

impl Projection {
    pub fn new(framing: &Framing, viewport: Vec2) -> Self {
        let Framing {
            shape,
            poses: [whole, cube],
            optics,
            label_height,
            ..
        } = *framing;
        let viewport = viewport.max(Vec2::ONE);
        // Labels stand to the left, to the right, and in two rows below.
        let (before, after) = (
            Vec2::new(1.9, 0.3) * label_height,
            Vec2::new(1.6, 2.4) * label_height,
        );
        let room = (viewport * 0.985 - before - after).max(viewport * 0.5);
        let (to_cubes, to_flat) = (
            framing.unfolding.clamp(0.0, 1.0),
            (framing.unfolding - 1.0).clamp(0.0, 1.0),
        );
        let pose = whole
            .towards(cube, to_cubes)
            .towards(Preset::Default.pose(), to_flat);
        let [in_whole, in_cubes] = [(true, whole), (false, cube)]
            .map(|(is_whole, it)| Staging::new(shape, is_whole, it, optics, room.x / room.y));
        let mut projection = Self {
            shape,
            lens: in_whole
                .towards(in_cubes, to_cubes)
                .towards(Staging::FROM_ABOVE, to_flat)
                .lens(pose),
            kept: Vec4::new(1.0, 1.0, 1.0 - to_flat, 1.0 - to_cubes),
            shifts: Mat2::ZERO,
            blend: Vec3::new(1.0 - to_cubes, to_cubes - to_flat, to_flat),
            roles: Roles::default(),
            tiling: 0.0,
            viewport,
            origin: Vec2::ZERO,
            scale: 1.0,
            piece_radius: 0.0,
            label_height,
        };
        projection.cast_roles(pose);
        if framing.is_mirrored {
            projection.exchange_x_and_y();
        }

        let [closed, open] = LOOSE_PIECE[shape.width() - 3];
        let loose = closed.lerp(open, pose.openness.powi(2).max(0.2 * to_cubes));
        let beads = 2.0 * loose * (1.0 - projection.tiling);
        let cube_width = projection.bounds(Vec4::new(1.0, 1.0, 1.0, 0.0)).size().x + beads;
        let [by_z, by_w] = flat_shifts(shape, room);
        projection.shifts = Mat2::from_cols(
            by_z * to_flat,
            (cube_shift(shape, cube_width) * to_cubes).lerp(by_w, to_flat),
        );
        let bounds = projection.bounds(Vec4::ONE);
        projection.scale = (room / (bounds.size() + 1.5 * beads)).min_element() * framing.zoom;
        let middle = viewport * (0.5 + framing.pan)
            + (before - after).min(viewport * 0.1).max(viewport * -0.1) / 2.0;
        projection.origin = middle - flip(bounds.centre()) * projection.scale;

        let tile = projection.tile_at(Vec4::ZERO);
        let half_width = tile.x_axis.length().max(tile.y_axis.length()).max(1e-6);
        let half_height = tile.determinant().abs() / half_width;
        // A piece stands up, so on a very foreshortened tile it may be a little taller than the
        // tile looks.
        let on_tile =
            (0.7 * half_height + 0.16 * half_width * (1.0 - to_flat)).min(1.2 * half_height);
        projection.piece_radius =
            (loose * projection.scale).lerp(on_tile, projection.tiling) * optics.piece_size;
        projection
    }

    /// The same sums as `to_screen` in `shaders/projection.wgsl`. `position` is in points from the
    /// top left.
    pub fn to_screen(&self, point: Vec4) -> Projected {
        let projected = self.on_plane(point);
        Projected {
            position: self.origin + flip(projected.position) * self.scale,
            ..projected
        }
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.to_screen(lattice_point(self.shape, cell)).position
    }

    /// Takes a tile's own coordinates, from -1 to 1, to points from its centre. Full-sized tiles
    /// touch.
    pub fn tile_at(&self, point: Vec4) -> Mat2 {
        let half = |axis: Vec4| {
            let [from, to] = [-0.5, 0.5].map(|way| {
                self.to_screen(point + axis * way * cell_pitch(self.shape))
                    .position
            });
            (to - from) / 2.0
        };
        Mat2::from_cols(half(self.roles.right), half(self.roles.front))
    }

    /// Which way an axis runs on the screen. Its length is 1, or less if it points at the eye.
    pub fn axis_on_screen(&self, axis: Vec4) -> Vec2 {
        let across = self.on_plane(axis).position - self.on_plane(-axis).position;
        flip(across / 2.0).clamp_length_max(1.0)
    }

    /// The candidate whose tile `pointer` is on, or else whose bead is nearest and within reach.
    pub fn pick(&self, pointer: Vec2, candidates: impl Iterator<Item = Cell>) -> Option<Cell> {
        let distance = |cell: Cell| match pointer - self.centre(cell) {
            away if self.tiling < 0.5 => away.length() / (1.5 * self.piece_radius).max(12.0),
            away => {
                (self.tile_at(lattice_point(self.shape, cell)).inverse() * away)
                    .abs()
                    .max_element()
                    / 1.06
            }
        };
        let distances = candidates.map(|cell| (cell, distance(cell)));
        distances
            .filter(|&(_, distance)| distance <= 1.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(cell, _)| cell)
    }

    /// The distance in points between the closest two cells.
    pub fn closest_cells(&self) -> f32 {
        closest_pair(
            &mut self
                .shape
                .cells()
                .map(|cell| self.centre(cell))
                .collect::<Vec<Vec2>>(),
        )
    }

    /// Tiles lie in whichever of the board's planes is nearest the floor.
    fn cast_roles(&mut self, pose: Pose) {
        let turn: Mat4 = pose.turn.matrix();
        let on_floor = |&[a, b, ..]: &[usize; 4]| turn.col(a).xz().perp_dot(turn.col(b).xz()).abs();
        let planes = [
            [0, 1, 2, 3],
            [0, 2, 1, 3],
            [1, 2, 0, 3],
            [0, 3, 1, 2],
            [1, 3, 0, 2],
            [2, 3, 0, 1],
        ];
        let mut axes = planes
            .into_iter()
            .max_by(|a, b| on_floor(a).total_cmp(&on_floor(b)))
            .unwrap_or(planes[0]);
        let facing = (self
            .lens
            .rigid
            .col(axes[0])
            .xy()
            .perp_dot(self.lens.rigid.col(axes[1]).xy()))
        .abs();
        let between = |from: f32, to: f32, value: f32| ease((value - from) / (to - from));
        self.tiling = between(0.975, 0.9995, on_floor(&axes))
            * between(0.1, 0.3, facing)
            * between(0.65, 0.97, pose.openness);

        let seen = |axis: usize| self.lens.rigid.col(axis);
        if seen(axes[0]).x.abs() < seen(axes[1]).x.abs() {
            axes.swap(0, 1);
        }
        if turn.col(axes[2]).y.abs() < turn.col(axes[3]).y.abs() {
            axes.swap(2, 3);
        }
        let [right, front, up, across] = axes;
        let unit = |axis: usize, way: f32| {
            Vec4::AXES[axis] * way.signum() * f32::from(axis < self.shape.dimensions())
        };
        self.roles = Roles {
            right: unit(right, seen(right).x),
            front: unit(front, -seen(front).y),
            up: unit(up, turn.col(up).y * (pose.orbit.y + 0.5).cos()),
            across: unit(across, turn.col(across).w),
        };
    }

    fn exchange_x_and_y(&mut self) {
        for matrix in [&mut self.lens.matrix, &mut self.lens.rigid] {
            std::mem::swap(&mut matrix.x_axis, &mut matrix.y_axis);
        }
        let Roles {
            right,
            front,
            up,
            across,
        } = &mut self.roles;
        [right, front, up, across]
            .into_iter()
            .for_each(|axis| *axis = axis.yxzw());
    }

    /// Around the corners of the tiles, with each axis scaled by `extent`.
    fn bounds(&self, extent: Vec4) -> Bounds {
        let Roles {
            right,
            front,
            up,
            across,
        } = self.roles;
        let edge = 1.0 + self.tiling * cell_pitch(self.shape) / 2.0;
        let corner = |bits: u32| {
            let signs =
                Vec4::from_array([0, 1, 2, 3].map(|bit| (bits >> bit & 1) as f32 * 2.0 - 1.0));
            Mat4::from_cols(right * edge, front * edge, up, across) * signs * extent
        };
        Bounds::around((0..16).map(|bits| self.on_plane(corner(bits)).position))
    }

    fn on_plane(&self, point: Vec4) -> Projected {
        let projected = self.lens.project(point * self.kept);
        Projected {
            position: projected.position + self.shifts * point.zw(),
            ..projected
        }
    }
}

fn flip(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}
