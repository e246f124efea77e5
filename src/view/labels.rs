//! The numbers along each axis, placed around the board.

use glam::{Vec2, Vec4};

use super::{Projection, Roles, cell_pitch, picking::BASE_DROP, pose::board_axes};

/// Below these steps between cells, in label heights, only the last is numbered.
const SMALLEST_NUMBERED_STEP: Vec2 = Vec2::new(1.05, 0.62);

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

/// Where an axis's labels go.
struct Row {
    axis: Vec4,
    /// The point of the board that its middle is beside.
    middle: Vec4,
    /// Which way it moves from there to clear the tiles, along the board's axes.
    outwards: Vec4,
    /// A last move on the screen, in points.
    nudge: Vec2,
    is_slice: bool,
    /// Without room to number every step, only the last is, so that the axis still has its name.
    is_cramped: bool,
}

impl Projection {
    pub fn labels(&self) -> Vec<AxisLabel> {
        if self.label_height <= 0.0 {
            return Vec::new();
        }
        let rows = if self.shows_rods() {
            self.around_rods()
        } else {
            self.around_tiles()
        };
        // They jump when a stack of boards becomes a row, or rods become tiles, so they fade then.
        let between_rows = if self.shape.dimensions() == 3 {
            self.blend.z
        } else {
            0.0
        };
        let steadiness = ((2.0 * between_rows - 1.0) * (2.0 * self.on_rods - 1.0)).abs();
        let opacity = (self.tidiness * steadiness).powi(3);
        let mut labels = self.at_the_ends_of_edges();
        for row in rows.iter().filter(|row| row.axis != Vec4::ZERO) {
            labels.extend(self.numbering(row, opacity));
        }
        labels.retain(|label| label.opacity > 0.01);
        labels
    }

    /// They follow whichever axis now has each role.
    fn around_tiles(&self) -> Vec<Row> {
        let Roles {
            right,
            front,
            up,
            across,
        } = self.roles;
        let below = Vec2::Y * self.label_height;
        let beside = Vec2::X * self.label_height;
        let under_wall = Vec2::Y * self.wall_height(across);
        let is_cramped = !self.has_room_for_numbers(across - up, [right, front]);

        let mut rows = Vec::new();
        // In a row of boards, the last is the one with room beside it.
        let outermost = across + if self.runs_sideways(up) { up } else { -up };
        for (axis, outwards, nudge) in [
            (right, front, under_wall + below * 0.55),
            (front, right, under_wall / 2.0 + beside * 0.85),
        ] {
            rows.push(Row {
                axis,
                middle: outermost + outwards,
                outwards,
                nudge,
                is_slice: false,
                is_cramped,
            });
        }
        for (axis, other) in [(up, across), (across, up)] {
            let (outwards, nudge) = if self.runs_sideways(axis) {
                (front, under_wall + below * 1.5)
            } else {
                // A board that is seen from the front is named at its left corner, and one seen
                // from above at the middle of its left side.
                let tilt = 1.0 - self.blend.z;
                let towards_corner = front * tilt * -self.axis_on_screen(front).x.signum();
                (towards_corner - right, -beside - below * 0.5 * tilt)
            };
            rows.push(Row {
                axis,
                middle: outwards - other,
                outwards,
                nudge,
                is_slice: true,
                is_cramped: false,
            });
        }
        rows
    }

    /// Each row of rods is a slice, and the height is numbered beside the nearest one.
    fn around_rods(&self) -> Vec<Row> {
        let Roles {
            right,
            front,
            up,
            across,
        } = self.roles;
        let below = Vec2::Y * self.label_height;
        let beside = Vec2::X * self.label_height;
        let bead = self.piece_radius * self.to_screen(across).magnification;
        let base = Vec2::Y * BASE_DROP * bead;
        let under_base = base + Vec2::Y * self.wall_height(across);
        let is_cramped = !self.has_room_for_numbers(across, [right, up]);
        let row = |axis: Vec4, middle: Vec4, outwards: Vec4, nudge: Vec2| Row {
            axis,
            middle,
            outwards,
            nudge,
            is_slice: across != Vec4::ZERO && (axis == front || axis == across),
            is_cramped: is_cramped && (axis == right || axis == up),
        };
        // Each goes on the side where no rod stands in its way.
        let side = if across == Vec4::ZERO { 1.0 } else { -1.0 };
        let row_end = (across + right) * side - up;
        let clear = (Vec2::X * bead + beside * 0.8) * -side;
        vec![
            row(front, row_end, right * side, under_base + beside * side),
            row(across, front - up, front, under_base + below * 1.5),
            row(right, across + front - up, front, under_base + below * 0.55),
            row(up, across + front - right * side, Vec4::ZERO, clear),
        ]
    }

    /// In points: how much of a tile's side shows.
    fn wall_height(&self, at: Vec4) -> f32 {
        self.lens.tile[2].y * self.scale * self.to_screen(at).magnification
    }

    fn has_room_for_numbers(&self, at: Vec4, [sideways, upwards]: [Vec4; 2]) -> bool {
        let step = |axis: Vec4| {
            let next = self.to_screen(at + axis * cell_pitch(self.shape));
            (next.position - self.to_screen(at).position).abs()
        };
        let steps = Vec2::new(step(sideways).x, step(upwards).y);
        steps
            .cmpge(SMALLEST_NUMBERED_STEP * self.label_height)
            .all()
    }

    fn runs_sideways(&self, axis: Vec4) -> bool {
        let on_screen = self.axis_on_screen(axis).abs();
        on_screen.x > on_screen.y
    }

    /// With no flat boards to number, the four edges that leave the first cell are named at their
    /// far ends.
    fn at_the_ends_of_edges(&self) -> Vec<AxisLabel> {
        let first_cell = -board_axes(self.shape);
        let middle = self.to_screen(Vec4::ZERO).position;
        let mut labels = Vec::new();
        for axis in 0..self.shape.dimensions() {
            let end = self.to_screen(first_cell + 2.0 * Vec4::AXES[axis]);
            let outwards = (end.position - middle).normalize_or(Vec2::Y);
            let clearance = 1.5 * self.piece_radius * end.magnification + 0.6 * self.label_height;
            let border = Vec2::splat(0.7 * self.label_height);
            let centre = end.position + outwards * clearance;
            labels.push(AxisLabel {
                axis,
                index: self.shape.width() - 1,
                centre: centre.min(self.viewport - border).max(border),
                is_slice: true,
                opacity: (1.0 - self.tidiness).powi(3),
            });
        }
        labels
    }

    /// One for each step along the row's axis.
    fn numbering(&self, row: &Row, opacity: f32) -> impl Iterator<Item = AxisLabel> {
        let along = row.axis.abs();
        let margin = self.lens.margin * row.outwards;
        let width = self.shape.width();
        let first = if row.is_cramped { width - 1 } else { 0 };
        (first..width).map(move |index| {
            let point = row.middle + along * (index as f32 * cell_pitch(self.shape) - 1.0);
            let seen = self.lens.matrix * point + margin;
            AxisLabel {
                axis: along.max_position(),
                index,
                centre: self.seen_on_screen(seen).position + row.nudge,
                is_slice: row.is_slice,
                opacity,
            }
        })
    }
}
