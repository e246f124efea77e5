//! How the game ended, and what to do next.

use egui::{RichText, Ui};

use crate::{
    game::Table,
    modes::{
        CameraAction, Command, Cx, Dialog,
        coach::Coach,
        wording::{ending, player_name, verdict},
    },
    rules::{Player, Position},
    ui::widgets::{card, colour, icons, remark, strong, title},
    view::insight::{deciding_lines, explain, in_reading_order},
};

/// In a window lower than this, a review takes the card's place.
const ROOM_BESIDE_REVIEW: f32 = 640.0;

/// It keeps its size while the game is stepped through. `buttons` say what can be done next.
pub fn show(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    table: &Table,
    coach: &Coach,
    buttons: impl FnOnce(&mut Ui, &mut Cx<'_>),
) {
    if cx.is_phone {
        // The rest is in the brief card.
        if coach.reviewing.is_none() {
            card(ui, cx.palette, None, |ui| details(ui, cx, table));
        }
        return;
    }
    if coach.reviewing.is_some() && ui.ctx().content_rect().height() < ROOM_BESIDE_REVIEW {
        return;
    }
    verdict_card(ui, cx, table, coach, |ui, cx| {
        buttons(ui, cx);
        if coach.reviewing.is_none() {
            ui.separator();
            details(ui, cx, table);
        }
    });
}

/// The part of it that a phone keeps in view, until a review needs the room.
pub fn brief(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    table: &Table,
    coach: &Coach,
    buttons: impl FnOnce(&mut Ui, &mut Cx<'_>),
) {
    if coach.reviewing.is_none() {
        verdict_card(ui, cx, table, coach, buttons);
    }
}

fn verdict_card(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    table: &Table,
    coach: &Coach,
    rest: impl FnOnce(&mut Ui, &mut Cx<'_>),
) {
    let (winner, verdict) = verdict(table);
    let ink = colour(winner.map_or(cx.palette.text, |winner| cx.palette.player(winner)));
    let heading = if table.game.is_variation() {
        RichText::new(verdict).font(strong(14.0))
    } else {
        RichText::new(format!("{verdict}!")).font(strong(18.0))
    };
    card(ui, cx.palette, Some(ink), |ui| {
        ui.label(heading.color(ink));
        if let Some(ending) = ending(table).filter(|_| coach.reviewing.is_none()) {
            remark(ui, &ending);
        }
        rest(ui, cx);
    });
}

fn details(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    // A phone shows only the top of the card.
    if !cx.is_phone {
        explain_lines(ui, cx, &table.game.last_position());
    }
    let review = cx.wide_button(ui, icons::REVIEW, "Review the game");
    cx.emit_if(review.clicked(ui), Command::Review);
    study_button(ui, cx, "Study the game");
    if cx.is_phone {
        explain_lines(ui, cx, &table.game.last_position());
    }
}

pub fn study_button(ui: &mut Ui, cx: &mut Cx<'_>, label: &str) {
    let study = cx.wide_button(ui, icons::STUDY, label).shortcut("B");
    cx.emit_if(study.clicked(ui), Command::Study);
}

/// Says that the board does not show the game itself, if it does not, and leads back.
pub fn variation_card(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    if !table.game.is_variation() {
        return;
    }
    let text = if table.game.first_result().is_some() {
        let (_, verdict) = verdict(&table.as_played());
        format!("The game's result stands: {verdict}.")
    } else {
        "The game itself has gone another way.".to_owned()
    };
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        title(ui, "A variation");
        remark(ui, &text);
        let back = cx.wide_button(ui, icons::BACK, "Back to the game");
        cx.emit_if(back.clicked(ui), Command::BackToGame);
    });
}

pub fn resign_button(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table, resigner: Option<Player>) {
    let button = cx.wide_button(ui, icons::RESIGN, "Resign");
    if button.enabled(resigner.is_some()).clicked(ui)
        && let Some(side) = resigner
    {
        let loser = player_name(table, side);
        let winner = player_name(table, side.opponent());
        cx.emit(Dialog::confirm(
            "Resign?",
            &format!("{loser} gives up, and {winner} wins."),
            "Resign the game",
            Command::Resign,
        ));
    }
}

/// Says axis by axis why each line on the board is one.
pub fn explain_lines(ui: &mut Ui, cx: &mut Cx<'_>, position: &Position) {
    let board = position.board();
    for (_, line) in deciding_lines(position).into_iter().take(2) {
        let cells = in_reading_order(board, line).into_iter();
        let names: Vec<String> = cells.map(|cell| cx.mode.cell_name(cell)).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(names.join(" → ")).font(strong(13.0)));
            remark(ui, &explain(board, line));
        });
        if board.shape().dimensions() > 2
            && cx.wide_button(ui, icons::EYE, "Show the line").clicked(ui)
        {
            let is_elsewhere = cx.mode.position() != position;
            cx.emit_if(is_elsewhere, Command::Seek(usize::MAX));
            cx.emit(CameraAction::Present(line));
        }
    }
}
