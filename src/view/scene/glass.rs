//! The board's own shape: its cubes in glass, and their edges.
//!
//! Every slice along every axis is here, and the camera picks the ones that help. Opened, those are
//! the cubes that stand side by side. Closed, they are the eight that bound the tesseract.

use glam::Vec4;

use super::{Builder, Form, Primitive, WHEN_CLOSED, WHEN_OPEN};
use crate::{rules::Cell, view::cell_pitch};

/// A factor on the glass of the cubes that the cell being pointed at lies in, shared among them.
const POINTED_GLASS: f32 = 2.4;

impl Builder<'_> {
    pub(super) fn add_glass(&mut self) {
        if !self.layout.has_glass(self.shape) {
            return;
        }
        if self.shape.dimensions() == 3 {
            self.add_cube(3, 0.0);
        } else {
            for axis in 0..4 {
                for index in 0..self.shape.width() {
                    self.add_cube(axis, index as f32 * cell_pitch(self.shape) - 1.0);
                }
            }
        }
        self.add_edges();
    }

    /// The six panes of the cube at this place along an axis.
    fn add_cube(&mut self, axis: usize, place: f32) {
        let centre = Vec4::AXES[axis] * place;
        let strength = self.palette.glass * self.glass_emphasis(axis, place);
        let last_layer = self.shape.width() - 1;
        let [first, last] = if axis + 1 == self.shape.dimensions() {
            let layer = ((place + 1.0) / cell_pitch(self.shape)).round() as usize;
            [layer; 2]
        } else {
            [0, last_layer]
        }
        .map(|layer| self.palette.layer(self.shape, layer).with_alpha(strength));
        let hue = self.palette.cubes.get(axis);
        let hue = hue.map_or(Vec4::ZERO, |hue| hue.with_alpha(1.0));
        let others: Vec<usize> = (0..4).filter(|&other| other != axis).collect();
        for facing in 0..3 {
            let [normal, u, v] = [0, 1, 2].map(|next| Vec4::AXES[others[(facing + next) % 3]]);
            for side in [-1.0, 1.0] {
                let cells = [centre + normal * side, centre];
                self.push(Primitive {
                    offsets: [u, v],
                    rim: hue,
                    closed: last,
                    dimming: 0.4,
                    presence: WHEN_OPEN + WHEN_CLOSED,
                    ..Primitive::between(Form::Pane, cells, first, 0.0)
                });
            }
        }
    }

    /// Pointing at a cell lights those of the eight cubes that it is in, which tells them apart.
    fn glass_emphasis(&self, axis: usize, place: f32) -> f32 {
        let Some(pointed) = self.marks.pointed.map(|cell| self.point(cell)) else {
            return 1.0;
        };
        let outer_cubes = pointed.abs().floor().element_sum();
        if place.abs() == 1.0 && pointed[axis] == place {
            1.0 + POINTED_GLASS / outer_cubes
        } else {
            1.0
        }
    }

    /// The tesseract's 32, and those of each cube inside it along any axis.
    fn add_edges(&mut self) {
        let dimensions = self.shape.dimensions();
        let last = self.shape.width() - 1;
        let most_inner_axes = if dimensions == 4 { 1 } else { 0 };
        for cell in self.shape.cells() {
            let coords = self.shape.coords(cell);
            let inner_axes = coords.iter().filter(|&&coord| coord != 0 && coord != last);
            let inner_axes = inner_axes.count();
            for axis in (0..dimensions).filter(|&axis| coords[axis] == 0) {
                if inner_axes <= most_inner_axes {
                    self.add_edge(cell, axis);
                }
                if inner_axes == 0 {
                    self.add_struts(cell, axis);
                }
            }
        }
    }

    /// From a cell, right across the board.
    fn add_edge(&mut self, from: Cell, axis: usize) {
        let joins_layers = axis + 1 == self.shape.dimensions();
        let colour = if joins_layers {
            self.palette.muted
        } else {
            self.layer_colour(from)
        };
        let colour = colour.with_alpha(self.palette.structure);
        let start = self.point(from);
        let ends = [start, start + 2.0 * Vec4::AXES[axis]];
        self.push(Primitive {
            dimming: 0.4,
            presence: WHEN_OPEN + WHEN_CLOSED,
            ..Primitive::between(Form::Edge, ends, colour, 0.0)
        });
    }

    /// In the closed view an outer edge is solid. It goes from cell to cell, so that each part can
    /// pass in front of what is behind it.
    fn add_struts(&mut self, from: Cell, axis: usize) {
        let mut coords = self.shape.coords(from);
        let mut start = from;
        for index in 1..self.shape.width() {
            coords[axis] = index;
            let end = self.shape.cell_at(&coords).unwrap_or(start);
            let colour = self.layer_colour(start).mix(self.layer_colour(end), 0.5);
            let ends = [start, end].map(|cell| self.point(cell));
            let strut = Primitive::between(Form::Rod, ends, colour.with_alpha(1.0), 0.075);
            self.push(Primitive {
                dimming: 0.5,
                ..strut.solid().only(WHEN_CLOSED).lifted(-0.1)
            });
            start = end;
        }
    }
}
