//! Paints a line of moves over the board: a numbered disc for each, and an arrow from one to the
//! next. The arrows bow, so that none is taken for a line of the board.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, epaint::QuadraticBezierShape, vec2};

use super::style::{colour, strong};
use crate::{
    rules::Cell,
    view::{Arrows, Palette, Projection, lattice_point},
};

/// How far an arrow's control point lies to its side, as a share of its length.
const BOW: f32 = 0.16;
/// Each arrow is this much fainter than the one before.
const FADE: f32 = 0.84;

#[derive(Clone, Copy)]
struct Disc {
    centre: Pos2,
    radius: f32,
}

/// `corner` is the board's top left.
pub(super) fn paint(
    painter: &Painter,
    corner: Pos2,
    projection: &Projection,
    palette: &Palette,
    arrows: &Arrows,
) {
    let disc = |cell: Cell| {
        let point = projection.to_screen(lattice_point(projection.shape, cell));
        let radius = projection.piece_radius * point.magnification * 0.8;
        Disc {
            centre: corner + vec2(point.position.x, point.position.y),
            // Whole sizes, so that turning the board does not fill the font atlas.
            radius: radius.clamp(7.0, 16.0).round(),
        }
    };
    let ground = colour(palette.ground);

    let mut last = arrows.from;
    let mut opacity = 1.0;
    for &(cell, mover) in &arrows.moves {
        if let Some(from) = last.filter(|_| !arrows.is_bare) {
            let ink = colour(palette.player(mover)).gamma_multiply(opacity);
            paint_arrow(
                painter,
                disc(from),
                disc(cell),
                ink,
                ground.gamma_multiply(0.6 * opacity),
            );
            opacity *= FADE;
        }
        last = Some(cell);
    }

    // Last first, so that where two overlap the earlier move can be read.
    for (index, &(cell, mover)) in arrows.moves.iter().enumerate().rev() {
        let Disc { centre, radius } = disc(cell);
        let ink = colour(palette.player(mover));
        painter.circle(centre, radius, ink, Stroke::new(1.5, ground));
        let font = strong((1.35 * radius).round());
        painter.text(centre, Align2::CENTER_CENTER, index + 1, font, ground);
    }
}

/// From rim to rim, with a `halo` that keeps it clear of whatever it crosses.
fn paint_arrow(painter: &Painter, from: Disc, to: Disc, ink: Color32, halo: Color32) {
    let width = (0.24 * to.radius).max(2.0);
    let head = 3.4 * width;
    let span = to.centre - from.centre;
    if span.length() < from.radius + to.radius + 1.5 * head {
        return;
    }
    let control = from.centre + 0.5 * span + BOW * span.rot90();
    let rim = |disc: Disc| disc.centre + (control - disc.centre).normalized() * (disc.radius + 2.0);
    let tip = rim(to);
    let back = (control - tip).normalized();
    let neck = tip + head * back;
    let wing = 0.55 * head * back.rot90();
    for (colour, margin) in [(halo, 1.5), (ink, 0.0)] {
        let stroke = Stroke::new(width + 2.0 * margin, colour);
        let points = [rim(from), control, neck];
        let clear = Color32::TRANSPARENT;
        painter.add(QuadraticBezierShape::from_points_stroke(
            points, false, clear, stroke,
        ));
        let outline = Stroke::new(2.0 * margin, colour);
        painter.add(Shape::convex_polygon(
            vec![tip, neck - wing, neck + wing],
            colour,
            outline,
        ));
    }
}
