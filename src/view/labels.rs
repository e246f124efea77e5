//! The numbers along each axis, placed around the board.

use glam::{Vec2, Vec4};

use super::{Projection, Roles, staging::cell_pitch};

/// Below this height of a tile, in label heights, only whole slices are named.
const SMALLEST_NUMBERED_TILE: f32 = 0.62;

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
        let mut labels = self.around_tiles();
        labels.extend(self.along_edges());
        labels.retain(|label| label.opacity > 0.01 && self.label_height > 0.0);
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
        let (below, beside) = (Vec2::Y * self.label_height, Vec2::X * self.label_height);
        let tile = self.tile_at(across - up);
        let has_room = 2.0 * tile.y_axis.y >= SMALLEST_NUMBERED_TILE * self.label_height
            && 2.0 * tile.x_axis.x >= 1.05 * self.label_height;
        let runs_sideways =
            |axis: Vec4| self.axis_on_screen(axis).x.abs() > self.axis_on_screen(axis).y.abs();
        // In a row of boards, the last is the one with room beside it.
        let outermost = across + if runs_sideways(up) { up } else { -up };
        // A board that is seen from the front is named at its corner, and one seen from above at
        // its middle.
        let (tilt, mut labels) = (1.0 - self.blend.z, Vec::<AxisLabel>::new());
        if has_room {
            labels.extend(self.numbering(right, outermost + front * edge, below * 0.6, false));
            labels.extend(self.numbering(front, outermost + right * edge, beside * 0.85, false));
        }
        for (axis, other) in [(up, across), (across, up)]
            .into_iter()
            .filter(|(axis, _)| *axis != Vec4::ZERO)
        {
            labels.extend(match runs_sideways(axis) {
                true => self.numbering(
                    axis,
                    front * edge - other,
                    below * if has_room { 1.75 } else { 0.9 },
                    true,
                ),
                false => self.numbering(
                    axis,
                    (front * tilt * -tile.y_axis.x.signum() - right) * edge - other,
                    beside * -1.0 - below * 0.8 * tilt,
                    true,
                ),
            });
        }
        // Those of a slice that is on its way to another place would jump.
        let steadiness = (2.0 * self.blend.z - 1.0)
            .abs()
            .max(f32::from(self.shape.dimensions() != 3));
        labels
            .into_iter()
            .map(|label| AxisLabel {
                opacity: (self.tiling * steadiness).powi(3),
                ..label
            })
            .collect()
    }

    /// Among beads, the edges that meet at the first cell are numbered instead.
    fn along_edges(&self) -> impl Iterator<Item = AxisLabel> {
        let axes = &Vec4::AXES[..self.shape.dimensions()];
        let corner: Vec4 = -axes.iter().sum::<Vec4>();
        let (middle, opacity) = (
            self.to_screen(Vec4::ZERO).position,
            (1.0 - self.tiling).powi(3),
        );
        axes.iter()
            .flat_map(move |&axis| {
                self.numbering(axis, corner + axis, Vec2::ZERO, false)
                    .skip(1)
            })
            .map(move |label| {
                let outwards = (label.centre - middle).normalize_or(Vec2::Y);
                AxisLabel {
                    centre: label.centre + outwards * (self.piece_radius + 0.5 * self.label_height),
                    opacity,
                    ..label
                }
            })
    }

    /// One for each step along `axis`, through `middle`, and then moved by `nudge` on the screen.
    fn numbering(
        &self,
        axis: Vec4,
        middle: Vec4,
        nudge: Vec2,
        is_slice: bool,
    ) -> impl Iterator<Item = AxisLabel> + use<'_> {
        (0..self.shape.width()).map(move |index| {
            let point = middle + axis.abs() * (index as f32 * cell_pitch(self.shape) - 1.0);
            let centre = self.to_screen(point).position + nudge;
            AxisLabel {
                axis: axis.abs().max_position(),
                index,
                centre,
                is_slice,
                opacity: 1.0,
            }
        })
    }
}
