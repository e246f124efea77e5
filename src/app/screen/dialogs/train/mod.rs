//! The Train dialog: everything there is to do alone, and how it has gone so far.

mod ladder;
mod lessons;
mod offer;
mod puzzles;

use std::mem::discriminant;

use egui::Ui;

use crate::{
    engine::ladder::Ladder,
    modes::{Cx, Dialog, catalogue::RELAY, forms::TrainTab},
    rules::Board,
    ui::widgets::{body_area, segmented},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, tab: TrainTab) {
    let mut tabs = [
        (TrainTab::Puzzles, "Puzzles"),
        (TrainTab::Ladder(usual_ladder(cx)), "Ladder"),
        (TrainTab::Lessons, "Lessons"),
    ];
    // The open tab keeps the board that has been chosen in it.
    for (offered, _) in &mut tabs {
        if discriminant(offered) == discriminant(&tab) {
            *offered = tab;
        }
    }
    if let Some(chosen) = segmented(ui, cx.palette, "Train", Some(tab), tabs) {
        cx.emit(Dialog::Train(chosen));
    }
    // As tall on every tab, so that the tabs stay under the pointer.
    let area = body_area(ui, 1.0, 460.0).auto_shrink(false);
    area.id_salt(discriminant(&tab)).show(ui, |ui| match tab {
        TrainTab::Puzzles => puzzles::show(ui, cx),
        TrainTab::Ladder(board) => ladder::show(ui, cx, board),
        TrainTab::Lessons => lessons::show(ui, cx),
    });
}

/// The game on the board, unless that is only the one that the app opens with, or has no ladder.
/// Then the last that was rated, or else Relay.
fn usual_ladder(cx: &Cx<'_>) -> Board {
    let game = &cx.services.saved.table().game;
    let board = game.setup().board();
    let was_chosen = game.has_begun() || board != Board::default();
    if was_chosen && Ladder::built_in(board).is_some() {
        return board;
    }
    let last_rated = cx.services.training.ratings().last_ladder();
    last_rated.unwrap_or(RELAY.board())
}
