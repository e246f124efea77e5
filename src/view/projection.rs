//! From cells to the screen, in any view or between two.
//!
//! Unfolding does two things to an axis: it stops counting inside the lens, and it shifts whole slices across the
//! picture instead. So one formula covers all three views, and every cube is seen from the same angle.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use super::{
    Lens, Pose, Preset, Projected,
    insight::AXIS_NAMES,
    lattice_point,
    layout::Shifts,
    spacing::{Bounds, closest_pair},
};
use crate::rules::{Cell, Shape};

/// Everything that decides where the cells fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub shape: Shape,
    /// The pose in the whole view, and the one that the cubes share.
    pub poses: [Pose; 2],
    /// 0 is the whole view, 1 the cubes and 2 the flat boards.
    pub unfolding: f32,
    /// 1 fits the viewport.
    pub zoom: f32,
    /// As a share of the viewport.
    pub pan: Vec2,
    pub piece_size: f32,
    /// The room for a slice's label, in points, or 0 for no labels.
    pub label_height: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub shape: Shape,
    pub lens: Lens,
    /// How much of each axis still counts inside the lens.
    pub kept: Vec4,
    pub shifts: Shifts,
    /// How much of each of the three views is in the picture. They sum to 1.
    pub blend: Vec3,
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

/// A slice's name, and the middle of the space kept for it.
#[derive(Clone, Debug)]
pub struct SliceLabel {
    pub text: String,
    pub centre: Vec2,
    /// The colour layer that it names, if any.
    pub layer: Option<usize>,
    pub opacity: f32,
    /// Turned to read upwards, beside a row.
    pub upright: bool,
}

impl Projection {
    pub fn new(framing: &Framing, viewport: Vec2) -> Self {
        let Framing { shape, poses: [whole, cube], .. } = *framing;
        let viewport = viewport.max(Vec2::ONE);
        let to_cubes = framing.unfolding.clamp(0.0, 1.0);
        let to_flat = (framing.unfolding - 1.0).clamp(0.0, 1.0);
        let blend = Vec3::new(1.0 - to_cubes, to_cubes - to_flat, to_flat);
        let cell_pitch = 2.0 / (shape.width() - 1) as f32;

        let in_cube = Vec4::new(1.0, 1.0, 1.0, 0.0);
        let cube_lens = cube.lens();
        let cube_size = Bounds::around(corners(shape).map(|p| cube_lens.project(p * in_cube).position)).size();
        let board_pitch =
            (2.0 + cell_pitch) * if shape.dimensions() == 4 { Vec2::splat(1.11) } else { Vec2::new(1.12, 1.22) };
        let shifts = Shifts::default()
            .towards(Shifts::cubes(shape, cube_size * Vec2::new(1.12, 1.3), viewport), to_cubes)
            .towards(Shifts::boards(shape, board_pitch, viewport), to_flat);
        let mut projection = Self {
            shape,
            lens: whole.towards(cube, to_cubes).towards(Pose::FACE_ON, to_flat).lens(),
            kept: Vec4::new(1.0, 1.0, 1.0 - to_flat, 1.0 - to_cubes),
            shifts,
            blend,
            viewport,
            origin: Vec2::ZERO,
            scale: 1.0,
            piece_radius: 0.0,
            label_height: framing.label_height,
        };

        // Pieces keep their size as the board turns, so it comes from the opening views and not from this one.
        let [in_whole, in_cubes] = Preset::typical_spacing(shape);
        let radius = blend.dot(Vec3::new(0.44 * in_whole, 0.48 * in_cubes, 0.31 * cell_pitch));
        let overhang = (1.7 * radius).lerp(0.55 * cell_pitch, to_flat);
        let bounds = Bounds::around(shape.cells().map(|cell| projection.on_plane(lattice_point(shape, cell)).position));
        let label = if shape.dimensions() > 2 { framing.label_height * to_cubes } else { 0.0 };
        let room = (viewport * 0.98 - 2.0 * label).max(viewport * 0.5);
        projection.scale = (room / (bounds.size() + 2.0 * overhang)).min_element() * framing.zoom;
        projection.origin = viewport * (0.5 + framing.pan) - flip(bounds.centre()) * projection.scale;
        projection.piece_radius = radius * projection.scale * framing.piece_size;
        projection
    }

