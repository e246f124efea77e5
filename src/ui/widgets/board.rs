//! A board with its lettering. The window and exported pictures both draw through this.

use std::sync::Arc;

use egui::{Align2, Painter, Pos2, Rect, Shape, epaint::TextShape, vec2};

use super::{
    arrows,
    style::{CARD_CORNER, colour, strong},
    vector,
};
use crate::{
    render::BoardDrawing,
    rules::{Cell, Player},
    view::{AxisLabel, Colour, Palette, Projection, insight::AXIS_NAMES, lattice_point},
};

const SMALLEST_NUMBER: f32 = 6.0;

/// The id of the main board's widget.
pub fn board_id() -> egui::Id {
    egui::Id::unique("board")
}

/// How a board's solids are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// By the shaders.
    Lit,
    /// As flat shapes, which need no GPU and can be written as SVG.
    Vector,
}

pub fn paint_board(painter: &Painter, drawing: BoardDrawing) {
    paint_board_in(Medium::Lit, painter, drawing);
}

pub fn paint_board_in(medium: Medium, painter: &Painter, drawing: BoardDrawing) {
    let scene = Arc::clone(&drawing.scene);
    let lettering = Lettering {
        painter,
        corner: drawing.rect.min,
        projection: drawing.projection,
        palette: drawing.palette,
    };
    let win_progress = drawing.effects.win_progress;
    match medium {
        Medium::Lit => _ = painter.add(drawing),
        Medium::Vector => painter.extend(vector::shapes(&drawing)),
    }
    // Plates first, so that where labels are crowded none covers its neighbour's text.
    let labels = lettering.projection.labels().into_iter();
    let (plates, texts): (Vec<Shape>, Vec<Shape>) = labels
        .map(|label| lettering.label(label, scene.pointed))
        .unzip();
    painter.extend(plates);
    painter.extend(texts);
    for &(cell, gains) in &scene.scores {
        lettering.paint_gains(cell, gains);
    }
    for &(cell, number, ink) in &scene.numbers {
        lettering.paint_number(cell, number, ink);
    }
    for (number, &(cell, mover)) in (1..).zip(&scene.ghosts) {
        lettering.paint_ghost_number(cell, mover, number);
    }
    let Lettering {
        corner,
        ref projection,
        palette,
        ..
    } = lettering;
    arrows::paint(painter, corner, projection, palette, &scene.arrows);
    if !scene.count.is_empty() && win_progress < 1.0 {
        lettering.paint_count(&scene.count, win_progress);
    }
}

struct Lettering<'a> {
    painter: &'a Painter,
    /// The board's top left.
    corner: Pos2,
    projection: Projection,
    palette: &'a Palette,
}

