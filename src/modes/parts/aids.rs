//! Hints and analysis.

use egui::Ui;

use super::{Coach, coach::value_in_words};
use crate::{
    engine::{
        Value,
        coach::{CellValue, Reason},
    },
    game::Game,
    modes::{Command, Cx},
    rules::Player,
    widgets::{icons, remark, share_of_row, switch, tinted},
};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, coach: &Coach, game: &Game) {
    if game.outcome().is_some() {
        return;
    }
    ui.horizontal(|ui| {
        let hint = cx
            .button(icons::HINT, if coach.advice.looking.is_some() { "Looking…" } else { "Hint" })
            .width(share_of_row(ui, 2));
        cx.emit_if(hint.shortcut("H").clicked(ui), Command::Hint);
        let mut is_on = coach.is_analysing;
        let is_flipped = switch(ui, cx.palette, "Analyse", &mut is_on);
        cx.emit_if(is_flipped, Command::Analyse(is_on));
    });
    if let Some(hint) = coach.advice.hint {
        let ink = if hint.reason == Reason::Delays { cx.palette.text } else { cx.palette.good };
        tinted(ui, format!("{} {}.", cx.mode.cell_name(hint.cell), hint.reason), ink);
    }
    if let Some(best) = coach.best() {
        let worth = |value: &CellValue| (value.value, value.plies, value.score);
        let equals = coach.values().iter().filter(|other| worth(other) == worth(best)).count();
        let name = if equals > 1 { format!("any of {equals} cells") } else { cx.mode.cell_name(best.cell) };
        ui.label(format!("Best: {name} {}", value_in_words(best)));
        remark(ui, "Large green cells are good for the side to move, and small red ones bad.");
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
