//! Where the slices go when the board is unfolded.

use glam::Vec2;

use crate::rules::Shape;

pub const MAX_WIDTH: usize = 5;

/// Wrapping slices onto several rows bends the lines across them, so it must enlarge them by this much.
const WRAP_GAIN: f32 = 1.3;

/// How far each layer along z and along w is moved across the picture plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shifts {
    pub by_z: [Vec2; MAX_WIDTH],
    pub by_w: [Vec2; MAX_WIDTH],
}

impl Shifts {
    /// A cube for each w, `pitch` apart.
    pub fn cubes(shape: Shape, pitch: Vec2, room: Vec2) -> Self {
        let by_w = if shape.dimensions() == 4 { rows(shape.width(), pitch, room) } else { Default::default() };
        Self { by_w, ..Self::default() }
    }

    /// A board for each z and w, `pitch` apart. In 4D, w runs across and z upwards, as their keys do.
    pub fn boards(shape: Shape, pitch: Vec2, room: Vec2) -> Self {
        let along = |step: Vec2| std::array::from_fn(|layer| step * centred(layer, shape.width()));
        match shape.dimensions() {
            4 => Self { by_z: along(pitch * Vec2::Y), by_w: along(pitch * Vec2::X) },
            3 => Self { by_z: rows(shape.width(), pitch, room), ..Self::default() },
            _ => Self::default(),
        }
    }

    pub fn towards(self, target: Self, share: f32) -> Self {
        let blend =
            |from: [Vec2; MAX_WIDTH], to: [Vec2; MAX_WIDTH]| std::array::from_fn(|i| from[i].lerp(to[i], share));
        Self { by_z: blend(self.by_z, target.by_z), by_w: blend(self.by_w, target.by_w) }
    }
}

fn centred(index: usize, count: usize) -> f32 {
    index as f32 - (count as f32 - 1.0) / 2.0
}

/// `count` slices in reading order. The choice of rows ignores `pitch`, so that it holds still while cubes turn.
fn rows(count: usize, pitch: Vec2, room: Vec2) -> [Vec2; MAX_WIDTH] {
    let size_with = |columns: usize| {
        let size = (room / Vec2::new(columns as f32, count.div_ceil(columns) as f32)).min_element();
        match columns {
            _ if columns == count => size,
            1 => size / 1.05,
            _ if count == 3 => 0.0,
            _ => size / WRAP_GAIN,
        }
    };
    let columns = (1..=count).max_by(|&a, &b| size_with(a).total_cmp(&size_with(b))).unwrap_or(count);
    std::array::from_fn(|i| {
        pitch * Vec2::new(centred(i % columns, columns), -centred(i / columns, count.div_ceil(columns)))
    })
}
