//! How the game ended, and what to do next.

use egui::{RichText, Ui};

use crate::{
    state::{CameraAction, GameAction},
    ui::{
        Cx, icons,
        style::{colour, strong},
        widgets::{card, remark, share_of_row},
    },
    view::insight::{deciding_lines, explain, in_reading_order},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.state.table.outcome().is_none() {
        return;
    }
    let (winner, headline) = cx.state.headline();
    card(ui, cx.palette, None, |ui| {
        let ink = winner.map_or(cx.palette.text, |winner| cx.palette.player(winner));
        ui.label(RichText::new(format!("{headline}!")).font(strong(18.0)).color(colour(ink)));
        cx.state.ending().into_iter().for_each(|ending| remark(ui, &ending));
        explain_lines(ui, cx);
        if let Some(room) = &cx.state.room {
            let offer = cx.button(icons::REMATCH, "Offer a rematch").primary().width(ui.available_width());
            return cx.emit_if(offer.enabled(room.side().is_some()).clicked(ui), GameAction::Rematch);
        }
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            cx.emit_if(cx.button("", "New game").primary().width(width).shortcut("R").clicked(ui), GameAction::Restart);
            let rematch = cx.button(icons::REMATCH, "Rematch").width(width).show(ui);
            cx.emit_if(rematch.on_hover_text("Swap who starts, and keep score").clicked(), GameAction::Rematch);
        });
    });
}

/// Says axis by axis why each line on the board is one.
pub(super) fn explain_lines(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = cx.state.position().board();
    for (_, line) in deciding_lines(cx.state.position()) {
        let names: Vec<String> =
            in_reading_order(board, line).into_iter().map(|cell| cx.state.cell_name(cell)).collect();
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
