//! Hints and analysis.

use egui::Ui;

use super::{Coach, Guidance, coach::value_in_words};
use crate::{
    engine::{Value, coach::CellValue},
    game::Game,
    modes::{Command, Cx},
    rules::Player,
    ui::widgets::{card, icons, remark, share_of_row, switch},
};

pub fn buttons(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game, is_enabled: bool) {
    ui.add_enabled_ui(is_enabled, |ui| {
        ui.horizontal(|ui| {
            let label = if coach.advice.looking.is_some() {
                "Looking…"
            } else {
                Guidance::label(coach.advice.hint.as_ref())
            };
            cx.emit_if(
                cx.button(icons::HINT, label)
                    .width(share_of_row(ui, 2))
                    .shortcut("H")
                    .clicked(ui),
                Command::Hint,
            );
            let mut is_on = coach.is_analysing;
            let is_flipped = switch(ui, cx.palette, "Analyse", &mut is_on);
            cx.emit_if(is_flipped, Command::Analyse(is_on));
        })
    });
    // On a phone the drawer covers the panel.
    if cx.is_phone {
        findings(ui, cx, coach, game);
    }
}

/// What the engine has found, if anything.
pub fn findings(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game) {
    if let Some(variation) = &coach.variation {
        variation.panel(ui, cx);
    }
    if coach.advice.hint.is_some() || coach.best().is_some() {
        card(ui, cx.palette, None, |ui| advice(ui, cx, coach, game));
    }
}

fn advice(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game) {
    coach.advice.hint.iter().for_each(|hint| hint.show(ui, cx));
    if let Some(best) = coach.best() {
        let worth = |value: &CellValue| (value.value, value.plies, value.score);
        let equals = coach
            .values()
            .iter()
            .filter(|other| worth(other) == worth(best))
            .count();
        let name = if equals > 1 {
            format!("any of {equals} cells")
        } else {
            cx.mode.cell_name(best.cell)
        };
        ui.label(format!("Best: {name} {}", value_in_words(best)));
        remark(
            ui,
            "Large green dots are good for the side to move, and small red ones bad.",
        );
    }
    let winner = match coach.best().map(|best| best.value) {
        Some(Value::Win) => game.to_move(),
        Some(Value::Loss) => game.to_move().map(Player::opponent),
        _ => None,
    };
    if let Some(winner) = winner {
        let label = format!("See how {winner} wins");
        let button = cx.button(icons::PLAY, &label).width(ui.available_width());
        cx.emit_if(button.clicked(ui), Command::ShowForcedWin);
    }
}
