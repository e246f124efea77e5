//! From cells to the screen, in any view or between two.
//!
//! Every view is the same sum with other numbers: one matrix, then perspective along w and in
//! depth, then a fit to the viewport. Flat boards are only the board seen from above, with no
//! perspective and its slices slid apart.
//!
//! The obvious way is a layout for each view, with cells that fly from one to the next. That needs
//! three kinds of drawing and of picking, and a new scene on every frame of the flight. With one
//! formula, the shader gets a few numbers a frame, and a click in mid-flight finds the right cell.

use glam::{FloatExt, Mat2, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{
    Layout, Lens, Optics, Pose, Projected, ease, lattice_point,
    pose::{board_axes, tesseract_corner},
    spacing::{Bounds, closest_pair},
    staging::Staging,
};
use crate::rules::{Cell, Shape};

/// The room for labels, in label heights. They stand to the left, to the right, and in two rows
/// below.
const TOP_LEFT_MARGIN: Vec2 = Vec2::new(1.9, 0.2);
const BOTTOM_RIGHT_MARGIN: Vec2 = Vec2::new(1.6, 1.9);
/// How far a rod stands above its last cell, in piece radii.
pub(super) const ROD_TIP: f32 = 1.25;

/// Everything that decides where the cells fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub shape: Shape,
    pub layout: Layout,
    pub pose: Pose,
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
    pub layout: Layout,
    pub lens: Lens,
    /// How much of the open, the closed and the flat picture there is. They sum to 1.
    pub blend: Vec3,
    /// 1 in the whole view, and 0 once the cubes have come apart.
    pub wholeness: f32,
    /// 1 where the cells are places on rods, and 0 where they are tiles.
    pub on_rods: f32,
    pub roles: Roles,
    /// For each of the board's axes, 1 if it runs from cube to cube. In mid-turn none does.
    pub slicing: Vec4,
    /// 1 where the tiles make up flat boards, which can be labelled.
    pub tidiness: f32,
    /// The viewport's size in points.
    pub viewport: Vec2,
    /// Where the picture plane's origin falls, in points from the viewport's top left.
    pub origin: Vec2,
    /// Points for each unit of the picture plane.
    pub scale: f32,
    /// A piece's radius in points, before perspective.
    pub piece_radius: f32,
    /// From a piece's own outline to the screen, where it leans back on its tile.
    pub piece_plane: Mat2,
    /// How far up the screen a piece is from its tile's centre, in its radii.
    pub standing: f32,
    /// In the eye's 3D space: of two cells, the one further this way is in front.
    pub forwards: Vec3,
    pub label_height: f32,
}

impl Projection {
    pub fn new(framing: &Framing, viewport: Vec2) -> Self {
        let Framing {
            shape,
            layout,
            optics,
            label_height,
            ..
        } = *framing;
        let viewport = viewport.max(Vec2::ONE);
        // In a small view, the labels' margins would take the room of the board.
        let label_height = label_height.min((viewport.min_element() / 12.0).round().max(12.0));
        let top_left = TOP_LEFT_MARGIN * label_height;
        let bottom_right = BOTTOM_RIGHT_MARGIN * label_height;
        let room = (viewport * 0.985 - top_left - bottom_right).max(viewport * 0.5);

        let pose = framing.pose.folded();
        let turn = pose.turn.matrix() * layout.matrix();
        let to_cubes = framing.unfolding.clamp(0.0, 1.0);
        let to_flat = (framing.unfolding - 1.0).clamp(0.0, 1.0);
        let aspect = room.x / room.y;
        let staging = Staging::solid(shape, layout, true, pose, aspect)
            .towards(Staging::solid(shape, layout, false, pose, aspect), to_cubes)
            .tilted(pose.tilt)
            .towards(Staging::flat(shape, aspect), to_flat);
        let closedness = (1.0 - pose.openness.powi(2)) * (1.0 - to_flat);
        let lens = Lens::new(staging, turn, 1.0 - closedness, optics);

        let (sine, cosine) = staging.pitch.sin_cos();
        let squash = sine.lerp(1.0, staging.lean);
        let piece_radius = staging.piece_radius * lens.size;
        // A piece that is taller than its tile looks is raised, so that its foot stays on it.
        let half_height = if layout == Layout::Rods {
            1.0
        } else {
            0.9 * squash
        };
        let overhang = half_height - 0.72 * sine * staging.tile.x / staging.piece_radius;
        let lies_on_tile = (2.0 - 2.0 * staging.lean).min(1.0);
        // Of two level tiles the higher is in front, and at one height the nearer.
        let among_tiles = Vec3::new(0.0, cosine, sine) + 0.25 * Vec3::new(0.0, -sine, cosine);
        let levelness = turn.row(1).abs().max_element();
        let squareness = levelness.min(turn.row(3).abs().max_element());
        let mut projection = Self {
            shape,
            layout,
            lens,
            blend: Vec3::new(1.0 - closedness - to_flat, closedness, to_flat),
            wholeness: 1.0 - to_cubes,
            on_rods: layout.uprightness(pose) * (1.0 - to_flat),
            roles: Roles::after(turn, shape),
            slicing: turn.row(3).abs().map(|share| ramp(0.8, 1.0, share)),
            tidiness: ramp(0.985, 0.9995, squareness) * ramp(0.6, 0.95, 1.0 - closedness),
            viewport,
            origin: Vec2::ZERO,
            scale: 1.0,
            piece_radius: 0.0,
            piece_plane: Mat2::from_diagonal(Vec2::new(1.0, squash))
                * Mat2::from_angle(-0.55 * staging.yaw * lies_on_tile),
            standing: overhang.max(0.14 * cosine) * lies_on_tile,
            forwards: Vec3::Z.lerp(among_tiles, lies_on_tile),
            label_height,
        };

        let bounds = projection.bounds(piece_radius);
        projection.scale = (room / bounds.size()).min_element() * framing.zoom;
        let off_centre = (top_left - bottom_right).clamp(viewport * -0.1, viewport * 0.1) / 2.0;
        let middle = viewport * (0.5 + framing.pan) + off_centre;
        projection.origin = middle - flip(bounds.centre()) * projection.scale;
        projection.piece_radius = piece_radius * projection.scale * optics.piece_size;
        projection
    }

