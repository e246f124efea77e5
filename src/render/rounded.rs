//! Rounded rectangles as nine quads each, with the corners cut by the fill shader.
//!
//! egui would make each one from a hundred triangles or more, many of them slivers across its whole
//! width, and a software driver spends longer on those than on the board.

use egui::{
    Color32, Mesh, Rect, Shape, StrokeKind,
    emath::GuiRounding,
    epaint::{RectShape, Vertex},
    pos2,
};

/// Shapes that cannot be done this way are left to egui.
pub(super) fn simplify(shape: &mut Shape, pixels_per_point: f32) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                simplify(shape, pixels_per_point);
            }
        }
        Shape::Rect(rect) if is_simple(rect) => {
            *shape = Shape::mesh(mesh_of(rect, pixels_per_point))
        }
        _ => {}
    }
}

fn is_simple(shape: &RectShape) -> bool {
    // An outline is drawn as a larger shape behind the fill, which must hide it.
    let is_outline_simple = shape.stroke.is_empty()
        || (shape.stroke_kind == StrokeKind::Inside && shape.fill.is_opaque());
    let is_rounded = shape.corner_radius.is_same()
        && shape.corner_radius.nw > 0
        && shape.rect.size().min_elem() > 4.0;
    is_rounded
        && is_outline_simple
        && shape.brush.is_none()
        && shape.blur_width == 0.0
        && shape.fill != Color32::TRANSPARENT
}

fn mesh_of(shape: &RectShape, pixels_per_point: f32) -> Mesh {
    let rect = shape.rect.round_to_pixels(pixels_per_point);
    let radius = f32::from(shape.corner_radius.nw).min(rect.size().min_elem() / 2.0);
    let mut mesh = Mesh::default();
    let mut inset = 0.0;
    if !shape.stroke.is_empty() {
        let width = shape.stroke.width.round_to_pixels(pixels_per_point);
        let one_pixel = pixels_per_point.recip();
        inset = width.max(one_pixel);
        add_slices(&mut mesh, rect, radius, shape.stroke.color, true);
    }
    add_slices(
        &mut mesh,
        rect.shrink(inset),
        (radius - inset).max(0.0),
        shape.fill,
        false,
    );
    mesh
}

/// Texture coordinates run from 0, a radius in from the edge, to -1 at the edge.
fn add_slices(mesh: &mut Mesh, rect: Rect, radius: f32, color: Color32, is_hollow: bool) {
    let cuts = |from: f32, to: f32| {
        [
            (from, -1.0),
            (from + radius, 0.0),
            (to - radius, 0.0),
            (to, -1.0),
        ]
    };
    let first = mesh.vertices.len() as u32;
    for (y, v) in cuts(rect.top(), rect.bottom()) {
        for (x, u) in cuts(rect.left(), rect.right()) {
            mesh.vertices.push(Vertex {
                pos: pos2(x, y),
                uv: pos2(u, v),
                color,
            });
        }
    }
    for row in 0..3 {
        for column in 0..3 {
            let is_middle = row == 1 && column == 1;
            if is_hollow && is_middle {
                continue;
            }
            let top_left = first + 4 * row + column;
            let bottom_left = top_left + 4;
            mesh.add_triangle(top_left, top_left + 1, bottom_left);
            mesh.add_triangle(bottom_left, top_left + 1, bottom_left + 1);
        }
    }
}
