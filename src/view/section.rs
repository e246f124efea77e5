//! Cross-sections: what a board, or one of its cells, has in common with a flat space of one
//! dimension less.
//!
//! Here the board fills the space from -1 to 1 along each of its axes, and each cell is a box. A
//! board with fewer than four axes is given a little thickness along the rest, so that a cube's
//! hexagon is a thin solid like any other, and one piece of code serves all.

use glam::{Mat4, Vec3, Vec4};

use super::pose::{board_axes, tesseract_corner};
use crate::rules::{Cell, Shape};

/// Half of that thickness.
pub const THIN: f32 = 0.06;
/// Lengths that differ by less are the same.
const TOLERANCE: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub shape: Shape,
    /// The way that the cut moves through the board. It has length 1.
    pub normal: Vec4,
    /// The section's own right, up and front.
    pub axes: [Vec4; 3],
    /// From -1, where it first touches the board, to 1, where it leaves.
    pub depth: f32,
}

/// It is convex, and where the cut only grazes the box it is flat, or a segment, or a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    /// In the board's space.
    pub corners: Vec<Vec4>,
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Places among the solid's corners, in order round the face.
    pub corners: Vec<usize>,
    /// In the section's space, with length 1.
    pub outwards: Vec3,
}

impl Cut {
    /// At the same slant to so many of the board's axes. One leads with a whole side, and all with a
    /// corner.
    pub fn leading(shape: Shape, slanted_axes: usize, depth: f32) -> Self {
        let last = shape.dimensions() - 1;
        let others: Vec4 = Vec4::AXES[..(slanted_axes - 1).min(last)].iter().sum();
        let normal = (Vec4::AXES[last] + others).normalize();
        // With these the tetrahedron stands in a cube's corners, and the octahedron on its tip.
        let even_handed = [
            Vec4::new(1.0, -1.0, -1.0, 1.0),
            Vec4::new(-1.0, -1.0, 1.0, 1.0),
            Vec4::new(1.0, -1.0, 1.0, -1.0),
        ];
        let hints: &[Vec4] = match (normal.min_element() > 0.0, last) {
            (true, _) => &even_handed,
            (false, 3) => &[Vec4::X, Vec4::Z, Vec4::NEG_Y],
            (false, _) => &[Vec4::X, Vec4::Y, Vec4::Z, Vec4::W],
        };
        let mut axes = vec![normal];
        for &hint in hints {
            let along: Vec4 = axes.iter().map(|&axis| axis * axis.dot(hint)).sum();
            axes.extend(
                Some(hint - along)
                    .filter(|it| it.length() > 0.01)
                    .map(Vec4::normalize),
            );
        }
        Self {
            shape,
            normal,
            axes: [axes[1], axes[2], axes[3]],
            depth,
        }
    }

    /// For a board that is turned so. A tesseract moves along the axis that the screen lacks, and a
    /// cube moves through a level floor.
    pub fn turned(shape: Shape, turn: Mat4, depth: f32) -> Self {
        let [right, up, front, across] = [0, 1, 2, 3].map(|row| turn.row(row));
        let (normal, axes) = match shape.dimensions() {
            4 => (across, [right, up, front]),
            3 => (up, [right, -front, Vec4::W]),
            _ => return Self::leading(shape, 1, depth),
        };
        Self {
            shape,
            normal,
            axes,
            depth,
        }
    }

    /// From the board's centre to where the cut first touches it.
    pub fn reach(&self) -> f32 {
        self.normal.abs().element_sum()
    }

    /// How far a point is beyond the cut.
    pub fn height_of(&self, point: Vec4) -> f32 {
        self.normal.dot(point) - self.depth * self.reach()
    }

    pub fn in_section(&self, point: Vec4) -> Vec3 {
        Vec3::from(self.axes.map(|axis| axis.dot(point)))
    }

    /// No section of the board reaches further from its middle, at any depth.
    pub fn radius(&self) -> f32 {
        let corners = (0..16).map(|index| tesseract_corner(index) * self.half_size(1.0));
        let lengths = corners.map(|corner| self.in_section(corner).length());
        lengths.fold(0.0, f32::max)
    }

    pub fn whole(&self) -> Solid {
        self.of_box(Vec4::ZERO, self.half_size(1.0))
    }

    pub fn centre_of(&self, cell: Cell) -> Vec4 {
        let coords = Vec4::from(self.shape.coords(cell).map(|coord| coord as f32));
        ((2.0 * coords + 1.0) * self.half_cell() - 1.0) * board_axes(self.shape)
    }