    /// The same sums as `to_screen` in `shaders/projection.wgsl`. `position` is in points from the top left.
    pub fn to_screen(&self, point: Vec4) -> Projected {
        let projected = self.on_plane(point);
        Projected { position: self.origin + flip(projected.position) * self.scale, ..projected }
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.to_screen(lattice_point(self.shape, cell)).position
    }

    /// Which way an axis runs on the screen. Its length is about 1 when it is seen side on.
    pub fn axis_on_screen(&self, axis: Vec4) -> Vec2 {
        let across = self.on_plane(axis).position - self.on_plane(-axis).position;
        flip(across / 2.0).clamp_length_max(1.0)
    }

    /// The candidate whose centre is nearest to `pointer`, if it is within reach.
    pub fn pick(&self, pointer: Vec2, candidates: impl Iterator<Item = Cell>) -> Option<Cell> {
        let tile_reach = self.scale * std::f32::consts::SQRT_2 / (self.shape.width() - 1) as f32;
        let reach = (1.5 * self.piece_radius).max(12.0).lerp(tile_reach, self.blend.z);
        let distances = candidates.map(|cell| (cell, self.centre(cell).distance(pointer)));
        distances.filter(|&(_, distance)| distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// The distance in points between the closest two cells.
    pub fn closest_cells(&self) -> f32 {
        closest_pair(&mut self.shape.cells().map(|cell| self.centre(cell)).collect::<Vec<Vec2>>())
    }

    pub fn slice_labels(&self) -> Vec<SliceLabel> {
        let (shape, width) = (self.shape, self.shape.width());
        let margin =
            (1.3 * self.piece_radius).lerp(self.scale / (width - 1) as f32, self.blend.z) + self.label_height * 0.65;
        let label = |axis: usize, layer: usize, upright: bool, opacity: f32| {
            let cells = shape.cells().filter(|&cell| shape.coords(cell)[axis] == layer);
            let bounds = Bounds::around(cells.map(|cell| self.centre(cell)));
            let centre = if upright {
                Vec2::new(bounds.min.x - margin, bounds.centre().y)
            } else {
                Vec2::new(bounds.centre().x, bounds.max.y + margin)
            };
            let text = format!("{} = {}", AXIS_NAMES[axis], layer + 1);
            SliceLabel { text, centre, layer: (!upright).then_some(layer), opacity: opacity.powi(4), upright }
        };
        let layers = 0..width;
        let labels: Vec<SliceLabel> = match shape.dimensions() {
            4 => {
                layers.flat_map(|i| [label(3, i, false, 1.0 - self.blend.x), label(2, i, true, self.blend.z)]).collect()
            }
            3 => layers.map(|i| label(2, i, false, self.blend.z)).collect(),
            _ => Vec::new(),
        };
        labels.into_iter().filter(|label| label.opacity > 0.01 && self.label_height > 0.0).collect()
    }

    fn on_plane(&self, point: Vec4) -> Projected {
        let layer = |coord: f32| ((coord + 1.0) * 0.5 * (self.shape.width() - 1) as f32).round() as usize;
        let projected = self.lens.project(point * self.kept);
        let shift = self.shifts.by_z[layer(point.z)] + self.shifts.by_w[layer(point.w)];
        Projected { position: projected.position + shift, ..projected }
    }
}

fn flip(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

fn corners(shape: Shape) -> impl Iterator<Item = Vec4> {
    let coord = move |corner: usize, axis: usize| {
        if axis < shape.dimensions() { (corner >> axis & 1) as f32 * 2.0 - 1.0 } else { 0.0 }
    };
    (0..8).map(move |corner| Vec4::from_array(std::array::from_fn(|axis| coord(corner, axis))))
}
