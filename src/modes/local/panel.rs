//! A local game's panel.

use egui::{Rect, Ui, UiBuilder, vec2};

use super::{Local, reckoning};
use crate::{
    modes::{
        Command, Cx,
        lesson::{Lesson, RELAY_COURSE, TUTORIAL},
        parts::{aids, moves, players, result, review, swap},
    },
    rules::{Board, Player},
    ui::widgets::{button_height, card, icons, remark, share_of_row, title, with_command},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, local: &Local) {
    let (table, game) = (&local.table, &local.table.game);
    let is_computer_waiting =
        local.is_computers_turn() && (!game.is_at_end() || local.computer.has_failed);
    let status = |side: Player| {
        let status = if is_computer_waiting || local.is_paused {
            "Paused"
        } else {
            "Thinking…"
        };
        let is_on_move = game.result().is_none() && game.to_move() == Some(side);
        (is_on_move && (local.is_computers_turn() || local.is_paused)).then_some(status)
    };
    // A review needs the room.
    if local.coach.reviewing.is_none() {
        players::show(ui, cx, table, status);
    }
    if local.is_paused {
        return;
    }
    let play_on = |ui: &mut Ui, cx: &mut Cx<'_>, is_enabled: bool| {
        let button = cx
            .button(icons::PLAY, "Play on from here")
            .width(ui.available_width())
            .enabled(is_enabled);
        cx.emit_if(button.clicked(ui), Command::PlayOn);
    };
    if game.result().is_some() {
        result::show(ui, cx, table, &local.coach, |ui, cx| {
            ui.horizontal(|ui| next_game(ui, cx));
            play_on(ui, cx, game.is_replay());
        });
        review::show(ui, cx, &local.coach, game, true);
        if local.has_ended_here && local.coach.reviewing.is_none() {
            reckoning::show(ui, cx, table);
        }
        if game.setup().board() == Board::default() && local.coach.reviewing.is_none() {
            offer_relay(ui, cx);
        }
    } else {
        if game.clocks().is_some() {
            let (pause, keys) = (
                cx.button("", "Pause").width(ui.available_width()),
                with_command("P"),
            );
            cx.emit_if(pause.shortcut(&keys).clicked(ui), Command::Pause);
        }
        if local.offers_choice() {
            swap::choice(ui, cx, table);
        }
        if is_computer_waiting {
            play_on(ui, cx, true);
        }
        if !game.setup().has_swap() {
            offer_tutorial(ui, cx, game.last_step());
        }
    }
    aids::findings(ui, cx, &local.coach, game);
    players::legend(ui, cx, table);
}

pub(super) fn drawer(ui: &mut Ui, cx: &mut Cx<'_>, local: &Local) {
    let game = &local.table.game;
    ui.horizontal(|ui| {
        if game.result().is_some() {
            return ui.set_min_height(button_height(ui));
        }
        let restart = cx
            .button(icons::RESTART, "Restart")
            .width(share_of_row(ui, 2))
            .shortcut("R");
        cx.emit_if(
            restart.enabled(game.has_begun()).clicked(ui),
            Command::Restart,
        );
        result::resign_button(ui, cx, &local.table, local.resigner());
    });
    aids::buttons(ui, cx, &local.coach, game, game.outcome().is_none());
    moves::show(ui, cx, &local.table);
}

pub(super) fn resume_button(ui: &mut Ui, cx: &mut Cx<'_>) {
    let middle = Rect::from_center_size(
        ui.available_rect_before_wrap().center(),
        vec2(160.0, button_height(ui)),
    );
    let resume = cx
        .button(icons::PLAY, "Resume")
        .primary()
        .width(middle.width())
        .shortcut("Space");
    cx.emit_if(
        ui.scope_builder(UiBuilder::new().max_rect(middle), |ui| resume.clicked(ui))
            .inner,
        Command::Pause,
    );
}

fn next_game(ui: &mut Ui, cx: &mut Cx<'_>) {
    let width = share_of_row(ui, 2);
    cx.emit_if(
        cx.button("", "New game")
            .primary()
            .width(width)
            .shortcut("R")
            .clicked(ui),
        Command::Restart,
    );
    let rematch = cx.button(icons::REMATCH, "Rematch").width(width).show(ui);
    cx.emit_if(
        rematch
            .on_hover_text("Swap who starts, and keep score")
            .clicked(),
        Command::Rematch,
    );
}

fn offer_relay(ui: &mut Ui, cx: &mut Cx<'_>) {
    card(ui, cx.palette, None, |ui| {
        remark(
            ui,
            "For a real contest on this same board, try Relay, where each move decides where the next must go.",
        );
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            cx.emit_if(
                cx.button("", "Learn Relay").width(width).clicked(ui),
                Lesson::start(&RELAY_COURSE, 0),
            );
            if cx.button("", "Play Relay").width(width).clicked(ui) {
                cx.emit(Local::start_relay(cx.shared));
            }
        });
    });
}

fn offer_tutorial(ui: &mut Ui, cx: &mut Cx<'_>, moves: usize) {
    if !cx.shared.settings.offer_tutorial || moves >= 6 {
        return;
    }
    card(ui, cx.palette, None, |ui| {
        title(ui, "New to 4D?");
        remark(ui, "Three minutes take you from a point to a 4D diagonal.");
        ui.horizontal(|ui| {
            cx.emit_if(
                cx.button(icons::TUTORIAL, "Show me").primary().clicked(ui),
                Lesson::start(&TUTORIAL, 0),
            );
            if cx.button("", "No thanks").bare().clicked(ui) {
                cx.edit_settings(|settings| settings.offer_tutorial = false);
            }
        });
    });
}