    /// For a point of the board. `position` is in points from the top left.
    pub fn to_screen(&self, point: Vec4) -> Projected {
        self.seen_on_screen(self.lens.matrix * point)
    }

    /// The same, for a point in the eye's space.
    pub fn seen_on_screen(&self, seen: Vec4) -> Projected {
        let projected = self.lens.project(seen);
        Projected {
            position: self.origin + flip(projected.position) * self.scale,
            ..projected
        }
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.to_screen(lattice_point(self.shape, cell)).position
    }

    /// Takes a tile's own coordinates, from -1 to 1, to points from its centre. In a clean view,
    /// tiles of this size touch.
    pub fn tile_at(&self, point: Vec4) -> Mat2 {
        let seen = self.lens.matrix * point;
        let half = |axis: Vec4| {
            let from = self.seen_on_screen(seen - axis).position;
            let to = self.seen_on_screen(seen + axis).position;
            (to - from) / 2.0
        };
        Mat2::from_cols(half(self.lens.tile[0]), half(self.lens.tile[1]))
    }

    /// Of two things that overlap, the one with the greater value is in front.
    pub fn nearness(&self, point: Vec4) -> f32 {
        let in_3d = self.lens.project(self.lens.matrix * point).in_3d;
        in_3d.dot(self.forwards)
    }

    /// Which way an axis runs on the screen. Its length is 1, or less if it points at the eye.
    pub fn axis_on_screen(&self, axis: Vec4) -> Vec2 {
        flip((self.lens.matrix * axis).xy()).clamp_length_max(1.0)
    }

    /// The distance in points between the closest two cells.
    pub fn closest_cells(&self) -> f32 {
        let mut centres: Vec<Vec2> = self.shape.cells().map(|cell| self.centre(cell)).collect();
        closest_pair(&mut centres)
    }

    /// On the picture plane, round everything at the board's corners.
    fn bounds(&self, piece_radius: f32) -> Bounds {
        let [right, front, thickness] = self.lens.tile;
        let [open, closed, _] = self.blend.to_array();
        let on_rods = self.on_rods;
        let radius = Vec4::Y * piece_radius;
        let piece_top = radius * (1.0 + self.standing).lerp(ROD_TIP + 0.2, on_rods);
        let mut points = Vec::new();
        for index in 0..16 {
            let corner = tesseract_corner(index) * board_axes(self.shape);
            let seen = self.lens.matrix * corner;
            points.push(seen + piece_top);
            if self.layout.has_glass(self.shape) {
                points.push(seen + self.lens.margin * corner * open);
            }
            // Only the lowest bead on a rod has a base under it.
            let top = seen + thickness * closed / 2.0 - radius * on_rods;
            let size = if corner.z > 0.0 { 1.0 - on_rods } else { 1.0 };
            for side in [right + front, right - front, front - right, -right - front] {
                points.extend([top + side * size, top + side * size - thickness]);
            }
        }
        Bounds::around(points.iter().map(|&seen| self.lens.project(seen).position))
    }
}

impl Roles {
    /// Each part goes to the axis that is nearest to it, and is not yet taken.
    fn after(turn: Mat4, shape: Shape) -> Self {
        let mut is_free = Vec4::ONE;
        let mut take = |part: usize| {
            let shares = turn.row(part);
            let axis = ((shares.abs() + 1.0) * is_free).max_position();
            is_free[axis] = 0.0;
            Vec4::AXES[axis] * shares[axis].signum() * board_axes(shape)
        };
        Self {
            across: take(3),
            up: take(1),
            right: take(0),
            front: take(2),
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
