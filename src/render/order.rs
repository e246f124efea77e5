//! The order in which a scene's primitives are drawn.

use crate::view::{Form, Projection, Scene};

/// A step in depth too small to pass anything else, but larger than one of the sort's steps.
const LIFT: f32 = 2e-3;
/// No depth is beyond this, either way.
const DEEPEST: f32 = 4.0;

/// Indices of the visible primitives: tiles and shelves first, then the rest from back to front.
#[derive(Default)]
pub(super) struct DrawOrder {
    pub(super) indices: Vec<u32>,
    pub(super) tiles: u32,
    keyed: Vec<(u16, u32)>,
}

impl DrawOrder {
    pub(super) fn update(&mut self, scene: &Scene, projection: &Projection) {
        self.keyed.clear();
        self.indices.clear();
        for (index, primitive) in (0..).zip(&scene.primitives) {
            if primitive.presence.dot(projection.blend) <= 0.0 {
                continue;
            }
            if primitive.is(Form::Tile) || primitive.is(Form::Shelf) {
                self.indices.push(index);
                continue;
            }
            let middle = primitive.cells[0].midpoint(primitive.cells[1]);
            // On flat boards everything is at one depth, and lines go behind the pieces that they cross.
            let lift = if primitive.cells[0] == primitive.cells[1] { primitive.lift } else { -3.0 };
            let depth = projection.lens.project(middle * projection.kept).depth + lift * LIFT;
            self.keyed.push((((depth / DEEPEST + 1.0) * 0.5 * f32::from(u16::MAX)) as u16, index));
        }
        self.tiles = self.indices.len() as u32;
        self.keyed.sort_unstable();
        self.indices.extend(self.keyed.iter().map(|&(_, index)| index));
    }
}
