//! The Train dialog: everything there is to do alone, and how it has gone so far.

mod ladder;
mod lessons;
mod puzzles;

use egui::{Align, Layout, Ui};

pub use self::{
    ladder::{challenge_button, head_to_head},
    puzzles::days_in_words,
};
use super::{Cx, Dialog, Shared, parts::RELAY, training};
use crate::{
    engine::ladder::Ladder,
    rules::Board,
    ui::widgets::{Button, body_area, card, remark, segmented, title},
};

const BUTTON_WIDTH: f32 = 92.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainTab {
    /// On one board, or on all.
    Puzzles(Option<Board>),
    Ladder(Board),
    Lessons,
}

impl Default for TrainTab {
    fn default() -> Self {
        Self::Puzzles(None)
    }
}

pub fn open(tab: TrainTab, shared: &mut Shared) {
    training::refresh(shared);
    shared.dialog = Some(Dialog::Train(tab));
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, tab: TrainTab) {
    let is_contest =
        |board: &Board| Ladder::built_in(*board).is_some_and(Ladder::tells_levels_apart);
    let last_played = Some(cx.shared.saved().game.setup().board()).filter(is_contest);
    let tabs = [
        (
            if let TrainTab::Puzzles(_) = tab {
                tab
            } else {
                TrainTab::default()
            },
            "Puzzles",
        ),
        (
            if let TrainTab::Ladder(_) = tab {
                tab
            } else {
                TrainTab::Ladder(last_played.unwrap_or(RELAY.board()))
            },
            "Ladder",
        ),
        (TrainTab::Lessons, "Lessons"),
    ];
    cx.actions.extend(
        segmented(ui, cx.palette, "Train", Some(tab), tabs).map(|tab| Dialog::Train(tab).into()),
    );
    // As tall on every tab, so that the tabs stay under the pointer.
    body_area(ui, 1.0, 460.0)
        .auto_shrink(false)
        .id_salt(tabs.map(|(it, _)| it == tab))
        .show(ui, |ui| match tab {
            TrainTab::Puzzles(board) => puzzles::show(ui, cx, board),
            TrainTab::Ladder(board) => ladder::show(ui, cx, board),
            TrainTab::Lessons => lessons::show(ui, cx),
        });
}

/// A card with a heading, a line under it, and the button that starts it. Returns whether that was
/// clicked.
fn offer(
    ui: &mut Ui,
    cx: &Cx<'_>,
    [heading, detail]: [&str; 2],
    button: Button<'_>,
    name: &str,
) -> bool {
    card(ui, cx.palette, None, |ui| {
        let row = egui::vec2(ui.available_width(), 38.0);
        let contents = |ui: &mut Ui| {
            let is_clicked = button
                .width(BUTTON_WIDTH)
                .show(ui)
                .accessible_name(name)
                .clicked();
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                title(ui, heading);
                remark(ui, detail);
            });
            is_clicked
        };
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), contents)
            .inner
    })
}
