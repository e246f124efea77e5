//! The dialogs, and the sheet that they share.

mod export;
mod fields;
mod games;
mod help;
mod library;
mod name;
mod new_game;
mod online;
mod path;
mod preview;
mod settings;
mod thumbnail;
mod train;
mod worksheet;

use egui::{Align, Color32, Id, Layout, RichText};

use super::{state::Screen, your_games};
use crate::{
    modes::{Action, Cx, Dialog, online::room_dialog},
    ui::widgets::{CARD_CORNER, colour, icons},
};

pub(super) fn show(ctx: &egui::Context, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let Some(dialog) = screen.dialog else {
        return;
    };
    let (title, width) = match dialog {
        Dialog::Help => ("Controls and rules", 760.0),
        Dialog::Settings => ("Settings", 400.0),
        Dialog::NewGame(_) => ("New game", 880.0),
        Dialog::Online(_) => ("Play online", 500.0),
        Dialog::Train(_) => ("Train", 680.0),
        Dialog::Confirm(confirmation) => (confirmation.question, 360.0),
        Dialog::Library(_) => ("Library", 700.0),
        Dialog::Games(list) => (games::title(list), 520.0),
        Dialog::YourGames => ("Your games", 480.0),
        Dialog::Export(_) => ("Export a picture", 800.0),
        Dialog::Worksheet(_) => ("Print a worksheet", 700.0),
        Dialog::Name => ("Who are you?", 360.0),
        Dialog::Path(prompt) => (prompt.kind.title(), 520.0),
    };
    let (margin, gap) = if cx.is_phone { (10, 4.0) } else { (18, 13.0) };
    let frame = egui::Frame::new()
        .fill(colour(cx.palette.surface))
        .stroke((1.0, colour(cx.palette.outline)))
        .corner_radius(CARD_CORNER)
        .inner_margin(margin);
    // Settings stand aside undimmed, so that their effect on the board can be seen.
    let is_aside = matches!(dialog, Dialog::Settings) && !cx.is_phone;
    let id = Id::unique(("dialog", title));
    let anchor = if is_aside {
        egui::Align2::RIGHT_CENTER
    } else {
        egui::Align2::CENTER_CENTER
    };
    let area =
        egui::Modal::default_area(id).anchor(anchor, [if is_aside { -12.0 } else { 0.0 }, 0.0]);
    let shade = Color32::from_black_alpha(if is_aside { 0 } else { 140 });
    let sheet = egui::Modal::new(id)
        .area(area)
        .frame(frame)
        .backdrop_color(shade)
        .show(ctx, |ui| {
            ui.set_width(
                (ctx.content_rect().width() - 2.0 * (f32::from(margin) + 1.0 + gap))
                    .clamp(100.0, width),
            );
            ui.horizontal(|ui| {
                ui.label(RichText::new(title).heading());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    cx.emit_if(
                        cx.button(icons::CLOSE, "Close").icon_only().clicked(ui),
                        Action::CloseDialog,
                    );
                    if let Dialog::NewGame(form) = dialog {
                        new_game::tabs(ui, cx, form);
                    }
                });
            });
            ui.add_space(4.0);
            contents(ui, cx, screen, dialog);
        });
    cx.emit_if(sheet.should_close(), Action::CloseDialog);
}

fn contents(ui: &mut egui::Ui, cx: &mut Cx<'_>, screen: &Screen<'_>, dialog: &Dialog) {
    let room = screen.mode.online();
    match dialog {
        Dialog::Help => help::show(ui, cx),
        Dialog::Settings => settings::show(ui, cx),
        Dialog::NewGame(form) => {
            let is_seated = room.is_some_and(|room| room.side().is_some());
            new_game::show(ui, cx, form, is_seated);
        }
        Dialog::Online(form) => match room {
            Some(room) => room_dialog(ui, cx, room),
            None => online::show(ui, cx, form),
        },
        Dialog::Train(tab) => train::show(ui, cx, *tab),
        Dialog::Confirm(confirmation) => {
            ui.label(&confirmation.consequence);
            if cx.footer(ui, confirmation.verb) {
                cx.emit(Action::CloseDialog);
                cx.emit(confirmation.action.clone());
            }
        }
        Dialog::Library(filter) => library::show(ui, cx, screen.library, filter),
        Dialog::Games(list) => games::show(ui, cx, list),
        Dialog::YourGames => your_games::dialog(ui, cx),
        Dialog::Export(form) => export::show(ui, cx, *form),
        Dialog::Worksheet(form) => worksheet::show(ui, cx, form),
        Dialog::Name => name::show(ui, cx),
        Dialog::Path(prompt) => path::show(ui, cx, prompt),
    }
}