impl Lettering<'_> {
    /// A label's plate and its text. Those that name the cell under the pointer light up.
    fn label(&self, label: AxisLabel, pointed: Option<Cell>) -> (Shape, Shape) {
        let palette = self.palette;
        let shape = self.projection.shape;
        let is_lit = pointed.is_some_and(|cell| shape.coords(cell)[label.axis] == label.index);
        let names_layer = shape.dimensions() > 2 && label.axis == shape.dimensions() - 1;
        let ink = if names_layer {
            colour(palette.layer(shape, label.index))
        } else if is_lit {
            colour(palette.text)
        } else {
            colour(palette.muted)
        };
        let share = if label.is_slice { 0.82 } else { 0.68 };
        let font = strong(self.projection.label_height * share);
        let name = format!("{}{}", AXIS_NAMES[label.axis], label.index + 1);
        let text = self.painter.layout_no_wrap(name, font, ink);
        let area = Rect::from_center_size(self.place(label.centre), text.size());
        // Away from a clean view a label may lie over anything. In one, an edge may still cross it.
        let (fill, padding) = if is_lit || self.projection.tidiness < 0.5 {
            (palette.raised, 4.0)
        } else {
            (palette.ground, 2.0)
        };
        let fill = colour(fill).gamma_multiply(label.opacity);
        let plate = Shape::rect_filled(area.expand2(vec2(padding, 0.0)), 5, fill);
        let text = TextShape::new(area.min, text, ink).with_opacity_factor(label.opacity);
        (plate, text.into())
    }

    /// What X and O would score on a cell: side by side if both would.
    fn paint_gains(&self, cell: Cell, gains: [usize; 2]) {
        let projection = &self.projection;
        let point = projection.to_screen(lattice_point(projection.shape, cell));
        if projection.is_hidden(cell) {
            return;
        }
        // Whole sizes, so that turning the board does not fill the font atlas.
        let size = (projection.piece_radius * point.magnification * 0.9)
            .clamp(8.0, 22.0)
            .round();
        let is_shared = gains.iter().all(|&gain| gain > 0);
        for side in Player::BOTH {
            let gain = gains[side.index()];
            if gain == 0 {
                continue;
            }
            let aside = match side {
                _ if !is_shared => 0.0,
                Player::X => -0.675 * size,
                Player::O => 0.675 * size,
            };
            self.painter.text(
                self.place(point.position) + vec2(aside, 0.0),
                Align2::CENTER_CENTER,
                format!("+{gain}"),
                strong(size),
                colour(self.palette.player(side)),
            );
        }
    }

    fn paint_number(&self, cell: Cell, number: usize, ink: Colour) {
        let projection = &self.projection;
        let point = projection.to_screen(lattice_point(projection.shape, cell));
        let size = (projection.piece_radius * point.magnification * 1.05).round();
        if size >= SMALLEST_NUMBER && !projection.is_hidden(cell) {
            let (at, font) = (self.place(point.position), strong(size.min(40.0)));
            (self.painter).text(at, Align2::CENTER_CENTER, number, font, colour(ink));
        }
    }

    /// At its shoulder, so that the ghost itself still shows.
    fn paint_ghost_number(&self, cell: Cell, mover: Player, number: usize) {
        let projection = &self.projection;
        let point = projection.to_screen(lattice_point(projection.shape, cell));
        let reach = projection.piece_radius * point.magnification;
        let radius = (0.5 * reach).clamp(6.0, 11.0).round();
        let centre = self.place(point.position) + 0.7 * vec2(reach, -reach);
        let ground = colour(self.palette.ground);
        let ink = colour(self.palette.player(mover));
        self.painter.circle(centre, radius, ink, (1.0, ground));
        let font = strong((1.3 * radius).round());
        (self.painter).text(centre, Align2::CENTER_CENTER, number, font, ground);
    }

    /// The score so far, while the lines are counted out.
    fn paint_count(&self, count: &[(Player, f32)], progress: f32) {
        let size = (0.07 * self.projection.viewport.min_element()).clamp(16.0, 40.0);
        let size = size.round();
        let panel = Rect::from_min_size(self.corner + vec2(8.0, 4.0), size * vec2(4.2, 1.4));
        let fill = colour(self.palette.surface);
        self.painter.rect_filled(panel, CARD_CORNER, fill);
        let write = |text: String, aside: f32, ink: Colour| {
            let at = panel.center() + vec2(aside * size, 0.0);
            let centred = Align2::CENTER_CENTER;
            self.painter
                .text(at, centred, text, strong(size), colour(ink));
        };
        write(":".to_owned(), 0.0, self.palette.muted);
        for (side, aside) in Player::BOTH.into_iter().zip([-1.1, 1.1]) {
            let is_counted = |&&(owner, at): &&(Player, f32)| owner == side && at <= progress;
            let so_far = count.iter().filter(is_counted).count();
            write(so_far.to_string(), aside, self.palette.player(side));
        }
    }

    fn place(&self, point: glam::Vec2) -> Pos2 {
        self.corner + vec2(point.x, point.y)
    }
}
