//! One picture, and how it is laid out at any size.

use std::sync::Arc;

use egui::{Id, Painter, Pos2, Rect};
use glam::{UVec2, Vec2};

use super::{Caption, key, svg};
use crate::{
    render::BoardDrawing,
    rules::{Cell, Position},
    ui::{
        figures::Figure,
        widgets::{Medium, on_screen, paint_board_in},
    },
    view::{Detail, Effects, Framing, Marks, Projection, Scene},
};

/// A picture's shorter side is laid out as at most this many points, so labels and strokes grow
/// with a large one.
const POINTS: f32 = 800.0;
const SMALLEST_LETTERED: f32 = 240.0;

/// Everything that decides a picture but its size.
#[derive(Clone, Debug)]
pub struct Shot {
    pub position: Position,
    pub marks: Marks,
    /// With no height for labels, the figure has no words either.
    pub framing: Framing,
    pub effects: Effects,
    pub detail: Detail,
    pub caption: Option<Caption>,
    /// Beside the board, or in its place.
    pub figure: Option<Figure>,
}

impl Shot {
    /// With every animation at its end. One picture can afford every effect, with a GPU or without.
    pub fn still(position: Position, marks: Marks, framing: Framing) -> Self {
        Self {
            effects: Effects::at_rest(&position),
            detail: Detail::Full,
            position,
            marks,
            framing,
            caption: None,
            figure: None,
        }
    }

    /// What a picture of so many pixels is laid out in, and its pixels for each point.
    pub fn page(pixels: [u32; 2]) -> (Rect, f32) {
        let size = UVec2::from(pixels).as_vec2();
        let scale = (size.min_element() / POINTS).max(1.0);
        let corner = on_screen(Pos2::ZERO, size / scale);
        (Rect::from_min_max(Pos2::ZERO, corner), scale)
    }

    /// Where each playable cell's centre falls, in pixels from the top left.
    pub fn centres(&self, pixels: [u32; 2]) -> Vec<(Cell, Vec2)> {
        let (page, scale) = Self::page(pixels);
        let Some((rect, projection)) = self.board_on(page) else {
            return Vec::new();
        };
        let corner = Vec2::new(rect.left(), rect.top());
        let cells = self.position.board().playable_cells();
        let centre = |cell: Cell| (cell, (corner + projection.centre(cell)) * scale);
        cells.map(centre).collect()
    }

    pub fn to_svg(&self, pixels: [u32; 2]) -> String {
        let (page, _) = Self::page(pixels);
        let size = pixels.map(|side| side.to_string());
        let ground = self.marks.theme.palette().ground;
        svg::document(page, &size, ground, |painter| {
            self.paint(painter, page, Medium::Vector)
        })
    }

    /// All but the ground.
    pub fn paint(&self, painter: &Painter, page: Rect, medium: Medium) {
        let palette = self.marks.theme.palette();
        if let Some((rect, projection)) = self.board_on(page) {
            let drawing = BoardDrawing {
                id: Id::unique("picture"),
                rect,
                scene: Arc::new(Scene::new(&self.position, &self.marks)),
                projection,
                palette,
                effects: self.effects,
                detail: self.detail,
            };
            paint_board_in(medium, &painter.with_clip_rect(rect), drawing);
            if self.has_key() {
                let (strip, board) = (page.with_min_y(rect.bottom()), self.position.board());
                key::paint(painter, strip, board, &self.marks.exhibited, palette);
            }
        }
        let body = self.below_caption(page);
        if let Some(figure) = &self.figure {
            let (_, area) = figure.divide(body);
            figure.paint(painter, area, palette, self.framing.label_height > 0.0);
        }
        if let Some(caption) = self.caption.as_ref().filter(|_| body != page) {
            caption.paint(painter, page.with_max_y(body.top()), palette);
        }
    }

    fn has_key(&self) -> bool {
        !self.marks.exhibited.is_empty() && self.framing.label_height > 0.0
    }

    /// A thumbnail has no room for lettering.
    fn below_caption(&self, page: Rect) -> Rect {
        match &self.caption {
            Some(_) if page.size().min_elem() >= SMALLEST_LETTERED => {
                page.with_min_y(page.top() + Caption::HEIGHT)
            }
            _ => page,
        }
    }

    fn board_on(&self, page: Rect) -> Option<(Rect, Projection)> {
        let mut body = self.below_caption(page);
        if self.has_key() {
            body.max.y -= key::HEIGHT;
        }
        let rect = (self.figure.as_ref()).map_or(Some(body), |figure| figure.divide(body).0)?;
        let mut framing = self.framing;
        if page.size().min_elem() < SMALLEST_LETTERED {
            framing.label_height = 0.0;
        }
        let size = Vec2::new(rect.width(), rect.height());
        Some((rect, Projection::new(&framing, size)))
    }
}
