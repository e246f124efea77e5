//! The order in which a scene's primitives are drawn.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use crate::view::{Effects, Form, Motion, Primitive, Projection, Scene};

/// A quad's two triangles, by its corners.
const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];
pub(super) const INDICES_PER_QUAD: usize = QUAD.len();
/// How much of the eight outer cubes shows in the middle of a turn, where there is a GPU.
const TURNING_GLASS: f32 = 0.3;

/// In the order of drawing. Only among the solids does depth decide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Backdrop,
    FarGlass,
    Edges,
    Solids,
    NearGlass,
    Lines,
    OnTop,
}

impl Layer {
    const ALL: [Self; 7] = [
        Self::Backdrop,
        Self::FarGlass,
        Self::Edges,
        Self::Solids,
        Self::NearGlass,
        Self::Lines,
        Self::OnTop,
    ];
}

/// What one frame shows of a scene.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub projection: &'a Projection,
    pub effects: Effects,
    /// With what only a GPU can afford.
    pub is_lavish: bool,
}

struct Entry {
    layer: Layer,
    nearness: f32,
    index: u32,
}

#[derive(Default)]
pub(super) struct DrawOrder {
    pub indices: Vec<u32>,
    /// Where in `indices` each layer is, for those that have anything in them.
    pub layers: Vec<(Layer, Range<u32>)>,
    /// Kept only to save allocating it on every frame.
    entries: Vec<Entry>,
}

impl<'a> Sight<'a> {
    /// What can be seen of a scene, from back to front.
    pub fn in_order(self, scene: &'a Scene) -> impl Iterator<Item = &'a Primitive> {
        let mut order = DrawOrder::default();
        order.update(scene, self);
        let entries = order.entries.into_iter();
        let entries = entries.filter(|entry| entry.layer != Layer::Backdrop);
        entries.map(|entry| &scene.primitives[entry.index as usize])
    }
}

impl DrawOrder {
    pub fn update(&mut self, scene: &Scene, sight: Sight<'_>) {
        self.entries.clear();
        if sight.is_lavish {
            // Its shader reads no primitive, so any four vertices will do.
            self.entries.push(Entry {
                layer: Layer::Backdrop,
                nearness: 0.0,
                index: 0,
            });
        }
        for (index, primitive) in (0..).zip(&scene.primitives) {
            if let Some(layer) = sight.layer(primitive) {
                self.entries.push(Entry {
                    layer,
                    nearness: sight.nearness(layer, primitive),
                    index,
                });
            }
        }
        self.entries.sort_unstable_by(|a, b| {
            let by_layer = a.layer.cmp(&b.layer);
            let by_depth = a.nearness.total_cmp(&b.nearness);
            by_layer.then(by_depth).then(a.index.cmp(&b.index))
        });

        self.indices.clear();
        for entry in &self.entries {
            self.indices
                .extend(QUAD.map(|corner| 4 * entry.index + corner));
        }
        self.layers.clear();
        for layer in Layer::ALL {
            let start = self.entries.partition_point(|entry| entry.layer < layer);
            let end = self.entries.partition_point(|entry| entry.layer <= layer);
            if start < end {
                let indices = (start * INDICES_PER_QUAD) as u32..(end * INDICES_PER_QUAD) as u32;
                self.layers.push((layer, indices));
            }
        }
    }
}

impl Sight<'_> {
    /// How much of the tesseract's eight outer cubes shows.
    pub fn outer_glass(&self) -> f32 {
        let projection = self.projection;
        let in_mid_turn = 1.0 - projection.slicing.max_element();
        let turning = f32::from(self.is_lavish) * TURNING_GLASS * in_mid_turn;
        (projection.blend.y * projection.wholeness).max(turning)
    }

    /// `None` if it cannot be seen now.
    fn layer(&self, primitive: &Primitive) -> Option<Layer> {
        let has_faded = match primitive.motion() {
            Motion::Ripple => self.effects.move_progress == 1.0,
            Motion::Flash | Motion::Burst => self.effects.win_progress >= primitive.span[1],
            _ => false,
        };
        let on_rods = self.projection.on_rods;
        let footing = primitive.footing.dot(Vec2::new(1.0 - on_rods, on_rods));
        let is_absent = primitive.presence.dot(self.projection.blend) * footing <= 0.0;
        if has_faded || is_absent || (primitive.is_lavish() && !self.is_lavish) {
            return None;
        }
        match primitive.form() {
            Form::Pane if self.glazing(primitive) == 0.0 => None,
            Form::Pane if self.is_under_tiles(primitive) && !self.is_lavish => None,
            Form::Pane if self.is_near_side(primitive) => {
                self.is_lavish.then_some(Layer::NearGlass)
            }
            Form::Pane => Some(Layer::FarGlass),
            Form::Edge => Some(Layer::Edges),
            Form::Segment => Some(Layer::Lines),
            _ if primitive.lift == Primitive::ON_TOP => Some(Layer::OnTop),
            _ => Some(Layer::Solids),
        }
    }

    /// A rod is as far as its farther end, so that both its cells are in front of it.
    fn nearness(&self, layer: Layer, primitive: &Primitive) -> f32 {
        if layer != Layer::Solids {
            return 0.0;
        }
        let projection = self.projection;
        let [start, end] = primitive.cells;
        let mut nearness = projection.nearness(start);
        if end != start {
            nearness = nearness.min(projection.nearness(end));
        }
        if primitive.form() == Form::Frame && primitive.neighbours != Vec2::ZERO {
            // It lies along the next tile too, so it must be in front of both.
            let [right, front, _] = projection.lens.tile;
            let outwards = primitive.offsets[0] + primitive.offsets[1];
            let next = projection.lens.matrix * start + right * outwards.x + front * outwards.y;
            nearness = nearness.max(projection.lens.project(next).in_3d.dot(projection.forwards));
        }
        nearness + primitive.lift * 2.0 * projection.lens.tile[0].length()
    }

    /// How much of a pane's cube shows. The same sums as `place_pane` in `shaders/glass.wgsl`.
    fn glazing(&self, pane: &Primitive) -> f32 {
        let [centre, cube] = pane.cells;
        let axis = Vec4::ONE - (centre - cube).abs() - pane.offsets[0] - pane.offsets[1];
        let projection = self.projection;
        let nesting = projection.blend.y * projection.wholeness;
        let side_by_side = axis.dot(projection.slicing) * (1.0 - nesting);
        let is_outer = cube.dot(axis).abs() > 0.99;
        side_by_side.max(f32::from(is_outer) * self.outer_glass())
    }

    /// Whether a pane is the floor of an open cube, which its lowest board all but covers.
    fn is_under_tiles(&self, pane: &Primitive) -> bool {
        let projection = self.projection;
        let outwards = projection.lens.turn * (pane.cells[0] - pane.cells[1]);
        outwards.y < -0.7 && projection.blend.y == 0.0 && projection.on_rods == 0.0
    }

    /// Whether a pane is between its cube and the eye.
    fn is_near_side(&self, pane: &Primitive) -> bool {
        let lens = &self.projection.lens;
        let in_3d = |point: Vec4| -> Vec3 {
            let seen = (lens.matrix + lens.margin) * point;
            lens.project(seen).in_3d
        };
        let [centre, cube] = pane.cells;
        let middle = in_3d(centre);
        let [u, v] = pane.offsets.map(|axis| in_3d(centre + axis) - middle);
        let normal = u.cross(v);
        let to_eye = Vec3::Z - middle * lens.perspective.y;
        normal.dot(to_eye) * normal.dot(middle - in_3d(cube)) > 0.0
    }
}
