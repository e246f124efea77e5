//! A row about one move, as the best lines and the openings have them.

use std::sync::Arc;

use egui::{
    Color32, CursorIcon, FontId, Galley, Rect, Response, Role, Sense, Ui, WidgetInfo,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    modes::Cx,
    rules::{Cell, Player},
    ui::widgets::{button_height, colour, regular, strong},
    view::Colour,
};

const HEIGHT: f32 = 40.0;
const MARGIN: f32 = 5.0;

pub(super) struct MoveRow<'a> {
    /// What a screen reader calls such a row.
    pub kind: &'a str,
    pub cell: Cell,
    /// How many other moves are the same by symmetry.
    pub alike: usize,
    /// At the right, in the colour of the side that it favours.
    pub verdict: (Option<Player>, String),
    /// Underneath.
    pub detail: &'a str,
    pub is_lit: bool,
}

impl MoveRow<'_> {
    pub fn height(ui: &Ui) -> f32 {
        HEIGHT.max(button_height(ui))
    }

    /// Also returns what the detail leaves of the lower half.
    pub fn show(&self, ui: &mut Ui, cx: &Cx<'_>, width: f32) -> (Response, Rect) {
        let palette = cx.palette;
        let size = vec2(width, Self::height(ui));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let name = cx.mode.cell_name(self.cell);
        let (favoured, verdict) = &self.verdict;
        let alike = match self.alike {
            0 => String::new(),
            count => format!(" or {count} alike"),
        };
        let label = format!("{}: {name}{alike}, {verdict}, {}", self.kind, self.detail);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        if self.is_lit || response.hovered() {
            ui.painter().rect_filled(rect, 6, colour(palette.raised));
        }

        let inner = rect.shrink2(vec2(MARGIN, 2.0));
        let (upper, lower) = inner.split_top_bottom_at_fraction(0.5);
        let ink = favoured.map_or(palette.text, |side| palette.player(side));
        let verdict = one_row(ui, verdict, strong(12.5), colour(ink), upper.width());
        let (upper, right) = upper.split_left_right_at_x(upper.right() - verdict.size().x);
        paint(ui, verdict, right);
        let write = |text: &str, font: FontId, ink: Colour, area: Rect| {
            let galley = one_row(ui, text, font, colour(ink), area.width() - MARGIN);
            paint(ui, galley, area)
        };
        let rest = write(&name, strong(13.5), palette.text, upper);
        write(&alike, regular(11.5), palette.muted, rest);
        let rest = write(self.detail, regular(12.0), palette.muted, lower);
        (response.on_hover_cursor(CursorIcon::PointingHand), rest)
    }
}

/// At the left of the area. Returns what is left of that.
fn paint(ui: &Ui, galley: Arc<Galley>, area: Rect) -> Rect {
    let size = galley.size();
    let corner = area.left_center() - vec2(0.0, size.y / 2.0);
    ui.painter().galley(corner, galley, Color32::PLACEHOLDER);
    area.with_min_x(area.left() + size.x)
}

pub(super) fn one_row(ui: &Ui, text: &str, font: FontId, ink: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.replace('\n', " "), font, ink);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    ui.painter().layout_job(job)
}

/// A guess, by the side that it favours: "O +0.12".
pub(super) fn guess_in_words(mover: Player, score: f32) -> (Option<Player>, String) {
    let ahead = if score > 0.0 { mover } else { mover.opponent() };
    if score.abs() < 0.005 {
        (None, "Level".to_owned())
    } else {
        (Some(ahead), format!("{ahead} +{:.2}", score.abs()))
    }
}

/// A bar in X's colour, grey and O's, by these shares.
pub(super) fn paint_shares(ui: &Ui, cx: &Cx<'_>, bar: Rect, shares: [f32; 3]) {
    let palette = cx.palette;
    let inks = [
        palette.player(Player::X),
        palette.muted,
        palette.player(Player::O),
    ];
    let mut left = bar.left();
    for (share, ink) in shares.into_iter().zip(inks) {
        let part = bar.with_min_x(left).with_max_x(left + share * bar.width());
        (ui.painter_at(part)).rect_filled(bar, bar.height() / 2.0, colour(ink));
        left = part.right();
    }
}
