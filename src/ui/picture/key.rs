//! The key to the kinds of line, under a picture that shows some.

use egui::{Align2, Painter, Rect, vec2};

use crate::{
    rules::{Board, Line},
    ui::widgets::{colour, regular},
    view::{Palette, families::axes_of},
};

pub(super) const HEIGHT: f32 = 30.0;

pub(super) fn paint(
    painter: &Painter,
    strip: Rect,
    board: Board,
    lines: &[Line],
    palette: &Palette,
) {
    let count = |axes: usize| {
        lines
            .iter()
            .filter(|&&it| axes_of(board, it) == axes)
            .count()
    };
    let kinds = (1..=board.shape().dimensions()).filter(|&axes| count(axes) > 0);
    let width = ((strip.width() - 24.0) / 4.0).min(170.0);
    let size = (width / 12.0).round();
    let mut at = strip.left_center() + vec2(16.0, 0.0);
    for axes in kinds {
        let stroke = (
            1.6 * palette.line_weight(axes),
            colour(palette.line_kind(axes)),
        );
        painter.line_segment([at, at + vec2(1.8 * size, 0.0)], stroke);
        let noun = if axes == 1 { "axis" } else { "axes" };
        let words = format!("{} along {axes} {noun}", count(axes));
        let start = at + vec2(2.4 * size, 0.0);
        painter.text(
            start,
            Align2::LEFT_CENTER,
            words,
            regular(size),
            colour(palette.text),
        );
        at.x += width;
    }
}
