//! The board's bare edges, with the section in its place among them. A tesseract is drawn as a cube
//! within a cube.

use egui::{Rect, Stroke, vec2};
use glam::{Mat3, Mat4, Vec4, Vec4Swizzles};

use super::{Canvas, SectionFigure, eye};
use crate::{
    ui::widgets::{colour, polygon},
    view::{board_axes, tesseract_corner},
};

/// One over the eye's distance along w.
const PERSPECTIVE: f32 = 0.3;

pub(super) fn paint(canvas: &Canvas<'_>, area: Rect, figure: &SectionFigure, turn: Mat4) {
    let (painter, palette) = (canvas.painter, canvas.palette);
    let cut = &figure.cut;
    let (name, radius, eye, turn) = match cut.shape.dimensions() {
        2 => ("The square", 1.5, Mat3::IDENTITY, Mat4::IDENTITY),
        3 => ("The cube", 1.75, eye(figure.look), turn),
        _ => ("The tesseract", 2.5, eye(figure.look), turn),
    };
    let solid = cut.whole();
    // A side that arrives all at once is the answer already.
    let is_withheld = figure.is_hidden && cut.depth == -1.0 && cut.reach() < 1.001;
    let detail = if is_withheld {
        "before it arrives"
    } else {
        "with the cut marked"
    };
    let area = canvas.head(area, 1.0, [name.to_owned(), detail.to_owned()]);
    let scale = 0.48 * area.width() / radius;
    let on_board = board_axes(cut.shape);
    let seen = |point: Vec4| {
        let turned = turn * (point * on_board);
        eye * turned.xyz() / (1.0 - PERSPECTIVE * turned.w)
    };
    let place = |point: Vec4| area.center() + scale * vec2(seen(point).x, -seen(point).y);
    let weight = (area.width() / 170.0).clamp(1.0, 3.0);

    // Far edges are fainter, which tells the eye which way round the figure is.
    for index in 0..1 << cut.shape.dimensions() {
        for axis in (0..cut.shape.dimensions()).filter(|axis| index & (1 << axis) == 0) {
            let ends = [index, index | 1 << axis].map(tesseract_corner);
            let nearness = (0.5 + 0.3 * seen(ends[0].midpoint(ends[1])).z).clamp(0.0, 1.0);
            let ink = palette.ground.mix(palette.muted, 0.5 + 0.5 * nearness);
            painter.line_segment(
                ends.map(place),
                (weight * (0.5 + 0.4 * nearness), colour(ink)),
            );
        }
    }

    if is_withheld {
        return;
    }
    let ink = colour(palette.heat(0.5).mix(palette.accent, 0.8));
    for face in &solid.faces {
        let corners = face.corners.iter().map(|&it| place(solid.corners[it]));
        painter.add(polygon(corners, ink.gamma_multiply(0.17)));
    }
    for edge in solid.edges() {
        let ends = edge.map(|corner| place(solid.corners[corner]));
        painter.line_segment(ends, Stroke::new(1.2 * weight, ink));
    }
    for &corner in &solid.corners {
        painter.circle_filled(place(corner), 1.8 * weight, colour(palette.text));
    }
}
