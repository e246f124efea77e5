//! How the game ended, and what to do next.

use egui::{RichText, Ui};

use super::{
    player_name,
    wording::{ending, verdict},
};
use crate::{
    game::Table,
    modes::{CameraAction, Command, Cx, Dialog},
    rules::{Player, Position},
    view::insight::{deciding_lines, explain, in_reading_order},
    widgets::{card, colour, icons, remark, strong},
};

/// It stays while the game is stepped through. `buttons` offer the next game.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table, buttons: impl FnOnce(&mut Ui, &mut Cx<'_>)) {
    let (winner, headline) = verdict(table);
    card(ui, cx.palette, None, |ui| {
        let ink = winner.map_or(cx.palette.text, |winner| cx.palette.player(winner));
        ui.label(RichText::new(format!("{headline}!")).font(strong(18.0)).color(colour(ink)));
        ending(table).into_iter().for_each(|ending| remark(ui, &ending));
        explain_lines(ui, cx, &table.game.last_position());
        ui.horizontal(|ui| buttons(ui, cx));
    });
}

pub fn resign_button(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table, resigner: Option<Player>) {
    let is_clicked =
        cx.button(icons::RESIGN, "Resign").width(ui.available_width()).enabled(resigner.is_some()).clicked(ui);
    if let Some(side) = resigner.filter(|_| is_clicked) {
        let [loser, winner] = [side, side.opponent()].map(|side| player_name(table, side));
        let consequence = format!("{loser} gives up, and {winner} wins.");
        cx.emit(Dialog::confirm("Resign?", &consequence, "Resign the game", Command::Resign));
    }
}

/// Says axis by axis why each line on the board is one.
pub fn explain_lines(ui: &mut Ui, cx: &mut Cx<'_>, position: &Position) {
    let board = position.board();
    for (_, line) in deciding_lines(position) {
        let names: Vec<String> =
            in_reading_order(board, line).into_iter().map(|cell| cx.mode.cell_name(cell)).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(names.join(" → ")).font(strong(13.0)));
            remark(ui, &explain(board, line));
        });
        if board.shape().dimensions() > 2 {
            let button = cx.button(icons::EYE, "Show the line").width(ui.available_width());
            cx.emit_if(button.clicked(ui), CameraAction::Present(line));
        }
    }
}
