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
        (TrainTab::default(), "Puzzles"),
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
        TrainTab::Puzzles(board) => puzzles::show(ui, cx, board),
        TrainTab::Ladder(board) => ladder::show(ui, cx, board),
        TrainTab::Lessons => lessons::show(ui, cx),
    });
}

/// The board last played on, if it makes a real contest.
fn usual_ladder(cx: &Cx<'_>) -> Board {
    let last = cx.services.saved.table().game.setup().board();
    if Ladder::built_in(last).is_some_and(Ladder::tells_levels_apart) {
        last
    } else {
        RELAY.board()
    }
}
