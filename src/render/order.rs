//! The order in which a scene's primitives are drawn.

use std::ops::Range;

use glam::FloatExt;

use crate::view::{Form, Primitive, Projection, Scene};

/// A step in depth too small to pass anything else, but larger than one of the sort's steps.
const LIFT: f32 = 2e-3;
/// No depth is beyond this, either way.
const DEEPEST: f32 = 4.0;
/// A quad's two triangles, by its corners.
const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];
pub(super) const INDICES_PER_QUAD: usize = QUAD.len();

/// In the order of drawing. So no tile hides a piece, and no piece a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Edges,
    Tiles,
    Marks,
    Lines,
}

const LAYERS: [Layer; 4] = [Layer::Edges, Layer::Tiles, Layer::Marks, Layer::Lines];

/// It sorts by layer, and then from back to front.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    layer: Layer,
    nearness: u16,
    index: u32,
}

#[derive(Default)]
pub(super) struct DrawOrder {
    pub(super) indices: Vec<u32>,
    /// Where in `indices` the edges, tiles, marks and lines are.
    pub(super) layers: [Range<u32>; 4],
    /// Kept only to save allocating it on every frame.
    keys: Vec<SortKey>,
}

impl DrawOrder {
    pub(super) fn update(&mut self, scene: &Scene, projection: &Projection) {
        self.keys.clear();
        for (index, primitive) in scene.primitives.iter().enumerate() {
            if is_visible(primitive, projection) {
                self.keys
                    .push(sort_key(primitive, index as u32, projection));
            }
        }
        self.keys.sort_unstable();

        self.indices.clear();
        for key in &self.keys {
            self.indices
                .extend(QUAD.map(|corner| 4 * key.index + corner));
        }
        self.layers = LAYERS.map(|layer| {
            let start = self.keys.partition_point(|key| key.layer < layer);
            let end = self.keys.partition_point(|key| key.layer <= layer);
            (start * INDICES_PER_QUAD) as u32..(end * INDICES_PER_QUAD) as u32
        });
    }
}

/// The same sums as `opacity` in `shaders/primitive.wgsl`.
fn is_visible(primitive: &Primitive, projection: &Projection) -> bool {
    let [on_tiles, among_beads, when_flat] = primitive.presence.to_array();
    let presence = among_beads.lerp(on_tiles, projection.tiling);
    presence * 1f32.lerp(when_flat, projection.blend.z) > 0.0
}

fn sort_key(primitive: &Primitive, index: u32, projection: &Projection) -> SortKey {
    let point = primitive.cells[0] * projection.kept;
    let (layer, depth) = match primitive.form() {
        Form::Edge | Form::Frame => (Layer::Edges, 0.0),
        Form::Tile => (Layer::Tiles, projection.lens.project(point).depth),
        Form::Segment => (Layer::Lines, 0.0),
        // A glow belongs on the tiles, under every piece.
        Form::Glow => (Layer::Marks, -DEEPEST),
        _ => (Layer::Marks, projection.lens.project(point).depth),
    };
    let share = ((depth + primitive.lift * LIFT) / DEEPEST + 1.0) * 0.5;
    SortKey {
        layer,
        nearness: (share * f32::from(u16::MAX)) as u16,
        index,
    }
}
