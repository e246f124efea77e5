//! The numbers along each axis, placed around the board.

use glam::{Vec2, Vec4};

use super::{Projection, Roles, staging::cell_pitch};

/// Below this size of a tile, in label heights, only whole slices are named.
const SMALLEST_NUMBERED_TILE: Vec2 = Vec2::new(1.05, 0.62);

#[derive(Clone, Copy, Debug)]
pub struct AxisLabel {
    pub axis: usize,
    /// From 0.
    pub index: usize,
    pub centre: Vec2,
    /// It names a whole board or cube, and not a row of tiles.
    pub is_slice: bool,
    pub opacity: f32,
}

impl Projection {
    pub fn labels(&self) -> Vec<AxisLabel> {
        let mut labels = Vec::new();
        if self.label_height > 0.0 {
            labels.extend(self.around_tiles());
            labels.extend(self.along_edges());
            labels.retain(|label| label.opacity > 0.01);
        }
        labels
    }

    /// They follow whichever axis now has each role.
    fn around_tiles(&self) -> Vec<AxisLabel> {
        let Roles {
            right,
            front,
            up,
            across,
        } = self.roles;
        let edge = 1.0 + cell_pitch(self.shape) / 2.0;
        let below = Vec2::Y * self.label_height;
        let beside = Vec2::X * self.label_height;
        let tile = self.tile_at(across - up);
        let tile_size = 2.0 * Vec2::new(tile.x_axis.x, tile.y_axis.y);
        let least_size = SMALLEST_NUMBERED_TILE * self.label_height;
        let numbers_tiles = tile_size.cmpge(least_size).all();

        let mut labels = Vec::new();
        if numbers_tiles {
            // In a row of boards, the last is the one with room beside it.
            let outermost = across + if self.runs_sideways(up) { up } else { -up };
            labels.extend(self.numbering(right, outermost + front * edge, below * 0.6));
            labels.extend(self.numbering(front, outermost + right * edge, beside * 0.85));
        }
        for (axis, other) in [(up, across), (across, up)] {
            if axis == Vec4::ZERO {
                continue;
            }
            let slices = if self.runs_sideways(axis) {
                let rows_below = if numbers_tiles { 1.75 } else { 0.9 };
                self.numbering(axis, front * edge - other, below * rows_below)
            } else {
                // A board that is seen from the front is named at its left corner, and one seen
                // from above at the middle of its left side.
                let tilt = 1.0 - self.blend.z;
                let towards_corner = front * tilt * -tile.y_axis.x.signum();
                let left = (towards_corner - right) * edge - other;
                self.numbering(axis, left, -beside - below * 0.8 * tilt)
            };
            labels.extend(slices.map(|label| AxisLabel {
                is_slice: true,
                ..label
            }));
        }

        // A 3D board's labels jump when its stack becomes a row, so they fade out on the way.
        let steadiness = if self.shape.dimensions() == 3 {
            (2.0 * self.blend.z - 1.0).abs()
        } else {
            1.0
        };
        for label in &mut labels {
            label.opacity = (self.tiling * steadiness).powi(3);
        }
        labels
    }

    fn runs_sideways(&self, axis: Vec4) -> bool {
        let on_screen = self.axis_on_screen(axis).abs();
        on_screen.x > on_screen.y
    }

    /// Among beads, the edges that meet at the first cell are numbered instead.
    fn along_edges(&self) -> Vec<AxisLabel> {
        let axes = &Vec4::AXES[..self.shape.dimensions()];
        let first_cell: Vec4 = -axes.iter().sum::<Vec4>();
        let middle = self.to_screen(Vec4::ZERO).position;
        let clearance = self.piece_radius + 0.5 * self.label_height;
        let mut labels = Vec::new();
        for &axis in axes {
            // Every axis's 1 would fall on the first cell, so it is left out.
            for mut label in self.numbering(axis, first_cell + axis, Vec2::ZERO).skip(1) {
                let outwards = (label.centre - middle).normalize_or(Vec2::Y);
                label.centre += outwards * clearance;
                label.opacity = (1.0 - self.tiling).powi(3);
                labels.push(label);
            }
        }
        labels
    }

    /// One for each step along `axis`, through `middle`, and then moved by `nudge` on the screen.
    fn numbering(
        &self,
        axis: Vec4,
        middle: Vec4,
        nudge: Vec2,
    ) -> impl Iterator<Item = AxisLabel> + use<'_> {
        (0..self.shape.width()).map(move |index| {
            let point = middle + axis.abs() * (index as f32 * cell_pitch(self.shape) - 1.0);
            AxisLabel {
                axis: axis.abs().max_position(),
                index,
                centre: self.to_screen(point).position + nudge,
                is_slice: false,
                opacity: 1.0,
            }
        })
    }
}