    pub fn half_cell(&self) -> f32 {
        1.0 / self.shape.width() as f32
    }

    /// How squarely it cuts a cell: 1 through the centre, down to 0 at the edge. `None` if it misses.
    pub fn share_of(&self, cell: Cell) -> Option<f32> {
        let height = self.height_of(self.centre_of(cell)) / (self.half_cell() * self.reach());
        // A cut that lies along the wall between two layers belongs to just one of them.
        let is_along_wall = self.reach() < 1.0 + TOLERANCE;
        let takes_wall = is_along_wall && (height > 0.0 || self.depth > 1.0 - TOLERANCE);
        let slack = if takes_wall { TOLERANCE } else { -TOLERANCE };
        (height.abs() < 1.0 + slack).then(|| (1.0 - height.abs()).max(0.0))
    }

    /// The cells that it cuts. Together their sections make up the whole one.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Solid)> {
        let half = self.half_size(self.half_cell());
        let cut_cells = self.shape.cells().filter(|&it| self.share_of(it).is_some());
        cut_cells.map(move |cell| (cell, self.of_box(self.centre_of(cell), half)))
    }

    fn half_size(&self, along_board: f32) -> Vec4 {
        let on_board = board_axes(self.shape);
        on_board * along_board + (1.0 - on_board) * THIN
    }

    fn of_box(&self, centre: Vec4, half: Vec4) -> Solid {
        // 1. Its corners are where the cut meets a corner of the box, or crosses an edge.
        let box_corner = |index: usize| centre + tesseract_corner(index) * half;
        let mut corners = Vec::new();
        for index in 0..16 {
            let (from, below) = (box_corner(index), self.height_of(box_corner(index)));
            if below.abs() <= TOLERANCE {
                corners.push(from);
            }
            for to in [1, 2, 4, 8].map(|bit| box_corner(index ^ bit)) {
                let above = self.height_of(to);
                if below < -TOLERANCE && above > TOLERANCE {
                    corners.push(from.lerp(to, below / (below - above)));
                }
            }
        }

        // 2. Each of the box's eight sides may give it a face, and two may give the same one.
        let mut faces: Vec<Face> = Vec::new();
        for side in Vec4::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let is_on_side = |&place: &usize| {
                (corners[place] - centre).dot(side) >= half.dot(side.abs()) - TOLERANCE
            };
            let places: Vec<usize> = (0..corners.len()).filter(is_on_side).collect();
            let outwards = self.in_section(side);
            let is_known = |face: &Face| places.iter().all(|place| face.corners.contains(place));
            if places.len() >= 3 && outwards.length() > TOLERANCE && !faces.iter().any(is_known) {
                faces.push(self.face(&corners, places, outwards.normalize()));
            }
        }
        Solid { corners, faces }
    }

    fn face(&self, corners: &[Vec4], mut places: Vec<usize>, outwards: Vec3) -> Face {
        let total: Vec4 = places.iter().map(|&place| corners[place]).sum();
        let middle = total / places.len() as f32;
        let (across, along) = outwards.any_orthonormal_pair();
        let bearing = |place: usize| {
            let away = self.in_section(corners[place] - middle);
            away.dot(along).atan2(away.dot(across))
        };
        places.sort_unstable_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));
        Face {
            corners: places,
            outwards,
        }
    }
}

impl Solid {
    /// The mean of its corners.
    pub fn middle(&self) -> Vec4 {
        self.corners.iter().sum::<Vec4>() / self.corners.len().max(1) as f32
    }

    /// Each once, as the places of its two corners.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let mut edges = Vec::from_iter((self.corners.len() == 2).then_some([0, 1]));
        for [from, to] in self.faces.iter().flat_map(Face::edges) {
            if !edges.contains(&[from, to]) && !edges.contains(&[to, from]) {
                edges.push([from, to]);
            }
        }
        edges
    }

    pub fn volume(&self, cut: &Cut) -> f32 {
        let middle = self.middle();
        let corner = |place: usize| cut.in_section(self.corners[place] - middle);
        let mut volume = 0.0;
        for face in &self.faces {
            let apex = corner(face.corners[0]);
            for [from, to] in face.edges() {
                volume += apex.dot(corner(from).cross(corner(to))).abs() / 6.0;
            }
        }
        volume
    }
}

impl Face {
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }
}
