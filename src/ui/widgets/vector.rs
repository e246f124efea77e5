//! A scene as flat shapes. Each primitive is where the shaders put it, in the same order, and at
//! rest. What only light can show is left out: shadows, gloss and glass.

use egui::{Color32, Pos2, Shape, Stroke, epaint::EllipseShape};
use glam::{FloatExt, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{
    polygon::{on_screen, polygon},
    style::colour,
};
use crate::{
    render::{BoardDrawing, Sight},
    view::{Colour, Form, Motion, Primitive, Projected, Projection},
};

/// What is left of a tile once there is a groove between it and the next.
const INSET: f32 = 0.955;
const FINEST: f32 = 0.7;

pub(super) fn shapes(drawing: &BoardDrawing) -> Vec<Shape> {
    let sight = Sight {
        projection: &drawing.projection,
        effects: drawing.effects,
        is_lavish: false,
    };
    let mut tracer = Tracer {
        drawing,
        projection: &drawing.projection,
        shapes: Vec::new(),
    };
    for primitive in sight.in_order(&drawing.scene).filter(|it| it.blur == 0.0) {
        match primitive.form() {
            Form::Pane => {}
            Form::Tile => tracer.tile(primitive),
            Form::Edge => tracer.edge(primitive),
            Form::Segment => tracer.segment(primitive),
            Form::Rod | Form::Frame => tracer.rod(primitive),
            Form::Ball
            | Form::Ring
            | Form::Cross
            | Form::Brackets
            | Form::Diamond
            | Form::Triangle => {
                tracer.mark(primitive);
            }
        }
    }
    tracer.shapes
}

struct Tracer<'a> {
    drawing: &'a BoardDrawing,
    projection: &'a Projection,
    shapes: Vec<Shape>,
}

