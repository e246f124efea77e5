//! From cells to the screen, in any view or between two.
//!
//! A cell's place on the picture plane is `lens(point · kept) + shifts · (z, w)`. The lens turns
//! and stretches the board, and applies perspective along w and then along z. To unfold an axis is
//! to take its part of `kept` from 1 to 0, so that it stops counting inside the lens, while its
//! shift grows, so that it moves whole slices across the picture instead. The picture is then
//! scaled to fit the viewport.
//!
//! The obvious way is a layout for each view, with cells that fly from one to the next. That needs
//! three kinds of drawing and of picking, and a new scene on every frame of the flight. With one
//! formula, the shader gets a few numbers a frame, and a click in mid-flight finds the right cell.

use glam::{FloatExt, Mat2, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{
    Lens, Optics, Pose, Preset, Projected, ease, lattice_point,
    pose::tesseract_corner,
    spacing::{Bounds, closest_pair},
    staging::{Staging, cell_pitch, cube_shift, flat_shifts},
};
use crate::rules::{Cell, Shape};

/// A piece's radius among beads, on the picture plane, by width. An open view has more room.
const CLOSED_PIECE_RADIUS: [f32; 3] = [0.11, 0.07, 0.05];
const OPEN_PIECE_RADIUS: [f32; 3] = [0.34, 0.27, 0.22];

/// The room for labels, in label heights. They stand to the left, to the right, and in two rows
/// below.
const TOP_LEFT_MARGIN: Vec2 = Vec2::new(1.9, 0.3);
const BOTTOM_RIGHT_MARGIN: Vec2 = Vec2::new(1.6, 2.4);

/// Each of the board's six planes: its two axes, then the other two.
const PLANES: [[usize; 4]; 6] = [
    [0, 1, 2, 3],
    [0, 2, 1, 3],
    [1, 2, 0, 3],
    [0, 3, 1, 2],
    [1, 3, 0, 2],
    [2, 3, 0, 1],
];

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
        let top_left = TOP_LEFT_MARGIN * label_height;
        let bottom_right = BOTTOM_RIGHT_MARGIN * label_height;
        let room = (viewport * 0.985 - top_left - bottom_right).max(viewport * 0.5);

        // 1. Blend the three views' poses and lenses.
        let to_cubes = framing.unfolding.clamp(0.0, 1.0);
        let to_flat = (framing.unfolding - 1.0).clamp(0.0, 1.0);
        let pose = whole
            .towards(cube, to_cubes)
            .towards(Preset::Default.pose(), to_flat);
        let aspect = room.x / room.y;
        let staging = Staging::new(shape, true, whole, optics, aspect)
            .towards(Staging::new(shape, false, cube, optics, aspect), to_cubes)
            .towards(Staging::FROM_ABOVE, to_flat);
        let mut projection = Self {
            shape,
            lens: staging.lens(pose),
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

        // 2. Choose the plane that the tiles lie in.
        projection.assign_roles(pose);
        if framing.is_mirrored {
            projection.exchange_x_and_y();
        }

        // 3. Shift the slices apart. Beads stick out beyond the cells, and need room too.
        let width_index = shape.width() - 3;
        let roominess = pose.openness.powi(2).max(0.2 * to_cubes);
        let loose_radius =
            CLOSED_PIECE_RADIUS[width_index].lerp(OPEN_PIECE_RADIUS[width_index], roominess);
        let overhang = 2.0 * loose_radius * (1.0 - projection.tiling);
        let one_cube = projection.bounds(Vec4::new(1.0, 1.0, 1.0, 0.0));
        let between_cubes = cube_shift(shape, one_cube.size().x + overhang) * to_cubes;
        let [by_z, by_w] = flat_shifts(shape, room);
        projection.shifts = Mat2::from_cols(by_z * to_flat, between_cubes.lerp(by_w, to_flat));

        // 4. Fit the picture to the room.
        let bounds = projection.bounds(Vec4::ONE);
        projection.scale = (room / (bounds.size() + 1.5 * overhang)).min_element() * framing.zoom;
        let off_centre = (top_left - bottom_right).clamp(viewport * -0.1, viewport * 0.1) / 2.0;
        let middle = viewport * (0.5 + framing.pan) + off_centre;
        projection.origin = middle - flip(bounds.centre()) * projection.scale;

        // 5. Size the pieces.
        let among_beads = loose_radius * projection.scale;
        let radius = among_beads.lerp(projection.radius_on_tile(), projection.tiling);
        projection.piece_radius = radius * optics.piece_size;
        projection
    }

    /// A piece stands up, so on a very foreshortened tile it may be a little taller than the tile
    /// looks.
    fn radius_on_tile(&self) -> f32 {
        let tile = self.tile_at(Vec4::ZERO);
        let half_width = tile.x_axis.length().max(tile.y_axis.length()).max(1e-6);
        let half_height = tile.determinant().abs() / half_width;
        let tilt = 1.0 - self.blend.z;
        (0.7 * half_height + 0.16 * half_width * tilt).min(1.2 * half_height)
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
            let half_step = axis * 0.5 * cell_pitch(self.shape);
            let from = self.to_screen(point - half_step).position;
            let to = self.to_screen(point + half_step).position;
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
        candidates
            .map(|cell| (cell, self.share_of_reach(pointer, cell)))
            .filter(|&(_, share)| share <= 1.0)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(cell, _)| cell)
    }

    /// How far `pointer` is from a cell: 0 at its centre, and 1 where a click only just counts.
    fn share_of_reach(&self, pointer: Vec2, cell: Cell) -> f32 {
        let away = pointer - self.centre(cell);
        if self.tiling < 0.5 {
            let reach = (1.5 * self.piece_radius).max(12.0);
            return away.length() / reach;
        }
        let on_tile = self.tile_at(lattice_point(self.shape, cell)).inverse() * away;
        on_tile.abs().max_element() / 1.06
    }

    /// The distance in points between the closest two cells.
    pub fn closest_cells(&self) -> f32 {
        let mut centres: Vec<Vec2> = self.shape.cells().map(|cell| self.centre(cell)).collect();
        closest_pair(&mut centres)
    }

    /// Tiles lie in whichever of the board's planes is nearest the floor.
    fn assign_roles(&mut self, pose: Pose) {
        let turn = pose.turn.matrix();
        let seen = self.lens.rigid;
        // The area of a plane's shadow on the floor: 1 if it lies flat.
        let on_floor = |&[a, b, ..]: &[usize; 4]| turn.col(a).xz().perp_dot(turn.col(b).xz()).abs();
        let plane = PLANES
            .into_iter()
            .max_by(|a, b| on_floor(a).total_cmp(&on_floor(b)))
            .unwrap_or(PLANES[0]);
        let [mut right, mut front, mut up, mut across] = plane;

        // Tiles show only if they lie flat, are not seen edge on, and do not overlap.
        let on_screen = seen.col(right).xy().perp_dot(seen.col(front).xy()).abs();
        self.tiling = ramp(0.975, 0.9995, on_floor(&plane))
            * ramp(0.1, 0.3, on_screen)
            * ramp(0.65, 0.97, pose.openness);

        if seen.col(right).x.abs() < seen.col(front).x.abs() {
            std::mem::swap(&mut right, &mut front);
        }
        if turn.col(up).y.abs() < turn.col(across).y.abs() {
            std::mem::swap(&mut up, &mut across);
        }
        let signed = |axis: usize, way: f32| {
            if axis < self.shape.dimensions() {
                Vec4::AXES[axis] * way.signum()
            } else {
                Vec4::ZERO
            }
        };
        // Negative once an orbit has gone over the top, and the board is seen upside down.
        let uprightness = (pose.orbit.y + 0.5).cos();
        self.roles = Roles {
            right: signed(right, seen.col(right).x),
            front: signed(front, -seen.col(front).y),
            up: signed(up, turn.col(up).y * uprightness),
            across: signed(across, turn.col(across).w),
        };
    }

    fn exchange_x_and_y(&mut self) {
        for matrix in [&mut self.lens.matrix, &mut self.lens.rigid] {
            std::mem::swap(&mut matrix.x_axis, &mut matrix.y_axis);
        }
        self.roles = Roles {
            right: self.roles.right.yxzw(),
            front: self.roles.front.yxzw(),
            up: self.roles.up.yxzw(),
            across: self.roles.across.yxzw(),
        };
    }

    /// Around the corners of the tiles, with each axis scaled by `extent`.
    fn bounds(&self, extent: Vec4) -> Bounds {
        let roles = self.roles;
        let edge = 1.0 + self.tiling * cell_pitch(self.shape) / 2.0;
        let axes = Mat4::from_cols(
            roles.right * edge,
            roles.front * edge,
            roles.up,
            roles.across,
        );
        let corners = (0..16).map(|index| axes * tesseract_corner(index) * extent);
        Bounds::around(corners.map(|corner| self.on_plane(corner).position))
    }

    fn on_plane(&self, point: Vec4) -> Projected {
        let projected = self.lens.project(point * self.kept);
        Projected {
            position: projected.position + self.shifts * point.zw(),
            ..projected
        }
    }
}

/// Rises smoothly from 0 to 1 as `value` goes from `from` to `to`.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ease((value - from) / (to - from))
}

/// The picture plane has y upwards, and the screen has it downwards.
fn flip(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}
