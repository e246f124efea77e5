//! The panel about the game, or about whatever has taken its place.

use egui::{RichText, Ui};

use super::{coach, lesson, moves, players, puzzle, result, review, room};
use crate::{
    state::{Action, Activity, Dialog, FileAction, GameAction, LessonAction},
    ui::{
        Cx, icons,
        style::colour,
        widgets::{card, progress_bar, remark, share_of_row, title},
    },
};

/// What must stay in sight.
pub fn summary(ui: &mut Ui, cx: &mut Cx<'_>) {
    notices(ui, cx);
    cx.state.variation.iter().for_each(|variation| coach::variation(ui, cx, variation));
    match &cx.state.activity {
        Activity::Lesson(current) => lesson::show(ui, cx, current),
        Activity::Puzzle(attempt) => puzzle::show(ui, cx, attempt),
        Activity::Game => {
            if cx.state.room.as_ref().is_none_or(|room| room.snapshot.is_some()) {
                players::show(ui, cx);
                result::show(ui, cx);
            }
            cx.state.room.iter().for_each(|current| room::show(ui, cx, current));
            offer_tutorial(ui, cx);
        }
    }
}

pub fn details(ui: &mut Ui, cx: &mut Cx<'_>) {
    let state = cx.state;
    if !state.is_in_game() {
        return;
    }
    if state.table.outcome().is_none() {
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            if let Some(room) = &state.room {
                let takeback = cx.button(icons::UNDO, "Take back").width(width);
                cx.emit_if(takeback.enabled(room.is_playing() && state.can_undo()).clicked(ui), GameAction::Undo);
            } else {
                let restart = cx.button(icons::RESTART, "Restart").width(width).shortcut("R");
                cx.emit_if(restart.enabled(state.table.has_begun()).clicked(ui), GameAction::AskToRestart);
            }
            let resign = cx.button(icons::RESIGN, "Resign").width(width);
            cx.emit_if(resign.enabled(state.resigner().is_some()).clicked(ui), Dialog::ConfirmResign);
        });
    }
    coach::aids(ui, cx);
    review::show(ui, cx);
    moves::show(ui, cx);
}

fn notices(ui: &mut Ui, cx: &mut Cx<'_>) {
    for (index, notice) in cx.state.notices.iter().enumerate() {
        card(ui, cx.palette, Some(colour(cx.palette.bad)), |ui| {
            ui.label(RichText::new(format!("{} {notice}", icons::WARNING)).size(12.5));
            cx.emit_if(cx.button("", "Dismiss").clicked(ui), Action::DismissNotice(index));
        });
    }
    if let Some(progress) = cx.state.export_progress {
        card(ui, cx.palette, None, |ui| {
            ui.label(format!("Exporting… {:.0}%", progress * 100.0));
            progress_bar(ui, cx.palette, "Export", progress);
            cx.emit_if(cx.button("", "Cancel export").clicked(ui), FileAction::CancelExport);
        });
    }
}

fn offer_tutorial(ui: &mut Ui, cx: &mut Cx<'_>) {
    let is_early = cx.state.table.last_step() < 6 && cx.state.table.outcome().is_none();
    if !cx.state.settings.offer_tutorial || cx.state.room.is_some() || !is_early {
        return;
    }
    card(ui, cx.palette, None, |ui| {
        title(ui, "New to 4D?");
        remark(ui, "Six short steps take you from a flat board to a 4D diagonal.");
        ui.horizontal(|ui| {
            cx.emit_if(cx.button(icons::TUTORIAL, "Show me").primary().clicked(ui), LessonAction::Start(0));
            if cx.button("", "No thanks").bare().clicked(ui) {
                cx.edit_settings(|settings| settings.offer_tutorial = false);
            }
        });
    });
}
