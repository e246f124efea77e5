//! The figures of Explore, which stand beside the board or in its place. They are plain shapes, so
//! the screen and an exported picture paint them with the same code.

mod outline;
mod section;
mod shell;
mod solid_names;

use egui::{Align, Painter, Rect, text::LayoutJob, vec2};
use glam::{Mat3, Vec2};

pub use self::{
    section::SectionFigure,
    shell::ShellFigure,
    solid_names::{name_of_section, parts_of_section},
};
use crate::{
    ui::widgets::{colour, regular, strong},
    view::Palette,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Section(Box<SectionFigure>),
    Shell(ShellFigure),
}

impl Figure {
    /// If not, it takes the board's place.
    pub fn is_beside_board(&self) -> bool {
        matches!(self, Self::Section(figure) if figure.outline.is_none())
    }

    /// The part of the area that it leaves to the board, if any, and its own.
    pub fn divide(&self, area: Rect) -> (Option<Rect>, Rect) {
        if self.is_beside_board() {
            let [board, own] = halves(area);
            (Some(board), own)
        } else {
            (None, area)
        }
    }

    /// `area` is its own part. Without `is_labelled` it has no words.
    pub fn paint(&self, painter: &Painter, area: Rect, palette: &Palette, is_labelled: bool) {
        let canvas = Canvas {
            painter,
            palette,
            is_labelled,
        };
        match self {
            Self::Section(figure) => match figure.outline {
                Some(turn) => {
                    let [first, second] = halves(area);
                    outline::paint(&canvas, first, figure, turn);
                    section::paint(&canvas, second, figure);
                }
                None => section::paint(&canvas, area, figure),
            },
            Self::Shell(figure) => shell::paint(&canvas, area, figure),
        }
    }

    /// What it shows, in a few words.
    pub fn description(&self) -> String {
        match self {
            Self::Section(figure) => figure.heading().join(". "),
            Self::Shell(figure) => figure.heading().join(". "),
        }
    }
}

/// Side by side, unless the area is much taller than it is wide.
fn halves(area: Rect) -> [Rect; 2] {
    let (first, second) = if area.height() > 1.15 * area.width() {
        area.split_top_bottom_at_fraction(0.5)
    } else {
        area.split_left_right_at_fraction(0.5)
    };
    [first, second]
}

/// The angle that solids are seen from: round the upright, and then from above.
fn eye(look: Vec2) -> Mat3 {
    Mat3::from_rotation_x(look.y) * Mat3::from_rotation_y(look.x)
}

struct Canvas<'a> {
    painter: &'a Painter,
    palette: &'a Palette,
    is_labelled: bool,
}

impl Canvas<'_> {
    /// Writes two lines over a figure that is `aspect` times as wide as it is tall, and returns the
    /// figure's area. Together they are in the middle of this one.
    fn head(&self, area: Rect, aspect: f32, [title, detail]: [String; 2]) -> Rect {
        let size = (area.width() / 21.0).min(area.height() / 14.0);
        let size = size.clamp(10.0, 30.0).round();
        let words = if self.is_labelled { 2.6 * size } else { 0.0 };
        let height = (area.height() - words - 4.0)
            .min(area.width() / aspect)
            .max(1.0);
        let whole = Rect::from_center_size(area.center(), vec2(height * aspect, height + words));
        if self.is_labelled {
            let mut at = whole.center_top();
            for (text, font, ink) in [
                (title, strong(size), self.palette.text),
                (
                    detail,
                    regular((0.7 * size).max(9.0).round()),
                    self.palette.muted,
                ),
            ] {
                let line = self.painter.layout_job(LayoutJob {
                    halign: Align::Center,
                    ..LayoutJob::simple_singleline(text, font, colour(ink))
                });
                let height = line.size().y;
                self.painter.galley(at, line, colour(ink));
                at.y += height;
            }
        }
        whole.with_min_y(whole.top() + words)
    }
}
