//! The order in which a scene's primitives are drawn.

use std::ops::Range;

use glam::FloatExt;

use crate::view::{Form, Projection, Scene};

/// A step in depth too small to pass anything else, but larger than one of the sort's steps.
const LIFT: f32 = 2e-3;
/// No depth is beyond this, either way.
const DEEPEST: f32 = 4.0;
pub(super) const INDICES_PER_QUAD: usize = 6;

/// Edges, tiles, marks and then lines, each from back to front. So no tile hides a piece, and no
/// piece a line.
#[derive(Default)]
pub(super) struct DrawOrder {
    pub(super) indices: Vec<u32>,
    pub(super) layers: [Range<u32>; 4],
    keyed: Vec<(u8, u16, u32)>,
}

impl DrawOrder {
    pub(super) fn update(&mut self, scene: &Scene, projection: &Projection) {
        self.keyed.clear();
        for (index, primitive) in (0..).zip(&scene.primitives) {
            let presence = primitive.presence;
            if presence.y.lerp(presence.x, projection.tiling)
                * 1f32.lerp(presence.z, projection.blend.z)
                > 0.0
            {
                let depth = projection
                    .lens
                    .project(primitive.cells[0] * projection.kept)
                    .depth;
                let (layer, depth) = match primitive.form() {
                    Form::Edge | Form::Frame => (0, 0.0),
                    Form::Tile => (1, depth),
                    Form::Segment => (3, 0.0),
                    // A glow belongs on the tiles, under every piece.
                    Form::Glow => (2, -DEEPEST),
                    _ => (2, depth),
                };
                let nearness =
                    ((depth + primitive.lift * LIFT) / DEEPEST + 1.0) * 0.5 * f32::from(u16::MAX);
                self.keyed.push((layer, nearness as u16, index));
            }
        }
        self.keyed.sort_unstable();
        self.indices.clear();
        self.indices.extend(
            self.keyed
                .iter()
                .flat_map(|&(.., index)| [0, 1, 2, 2, 1, 3].map(|corner| 4 * index + corner)),
        );
        let start =
            |layer: u8| (self.keyed.partition_point(|key| key.0 < layer) * INDICES_PER_QUAD) as u32;
        self.layers = [0, 1, 2, 3].map(|layer| start(layer)..start(layer + 1));
    }
}
