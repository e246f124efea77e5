//! A small X or O, for beside a name.

use egui::{Color32, Painter, Pos2, Sense, Stroke, Ui, vec2};

use super::style::colour;
use crate::{rules::Player, view::Palette};

pub fn paint_piece(painter: &Painter, centre: Pos2, radius: f32, player: Player, ink: Color32) {
    let stroke = Stroke::new(radius * 0.42, ink);
    match player {
        Player::O => {
            painter.circle_stroke(centre, radius * 0.58, stroke);
        }
        Player::X => {
            for arm in [vec2(0.68, 0.68), vec2(0.68, -0.68)] {
                let ends = [centre - arm * radius, centre + arm * radius];
                painter.line_segment(ends, stroke);
                // egui's lines have square ends.
                for end in ends {
                    painter.circle_filled(end, stroke.width / 2.0, ink);
                }
            }
        }
    }
}

pub fn piece(ui: &mut Ui, palette: &Palette, player: Player, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    let ink = colour(palette.player(player));
    paint_piece(ui.painter(), rect.center(), size * 0.45, player, ink);
}
