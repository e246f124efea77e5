//! The dialogs, and the sheet that they share.

mod confirm;
mod game_fields;
mod help;
mod library;
mod new_game;
mod online;
mod puzzles;
mod settings;

use egui::{Align, Color32, Id, Layout, RichText, Ui};

use super::{
    Cx, icons,
    style::{CARD_CORNER, colour},
};
use crate::state::{Action, Dialog};

pub(super) fn show(ctx: &egui::Context, cx: &mut Cx<'_>) {
    let Some(dialog) = &cx.state.dialog else { return };
    let (title, width) = match dialog {
        Dialog::Help => ("Controls and rules", 760.0),
        Dialog::Settings => ("Settings", 400.0),
        Dialog::NewGame(_) => ("New game", 880.0),
        Dialog::Online(_) => ("Play online", 500.0),
        Dialog::Puzzles(_) => ("Puzzles", 712.0),
        Dialog::ConfirmRestart => ("Start a new game?", 360.0),
        Dialog::ConfirmResign => ("Resign?", 360.0),
        Dialog::ConfirmStopHosting => ("Stop hosting?", 360.0),
        Dialog::Library(_) => ("Library", 620.0),
        Dialog::Path(prompt) => (prompt.kind.title(), 520.0),
    };
    let frame = egui::Frame::new()
        .fill(colour(cx.palette.surface))
        .stroke((1.0, colour(cx.palette.outline)))
        .corner_radius(CARD_CORNER)
        .inner_margin(18);
    // Settings stand aside undimmed, so that their effect on the board can be seen.
    let is_aside = *dialog == Dialog::Settings;
    let id = Id::unique(("dialog", title));
    let anchor = if is_aside { egui::Align2::RIGHT_CENTER } else { egui::Align2::CENTER_CENTER };
    let area = egui::Modal::default_area(id).anchor(anchor, [if is_aside { -12.0 } else { 0.0 }, 0.0]);
    let shade = Color32::from_black_alpha(if is_aside { 0 } else { 140 });
    let sheet = egui::Modal::new(id).area(area).frame(frame).backdrop_color(shade).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 64.0).clamp(100.0, width));
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).heading());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                cx.emit_if(cx.button(icons::CLOSE, "Close").icon_only().clicked(ui), Action::CloseDialog);
            });
        });
        ui.add_space(4.0);
        match dialog {
            Dialog::Help => help::show(ui, cx),
            Dialog::Settings => settings::show(ui, cx),
            Dialog::NewGame(form) => new_game::show(ui, cx, form),
            Dialog::Online(form) => online::show(ui, cx, form),
            Dialog::Puzzles(shape) => puzzles::show(ui, cx, *shape),
            Dialog::ConfirmRestart => confirm::restart(ui, cx),
            Dialog::ConfirmResign => confirm::resign(ui, cx),
            Dialog::ConfirmStopHosting => confirm::stop_hosting(ui, cx),
            Dialog::Library(doomed) => library::show(ui, cx, doomed.as_ref()),
            Dialog::Path(prompt) => confirm::path(ui, cx, prompt),
        }
    });
    cx.emit_if(sheet.should_close(), Action::CloseDialog);
}

/// Scrolls when the window is short, leaving `footer` points free below.
fn body(ui: &mut Ui, footer: f32, contents: impl FnOnce(&mut Ui)) {
    let height = body_height(ui, footer);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
}

fn body_height(ui: &Ui, footer: f32) -> f32 {
    (ui.ctx().content_rect().height() - 110.0 - footer).max(60.0)
}

/// Cancel, and the button that does the thing. Enter presses the latter unless another button has the keyboard.
fn footer(ui: &mut Ui, cx: &mut Cx<'_>, label: &str) -> bool {
    ui.add_space(8.0);
    let had_text_focus = ui.ctx().text_edit_focused();
    let row = egui::vec2(ui.available_width(), 30.0);
    let buttons = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = cx.button("", label).primary().clicked(ui);
        cx.emit_if(cx.button("", "Cancel").clicked(ui), Action::CloseDialog);
        is_clicked
    });
    let is_free = had_text_focus || ui.memory(|memory| memory.focused().is_none_or(|id| id == super::board::id()));
    buttons.inner || (is_free && ui.input(|input| input.key_pressed(egui::Key::Enter)))
}
