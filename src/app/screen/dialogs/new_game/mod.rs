//! The new-game sheet: what to play, who plays, and the clock.

mod players;
mod presets;

use egui::{Ui, vec2};

use super::fields::{board_fields, choose, clock_fields, fairness_fields};
use crate::{
    game::Contestant,
    modes::{Action, Cx, Dialog, Start, forms::GameForm, wording::board_title},
    ui::widgets::{body, caption, halves, remark, title},
};

/// From this width, things go side by side.
const ROOMY: f32 = 760.0;

/// In a room, the game is proposed to the opponent.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &GameForm, is_in_room: bool) {
    let mut form = before.clone();
    body(ui, 1.0, |ui| {
        game(ui, cx, &mut form);
        if !is_in_room {
            players::show(ui, cx, &mut form);
        }
        clock_fields(ui, cx.palette, &mut form.time);
        if is_in_room {
            remark(
                ui,
                "You stay in the room. The new game starts when your opponent agrees to it.",
            );
        }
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

fn game(ui: &mut Ui, cx: &Cx<'_>, form: &mut GameForm) {
    let is_roomy = ui.available_width() >= ROOMY;
    let width = if is_roomy {
        220.0
    } else {
        ui.available_width()
    };
    ui.allocate_ui(vec2(width, 0.0), |ui| {
        let tabs = [(false, "Presets"), (true, "Custom")];
        choose(ui, cx.palette, "Game", &mut form.is_custom, tabs);
    });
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
