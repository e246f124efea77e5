//! A board with its slice labels. The window and exported pictures both draw through this.

use egui::{Align2, Painter, epaint::TextShape, vec2};

use super::style::{colour, strong};
use crate::render::BoardDrawing;

pub fn paint_board(painter: &Painter, drawing: BoardDrawing) {
    let BoardDrawing { rect, projection, palette, .. } = drawing;
    painter.add(drawing);
    for label in projection.slice_labels() {
        let ink = label.layer.map_or(palette.muted, |layer| palette.layer(projection.shape, layer));
        let ink = colour(ink).gamma_multiply(label.opacity);
        let galley = painter.layout_no_wrap(label.text, strong(0.73 * projection.label_height), ink);
        let corner = rect.min + vec2(label.centre.x, label.centre.y) - galley.size() / 2.0;
        let angle = if label.upright { -std::f32::consts::FRAC_PI_2 } else { 0.0 };
        painter.add(TextShape::new(corner, galley, ink).with_angle_and_anchor(angle, Align2::CENTER_CENTER));
    }
}
