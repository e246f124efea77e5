//! A board with its lettering. The window and exported pictures both draw through this.

use egui::{Align2, Painter, vec2};

use super::style::{colour, strong};
use crate::{
    render::BoardDrawing,
    rules::Player,
    view::{insight::AXIS_NAMES, lattice_point},
};

pub fn paint_board(painter: &Painter, drawing: BoardDrawing) {
    let BoardDrawing {
        rect,
        projection,
        palette,
        ..
    } = drawing;
    let (shape, scene) = (projection.shape, drawing.scene.clone());
    let place = |point: glam::Vec2| rect.min + vec2(point.x, point.y);
    painter.add(drawing);
    for label in projection.labels() {
        // The four that name the cell under the pointer light up.
        let is_lit = scene
            .pointed
            .is_some_and(|cell| shape.coords(cell)[label.axis] == label.index);
        let ink = match label.axis + 1 == shape.dimensions() && label.axis > 1 {
            true => palette.layer(shape, label.index),
            false if is_lit => palette.text,
            false => palette.muted,
        };
        let font = strong(projection.label_height * if label.is_slice { 0.82 } else { 0.68 });
        let text = painter.layout_no_wrap(
            format!("{}{}", AXIS_NAMES[label.axis], label.index + 1),
            font,
            colour(ink),
        );
        let area = egui::Rect::from_center_size(place(label.centre), text.size());
        if is_lit {
            painter.rect_filled(
                area.expand2(vec2(4.0, 0.0)),
                5,
                colour(palette.raised).gamma_multiply(label.opacity),
            );
        }
        painter.add(
            egui::epaint::TextShape::new(area.min, text, colour(ink))
                .with_opacity_factor(label.opacity),
        );
    }
    for &(cell, gains) in &scene.scores {
        let point = projection.to_screen(lattice_point(shape, cell));
        let sides: Vec<Player> = Player::BOTH
            .into_iter()
            .filter(|side| gains[side.index()] > 0)
            .collect();
        // Whole sizes, so that turning the board does not fill the font atlas.
        let size = (projection.piece_radius * point.magnification * 0.9)
            .clamp(8.0, 22.0)
            .round();
        for (slot, &side) in sides.iter().enumerate() {
            let aside = vec2(slot as f32 - (sides.len() - 1) as f32 / 2.0, 0.0) * 1.35 * size;
            let (text, ink) = (
                format!("+{}", gains[side.index()]),
                colour(palette.player(side)),
            );
            painter.text(
                place(point.position) + aside,
                Align2::CENTER_CENTER,
                text,
                strong(size),
                ink,
            );
        }
    }
}
