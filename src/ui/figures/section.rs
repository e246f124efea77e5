//! A section as a lit solid, whole or as the cells that it cuts, with their pieces.

use egui::{Align2, Color32, Pos2, Rect, Stroke, vec2};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::{Canvas, eye, name_of_section, parts_of_section};
use crate::{
    rules::{Cell, Player, Position},
    ui::widgets::{colour, paint_piece, polygon, strong},
    view::{
        Colour,
        section::{Cut, Face, Solid},
    },
};

/// Towards the one light, with y upwards.
const LIGHT: Vec3 = Vec3::new(-0.42, 0.66, 0.62);
/// What is left of each cell, so that it is seen as a thing of its own.
const SHRUNK: f32 = 0.8;
const SHRUNK_WHEN_FLAT: f32 = 0.94;
/// A piece is a ball of every dimension, with this much of its cell's width.
const PIECE: f32 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub struct SectionFigure {
    pub cut: Cut,
    /// Only its pieces matter.
    pub position: Position,
    pub shows_cells: bool,
    /// Radians round the upright, and from above.
    pub look: Vec2,
    /// With a turn, the board's bare outline stands beside the section, in place of the board.
    pub outline: Option<Mat4>,
    /// It is yet to be predicted.
    pub is_hidden: bool,
}

impl SectionFigure {
    pub(super) fn heading(&self) -> [String; 2] {
        if self.is_hidden {
            return ["The section".to_owned(), "What will it be?".to_owned()];
        }
        let name = name_of_section(&self.cut).to_owned();
        [name, parts_of_section(&self.cut)]
    }
}

pub(super) fn paint(canvas: &Canvas<'_>, area: Rect, figure: &SectionFigure) {
    let area = canvas.head(area, 1.0, figure.heading());
    if figure.is_hidden {
        let font = strong((0.3 * area.height()).clamp(12.0, 120.0).round());
        let ink = colour(canvas.palette.muted);
        (canvas.painter).text(area.center(), Align2::CENTER_CENTER, "?", font, ink);
        return;
    }
    let cut = &figure.cut;
    let is_flat = cut.shape.dimensions() < 4;
    let stage = Stage {
        canvas,
        cut,
        // A flat section is seen square on, in its true shape.
        eye: if is_flat {
            Mat3::IDENTITY
        } else {
            eye(figure.look)
        },
        centre: area.center(),
        scale: 0.48 * area.width() / cut.radius(),
        is_flat,
    };
    let whole = cut.whole();
    let weight = (stage.scale / 55.0).clamp(1.2, 3.5);
    let palette = canvas.palette;
    let hidden = Stroke::new(0.6 * weight, colour(palette.text).gamma_multiply(0.35));
    if figure.shows_cells {
        stage.outline(&whole, false, hidden);
        stage.cells(&figure.position);
    } else {
        let body = if palette.is_ink {
            palette.raised
        } else {
            palette.heat(0.5).mix(palette.accent, 0.5)
        };
        stage.faces(&whole, true, (body, 1.0), Stroke::NONE);
        stage.outline(&whole, false, hidden);
    }
    stage.outline(&whole, true, Stroke::new(weight, colour(palette.text)));
    for (place, &corner) in whole.corners.iter().enumerate() {
        let mut faces = whole.faces.iter().filter(|it| it.corners.contains(&place));
        if whole.faces.len() <= 1 || faces.any(|face| stage.is_near(face)) {
            let dot = stage.place(corner);
            (canvas.painter).circle_filled(dot, 1.3 * weight, colour(palette.text));
        }
    }
}

struct Stage<'a> {
    canvas: &'a Canvas<'a>,
    cut: &'a Cut,
    eye: Mat3,
    centre: Pos2,
    scale: f32,
    is_flat: bool,
}

