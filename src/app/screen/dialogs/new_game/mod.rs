//! The new-game sheet: what to play, who plays, and the clock.

mod players;
mod presets;

use egui::{Ui, vec2};

use super::fields::{board_fields, clock_fields, fairness_fields};
use crate::{
    game::Contestant,
    modes::{Action, Cx, Dialog, Start, forms::GameForm, wording::board_title},
    ui::widgets::{body, button_height, caption, halves, remark, segmented, title},
};

/// From this width, things go side by side.
const ROOMY: f32 = 760.0;
const TABS_WIDTH: f32 = 190.0;

/// In a room, the game is proposed to the opponent.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &GameForm, is_in_room: bool) {
    let mut form = before.clone();
    body(ui, 1.0, |ui| {
        let is_roomy = ui.available_width() >= ROOMY;
        game(ui, cx, &mut form, is_roomy);
        if is_in_room {
            clock_fields(ui, cx.palette, &mut form.time);
            let note = "You stay in the room. The new game starts when your opponent agrees to it.";
            return remark(ui, note);
        }
        players::seats(ui, cx, &mut form);
        // A narrow sheet scrolls, and the clock should be in sight without that.
        if is_roomy {
            players::advice_and_sides(ui, cx, &mut form);
        }
        clock_fields(ui, cx.palette, &mut form.time);
        if !is_roomy {
            players::advice_and_sides(ui, cx, &mut form);
        }
        players::running_match(ui, cx, &mut form);
    });
    if !cx.footer(ui, if is_in_room { "Propose" } else { "Start" }) {
        cx.emit_if(form != *before, Dialog::NewGame(form));
    } else if is_in_room {
        cx.emit(Action::Propose(form.setup(&cx.services.dealer)));
    } else {
        // The screen's own switches then say truly whether anything is being marked.
        if let Some(aids) = Contestant::aids_of_any(&form.players) {
            cx.edit_settings(|settings| settings.set_aids(aids));
        }
        cx.emit(Start::NewGame(form));
    }
}

/// For the sheet's title row, where a phone has room to spare.
pub(super) fn tabs(ui: &mut Ui, cx: &mut Cx<'_>, form: &GameForm) {
    let size = vec2(ui.available_width().min(TABS_WIDTH), button_height(ui));
    let tabs = [(false, "Presets"), (true, "Custom")];
    let chosen = ui.allocate_ui(size, |ui| {
        segmented(ui, cx.palette, "Game", Some(form.is_custom), tabs)
    });
    if let Some(is_custom) = chosen.inner {
        cx.emit(Dialog::NewGame(GameForm {
            is_custom,
            ..form.clone()
        }));
    }
}

fn game(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm, is_roomy: bool) {
    ui.vertical(|ui| {
        // As tall on either tab, so that the tabs stay under the pointer.
        ui.set_min_height(if is_roomy { presets::ROOMY_HEIGHT } else { 0.0 });
        if form.is_custom {
            custom(ui, cx, form, is_roomy);
        } else {
            presets::show(ui, cx, form, is_roomy);
        }
    });
}

fn custom(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm, is_roomy: bool) {
    halves(ui, ROOMY, 12.0, |ui, half| {
        if half == 0 {
            board_fields(ui, cx.palette, form);
            fairness_fields(ui, cx.palette, form);
        } else if is_roomy {
            caption(ui, "Preview");
            presets::preview(ui, cx, form.board);
            ui.vertical_centered(|ui| {
                title(ui, &board_title(form.board));
                let cells = form.board.playable_count();
                remark(
                    ui,
                    &format!("{cells} cells, {} lines", form.board.line_count()),
                );
            });
        }
    });
}
