//! The names and the result, above a picture.

use egui::{
    Align2, Painter, Rect,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    rules::Player,
    ui::widgets::{colour, paint_piece, strong},
    view::{Colour, Palette},
};

const SMALLEST: f32 = 8.0;

#[derive(Clone, Debug)]
pub struct Caption {
    /// X's, then O's.
    pub names: [String; 2],
    /// With the winner, if there is one.
    pub result: Option<(Option<Player>, String)>,
}

impl Caption {
    pub(super) const HEIGHT: f32 = 52.0;

    /// The names are in one row, and the result in the next. Words are made smaller before any are
    /// cut short.
    pub(super) fn paint(&self, painter: &Painter, strip: Rect, palette: &Palette) {
        let strip = strip.shrink2(vec2(16.0, 0.0)).with_min_y(strip.top() + 6.0);
        let (names, result) = strip.split_top_bottom_at_fraction(0.52);
        let size = (strip.width() / 30.0).clamp(11.0, 18.0).round();
        let (left, right) = names.split_left_right_at_fraction(0.5);
        for (side, area) in Player::BOTH.into_iter().zip([left, right]) {
            let piece = area.left_center() + vec2(0.5 * size, 0.0);
            paint_piece(
                painter,
                piece,
                0.5 * size,
                side,
                colour(palette.player(side)),
            );
            let area = area.with_min_x(area.left() + 1.3 * size);
            write(painter, area, &self.names[side.index()], size, palette.text);
        }
        if let Some((winner, words)) = &self.result {
            let ink = winner.map_or(palette.text, |winner| palette.player(winner));
            write(painter, result, words, (0.85 * size).round(), ink);
        }
    }
}

/// One row, from the left of the area.
pub(super) fn write(painter: &Painter, area: Rect, text: &str, size: f32, ink: Colour) {
    let room = area.width() - 2.0;
    let job = |size: f32| LayoutJob::simple_singleline(text.to_owned(), strong(size), colour(ink));
    let fitting = (size * room / painter.layout_job(job(size)).size().x).floor();
    let line = painter.layout_job(LayoutJob {
        wrap: TextWrapping::truncate_at_width(area.width()),
        ..job(fitting.clamp(SMALLEST.min(size), size))
    });
    let place = Align2::LEFT_CENTER.anchor_size(area.left_center(), line.size());
    painter.galley(place.min, line, colour(ink));
}
