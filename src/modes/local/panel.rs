//! A local game's panel.

use egui::Ui;

use super::Local;
use crate::{
    modes::{
        Command, Cx,
        lesson::Lesson,
        parts::{aids, moves, players, result, review},
    },
    rules::Player,
    widgets::{card, icons, remark, share_of_row, title, with_command},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, local: &Local) {
    let (table, game) = (&local.table, &local.table.game);
    let is_computer_waiting = local.is_computers_turn() && (!game.is_at_end() || local.computer.has_failed);
    players::show(ui, cx, table, |side: Player| {
        let status = if is_computer_waiting || local.is_paused { "Paused" } else { "Thinking…" };
        let is_on_move = game.result().is_none() && game.to_move() == Some(side);
        (is_on_move && (local.is_computers_turn() || local.is_paused)).then_some(status)
    });
    if local.is_paused {
        return;
    }
    local.coach.variation.iter().for_each(|variation| variation.panel(ui, cx));
    if game.result().is_some() {
        result::show(ui, cx, table, |ui, cx| {
            let width = share_of_row(ui, 2);
            cx.emit_if(cx.button("", "New game").primary().width(width).shortcut("R").clicked(ui), Command::Restart);
            let rematch = cx.button(icons::REMATCH, "Rematch").width(width).show(ui);
            cx.emit_if(rematch.on_hover_text("Swap who starts, and keep score").clicked(), Command::Rematch);
        });
        review::show(ui, cx, &local.coach, game, true);
    } else {
        offer_tutorial(ui, cx, game.last_step());
        ui.horizontal(|ui| {
            let restart = cx.button(icons::RESTART, "Restart").labelled(false).shortcut("R");
            cx.emit_if(restart.enabled(game.has_begun()).clicked(ui), Command::Restart);
            cx.emit_if(cx.button("", "Pause").shortcut(&with_command("P")).clicked(ui), Command::Pause);
            result::resign_button(ui, cx, table, local.resigner());
        });
    }
    aids::show(ui, cx, &local.coach, game);
    if game.is_replay() || is_computer_waiting {
        let button = cx.button(icons::PLAY, "Play on from here").primary().width(ui.available_width());
        cx.emit_if(button.clicked(ui), Command::PlayOn);
    }
    moves::show(ui, cx, table);
}

fn offer_tutorial(ui: &mut Ui, cx: &mut Cx<'_>, moves: usize) {
    if !cx.shared.settings.offer_tutorial || moves >= 6 {
        return;
    }
    card(ui, cx.palette, None, |ui| {
        title(ui, "New to 4D?");
        remark(ui, "Six short steps take you from a flat board to a 4D diagonal.");
        ui.horizontal(|ui| {
            cx.emit_if(cx.button(icons::TUTORIAL, "Show me").primary().clicked(ui), Lesson::start(0));
            if cx.button("", "No thanks").bare().clicked(ui) {
                cx.edit_settings(|settings| settings.offer_tutorial = false);
            }
        });
    });
}