impl Tracer<'_> {
    /// As `place_slab` in `shaders/slab.wgsl`.
    fn tile(&mut self, tile: &Primitive) {
        let (projection, palette) = (self.projection, self.drawing.palette);
        let closedness = projection.blend.y;
        let size = tile.radius.lerp(tile.closed.w, closedness) * self.footing(tile);
        let [right, front, up] = projection.lens.tile.map(|axis| axis * size);
        let [right, front, up] = [INSET * right, INSET * front, 0.5 * up];
        let middle = projection.lens.matrix * tile.cells[0] - up * (1.0 - closedness);
        let centre = projection.seen_on_screen(middle);
        let to_eye = Vec3::Z - centre.in_3d * projection.lens.perspective.y;
        let shift = tile.nudge * self.unit(centre);
        let fill = tile.colour.lerp(tile.closed, closedness).xyz();
        let rim = self.ink(tile, tile.rim.xyz());
        let thin = Stroke::new(FINEST, rim);

        // The top comes last, so that its rim is whole.
        for [out, along, across] in [[right, front, up], [front, up, right], [up, right, front]] {
            let is_top = out == up;
            let facing = along.xyz().cross(across.xyz()).normalize_or_zero();
            if !is_top && facing.dot(to_eye).abs() < 0.02 {
                continue;
            }
            let face = middle + out * out.xyz().dot(to_eye).signum();
            let corners = [
                along + across,
                along - across,
                -along - across,
                across - along,
            ]
            .map(|corner| self.place(projection.seen_on_screen(face + corner).position + shift));
            if is_top {
                let stroke = Stroke::new(tile.rim.w.max(FINEST), rim);
                let fill = self.ink(tile, fill);
                (self.shapes).push(Shape::convex_polygon(corners.into(), fill, stroke));
            } else {
                let shade = palette.shade * if out == right { 0.8 } else { 0.5 };
                let wall = fill.lerp(tile.rim.xyz(), 0.2) * (1.0 - shade);
                self.shapes.push(polygon(corners, self.ink(tile, wall)));
                self.shapes
                    .push(Shape::line([&corners[..], &corners[..1]].concat(), thin));
            }
        }
    }

    /// As `edge_opacity` in `shaders/line.wgsl`.
    fn edge(&mut self, edge: &Primitive) {
        let projection = self.projection;
        let [start, end] = edge.cells;
        let mut inner = start.abs().map(|it| f32::from(it < 0.99));
        inner.w *= f32::from(projection.shape.dimensions() == 4);
        let in_a_cube = (1.0 - 0.5 * (end - start)).dot(projection.slicing);
        let outer = (0.26 * projection.wholeness).lerp(0.6, in_a_cube) * (1.0 - projection.blend.y);
        let within = 0.6.lerp(0.3, projection.blend.y) * inner.dot(projection.slicing);
        let opacity = (1.0 - inner.element_sum()) * outer + within;

        let lens = projection.lens.matrix + projection.lens.margin;
        let ends = edge
            .cells
            .map(|it| projection.seen_on_screen(lens * it).position);
        let ink = self.ink(edge, edge.colour.xyz());
        self.stroke(&ends, 1.0, ink.gamma_multiply(opacity.clamp(0.0, 1.0)));
    }

    /// As `place_line`.
    fn segment(&mut self, segment: &Primitive) {
        let [start, end] = segment.cells.map(|it| self.projection.to_screen(it));
        let units = Vec2::new(self.unit(start), self.unit(end));
        let span = start.position.distance(end.position);
        let gaps = (Vec2::from(segment.gaps) * units).min(Vec2::splat(0.3 * span));
        let ends = shortened([start.position, end.position], gaps);
        let is_counted = segment.motion() == Motion::Count;
        let unit = (0.5 * units.element_sum()).min(26.0) * if is_counted { 0.25 } else { 1.0 };
        let width = (2.0 * segment.thickness * unit).max(1.2);
        // In ink, a casing would rub out one arm of any X that the line runs along.
        if segment.solidity > 0.0 && !is_counted && !self.drawing.palette.is_ink {
            self.stroke(
                &ends,
                width + 2.0,
                self.ink(segment, self.drawing.palette.ground.0),
            );
        }
        self.stroke(&ends, width, self.ink(segment, segment.colour.xyz()));
    }

    /// As `place_tube` in `shaders/tube.wgsl`, for the forms that have two ends.
    fn rod(&mut self, rod: &Primitive) {
        let lens = &self.projection.lens;
        let on_tile = |offset: Vec4| lens.tile[0] * offset.x + lens.tile[1] * offset.y;
        let is_frame = rod.form() == Form::Frame;
        if is_frame && self.is_joined(rod, on_tile(rod.offsets[0] + rod.offsets[1])) {
            return;
        }
        let end = |index: usize| {
            let (seen, offset) = (lens.matrix * rod.cells[index], rod.offsets[index]);
            if is_frame {
                let end = self.projection.seen_on_screen(seen + on_tile(offset));
                return (end.position, self.unit(end));
            }
            let centre = self.projection.seen_on_screen(seen);
            let turned = lens.rigid * offset;
            let away = Vec2::new(turned.x, -turned.y) / (1.0 - 0.3 * turned.w);
            let unit = self.unit(centre);
            (
                centre.position + (away + self.displacement(rod)) * unit,
                unit,
            )
        };
        let ((first, first_unit), (last, last_unit)) = (end(0), end(1));
        let gaps = Vec2::from(rod.gaps) * Vec2::new(first_unit, last_unit);
        let width = self.width(rod, 0.5 * (first_unit + last_unit));
        let ink = self.ink(rod, rod.colour.xyz());
        self.stroke(&shortened([first, last], gaps), width, ink);
    }

    /// Whether a framed tile lies against this side of a frame. As `exposure`.
    fn is_joined(&self, side: &Primitive, outwards: Vec4) -> bool {
        let on_board = (self.projection.lens.rigid.transpose() * outwards.normalize()).xy();
        let has_next = side.neighbours % 2.0;
        let has_previous = (side.neighbours / 2.0).floor();
        (on_board * has_next)
            .max(-on_board * has_previous)
            .max_element()
            > 0.995
    }

    /// The same, for the forms that stand on one cell.
    fn mark(&mut self, mark: &Primitive) {
        let projection = self.projection;
        let point = projection.to_screen(mark.cells[0]);
        let centre = point.position + self.displacement(mark) * self.unit(point);
        let radius = mark.radius * self.unit(point) * self.footing(mark);
        let width = self.width(mark, self.unit(point));
        let ink = self.ink(mark, mark.colour.xyz());
        let paths: Vec<Vec<[f32; 2]>> = match mark.form() {
            Form::Ball => {
                let casing = self.ink(mark, self.drawing.palette.ground.0);
                let casing = Stroke::new((0.1 * width).min(1.2) * mark.solidity, casing);
                let ball = egui::epaint::CircleShape {
                    center: self.place(centre),
                    radius: 0.5 * width,
                    fill: ink,
                    stroke: casing,
                };
                return self.shapes.push(ball.into());
            }
            Form::Ring => {
                let squash = projection.piece_plane.determinant();
                // egui strokes an ellipse outside its radius.
                let inside = (egui::vec2(1.0, squash) * radius - egui::Vec2::splat(0.5 * width))
                    .max(egui::Vec2::splat(0.1));
                let ring = EllipseShape::stroke(self.place(centre), inside, (width, ink));
                return self.shapes.push(ring.into());
            }
            Form::Cross => vec![
                vec![[-1.0, -1.0], [1.0, 1.0]],
                vec![[-1.0, 1.0], [1.0, -1.0]],
            ],
            Form::Diamond => vec![vec![
                [1.0, 0.0],
                [0.0, 1.0],
                [-1.0, 0.0],
                [0.0, -1.0],
                [1.0, 0.0],
            ]],
            Form::Triangle => vec![vec![[0.0, -1.0], [0.866, 0.5], [-0.866, 0.5], [0.0, -1.0]]],
            _ => Vec::from(
                [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
                    .map(|[x, y]| vec![[0.5 * x, y], [x, y], [x, 0.5 * y]]),
            ),
        };
        for path in paths {
            let place =
                |&corner: &[f32; 2]| centre + projection.piece_plane * Vec2::from(corner) * radius;
            self.stroke(&Vec::from_iter(path.iter().map(place)), width, ink);
        }
    }

    fn stroke(&mut self, points: &[Vec2], width: f32, ink: Color32) {
        if ink.a() > 0 {
            let points = points.iter().map(|&point| self.place(point)).collect();
            self.shapes.push(Shape::line(points, (width, ink)));
        }
    }

    fn place(&self, point: Vec2) -> Pos2 {
        on_screen(self.drawing.rect.min, point)
    }

    /// A piece's radius there.
    fn unit(&self, point: Projected) -> f32 {
        self.projection.piece_radius * point.magnification
    }

    fn width(&self, tube: &Primitive, unit: f32) -> f32 {
        let is_stroke = tube.thickness < 0.102 && tube.solidity == 0.0;
        let unit = if is_stroke { unit.min(30.0) } else { unit };
        (2.0 * tube.thickness * unit * self.footing(tube)).max(FINEST)
    }

    fn footing(&self, primitive: &Primitive) -> f32 {
        (primitive.footing.x).lerp(primitive.footing.y, self.projection.on_rods)
    }

    fn displacement(&self, primitive: &Primitive) -> Vec2 {
        primitive.nudge - Vec2::Y * primitive.height * self.projection.standing
    }

    /// With the primitive's opacity, and dimmed as it is.
    fn ink(&self, primitive: &Primitive, rgb: Vec3) -> Color32 {
        let dimming = primitive.dimming * self.drawing.effects.dimming;
        let rgb = Colour(rgb).mix(self.drawing.palette.ground, dimming);
        let presence = primitive.presence.dot(self.projection.blend);
        let opacity = primitive.colour.w * presence * (8.0 * self.footing(primitive)).min(1.0);
        colour(rgb).gamma_multiply(opacity.clamp(0.0, 1.0))
    }
}

/// By so much at each end.
fn shortened([first, last]: [Vec2; 2], gaps: Vec2) -> [Vec2; 2] {
    let along = (last - first).normalize_or_zero();
    [first + along * gaps.x, last - along * gaps.y]
}
