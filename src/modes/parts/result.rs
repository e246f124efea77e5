//! How the game ended, and what to do next.

use egui::{RichText, Ui};

use super::{
    Coach, player_name,
    wording::{ending, verdict},
};
use crate::{
    game::Table,
    modes::{CameraAction, Command, Cx, Dialog},
    rules::{Player, Position},
    ui::widgets::{card, colour, icons, remark, strong},
    view::insight::{deciding_lines, explain, in_reading_order},
};

/// It keeps its size while the game is stepped through. `buttons` say what can be done next.
pub fn show(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    table: &Table,
    coach: &Coach,
    buttons: impl FnOnce(&mut Ui, &mut Cx<'_>),
) {
    let (winner, headline) = verdict(table);
    let ink = colour(winner.map_or(cx.palette.text, |winner| cx.palette.player(winner)));
    card(ui, cx.palette, Some(ink), |ui| {
        ui.label(
            RichText::new(format!("{headline}!"))
                .font(strong(18.0))
                .color(ink),
        );
        if coach.reviewing.is_none() {
            ending(table)
                .into_iter()
                .for_each(|ending| remark(ui, &ending));
            explain_lines(ui, cx, &table.game.last_position());
        }
        buttons(ui, cx);
        if coach.reviewing.is_none() {
            let review = cx
                .button(icons::REVIEW, "Review the game")
                .width(ui.available_width());
            cx.emit_if(review.clicked(ui), Command::Review);
        }
    });
}

pub fn resign_button(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table, resigner: Option<Player>) {
    let is_clicked = cx
        .button(icons::RESIGN, "Resign")
        .width(ui.available_width())
        .enabled(resigner.is_some())
        .clicked(ui);
    if let Some(side) = resigner.filter(|_| is_clicked) {
        let [loser, winner] = [side, side.opponent()].map(|side| player_name(table, side));
        let consequence = format!("{loser} gives up, and {winner} wins.");
        cx.emit(Dialog::confirm(
            "Resign?",
            &consequence,
            "Resign the game",
            Command::Resign,
        ));
    }
}

/// Says axis by axis why each line on the board is one.
pub fn explain_lines(ui: &mut Ui, cx: &mut Cx<'_>, position: &Position) {
    let board = position.board();
    for (_, line) in deciding_lines(position).into_iter().take(2) {
        let names: Vec<String> = in_reading_order(board, line)
            .into_iter()
            .map(|cell| cx.mode.cell_name(cell))
            .collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(names.join(" → ")).font(strong(13.0)));
            remark(ui, &explain(board, line));
        });
        if board.shape().dimensions() > 2 {
            let button = cx
                .button(icons::EYE, "Show the line")
                .width(ui.available_width());
            if button.clicked(ui) {
                let is_elsewhere = cx.mode.position() != position;
                cx.emit_if(is_elsewhere, Command::Seek(usize::MAX));
                cx.emit(CameraAction::Present(line));
            }
        }
    }
}