impl Stage<'_> {
    fn place(&self, point: Vec4) -> Pos2 {
        let seen = self.eye * self.cut.in_section(point) * self.scale;
        self.centre + vec2(seen.x, -seen.y)
    }

    /// With pieces on the board the cells are open, so that those inside can be seen.
    fn cells(&self, position: &Position) {
        let (palette, shape) = (self.canvas.palette, self.cut.shape);
        let is_open = position.piece_count() > 0 && !self.is_flat;
        for (cell, mut solid) in self.back_to_front() {
            if position.board().banned() == Some(cell) {
                continue;
            }
            let middle = solid.middle();
            let shrunk = if self.is_flat {
                SHRUNK_WHEN_FLAT
            } else {
                SHRUNK
            };
            for corner in &mut solid.corners {
                *corner = middle.lerp(*corner, shrunk);
            }
            let layer = palette.layer(shape, shape.coords(cell)[shape.dimensions() - 1]);
            let owner = position.owner(cell);
            let hue = owner.map_or(layer, |owner| palette.player(owner));
            let edge = |opacity: f32| Stroke::new(1.0, colour(hue).gamma_multiply(opacity));
            let body = |tint: f32| palette.stain(hue, tint);
            match (is_open, owner) {
                // Layers of glass would cost a software driver its frame rate.
                (true, None) => self.outline(&solid, true, edge(0.4)),
                (true, Some(_)) => self.faces(&solid, false, (body(0.55), 0.85), Stroke::NONE),
                (false, None) => self.faces(&solid, true, (body(0.62), 1.0), edge(1.0)),
                (false, Some(_)) => self.faces(&solid, true, (body(0.3), 1.0), edge(1.0)),
            }
            if let Some(owner) = owner {
                self.piece(cell, owner, middle, shrunk);
            }
            if is_open && owner.is_some() {
                self.outline(&solid, true, edge(1.0));
            }
        }
    }

    /// Cells are boxes in a grid, so one can hide another only if it is no further along any axis.
    fn back_to_front(&self) -> Vec<(Cell, Solid)> {
        let to_eye = self.eye.row(2);
        let [right, up, front] = self.cut.axes;
        let towards = (right * to_eye.x + up * to_eye.y + front * to_eye.z).signum();
        let nearness = |cell: Cell| self.cut.centre_of(cell).dot(towards);
        let mut cells: Vec<(Cell, Solid)> = self.cut.cells().collect();
        cells.sort_unstable_by(|(a, _), (b, _)| nearness(*a).total_cmp(&nearness(*b)));
        cells
    }

    /// A ball's section is a smaller ball, the further the cut is from its centre.
    fn piece(&self, cell: Cell, owner: Player, middle: Vec4, shrunk: f32) {
        let (painter, palette) = (self.canvas.painter, self.canvas.palette);
        let centre = self.cut.centre_of(cell);
        let squared = (PIECE * self.cut.half_cell()).powi(2) - self.cut.height_of(centre).powi(2);
        if squared <= 0.0 {
            return;
        }
        let radius = squared.sqrt() * shrunk * self.scale;
        let at = self.place(middle.lerp(centre, shrunk));
        let body = palette.player(owner);
        painter.circle_filled(at, radius, colour(Colour(body.0 * 0.72)));
        let lit = at - vec2(0.05, 0.07) * radius;
        painter.circle_filled(lit, 0.88 * radius, colour(body));
        paint_piece(painter, at, 0.55 * radius, owner, colour(palette.ground));
    }

    fn is_near(&self, face: &Face) -> bool {
        (self.eye * face.outwards).z > 1e-3
    }

    /// The near ones or the far ones, in a colour with an opacity.
    fn faces(&self, solid: &Solid, are_near: bool, (body, opacity): (Colour, f32), edge: Stroke) {
        let darkest = 1.0 - (1.1 * self.canvas.palette.shade).clamp(0.3, 0.62);
        for face in solid.faces.iter().filter(|it| self.is_near(it) == are_near) {
            let facing = self.eye * face.outwards * if are_near { 1.0 } else { -1.0 };
            let light = darkest + (1.08 - darkest) * facing.dot(LIGHT).max(0.0);
            let fill: Color32 = colour(Colour((body.0 * light).min(Vec3::ONE)));
            let corners = face.corners.iter().map(|&it| self.place(solid.corners[it]));
            (self.canvas.painter).add(polygon(corners, fill.gamma_multiply(opacity)));
        }
        if edge.width > 0.0 {
            self.edges(solid, edge, |near, far| if are_near { near } else { far });
        }
    }

    /// The edges that can be seen, or those that cannot.
    fn outline(&self, solid: &Solid, are_seen: bool, stroke: Stroke) {
        let is_solid = solid.faces.len() > 1;
        self.edges(solid, stroke, |near, _| (near || !is_solid) == are_seen);
    }

    /// `is_wanted` is told whether an edge is on a near face, and whether on a far one.
    fn edges(&self, solid: &Solid, stroke: Stroke, is_wanted: impl Fn(bool, bool) -> bool) {
        for edge in solid.edges() {
            let is_on = |is_near: bool| {
                let mut faces = solid.faces.iter().filter(|it| self.is_near(it) == is_near);
                faces.any(|face| edge.iter().all(|corner| face.corners.contains(corner)))
            };
            if is_wanted(is_on(true), is_on(false)) {
                let ends = edge.map(|corner| self.place(solid.corners[corner]));
                self.canvas.painter.line_segment(ends, stroke);
            }
        }
    }
}
