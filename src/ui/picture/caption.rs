//! The names and the result, above a picture.

use egui::{
    Align2, Painter, Rect,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    rules::Player,
    ui::widgets::{colour, paint_piece, strong},
    view::Palette,
};

#[derive(Clone, Debug)]
pub struct Caption {
    /// X's, then O's.
    pub names: [String; 2],
    /// With the winner, if there is one.
    pub result: Option<(Option<Player>, String)>,
}

impl Caption {
    pub(super) const HEIGHT: f32 = 44.0;

    /// The names take the left of the strip and the result the right. What is too long is cut
    /// short.
    pub(super) fn paint(&self, painter: &Painter, strip: Rect, palette: &Palette) {
        let strip = strip.shrink2(vec2(16.0, 0.0));
        let size = (strip.width() / 34.0).clamp(11.0, 18.0).round();
        let line = |text: &str, ink, width: f32| {
            let job = LayoutJob::simple_singleline(text.to_owned(), strong(size), colour(ink));
            painter.layout_job(LayoutJob {
                wrap: TextWrapping::truncate_at_width(width),
                ..job
            })
        };
        let mut at = strip.left_center();
        for side in Player::BOTH {
            let ink = colour(palette.player(side));
            paint_piece(painter, at + vec2(0.5 * size, 0.0), 0.5 * size, side, ink);
            let room = 0.28 * strip.width() - 2.0 * size;
            let name = line(&self.names[side.index()], palette.text, room);
            let area = Align2::LEFT_CENTER.anchor_size(at + vec2(1.4 * size, 0.0), name.size());
            painter.galley(area.min, name, colour(palette.text));
            at.x = area.right() + size;
        }
        if let Some((winner, words)) = &self.result {
            let ink = winner.map_or(palette.text, |winner| palette.player(winner));
            let result = line(words, ink, strip.right() - at.x);
            let area = Align2::RIGHT_CENTER.anchor_size(strip.right_center(), result.size());
            painter.galley(area.min, result, colour(ink));
        }
    }
}
