//! A puzzle's card.

use egui::Ui;

use super::{
    Attempt, Standing,
    list::{grade_name, number_of},
};
use crate::{
    modes::{Action, Command, Cx, FileAction, parts::result::explain_lines},
    widgets::{caption, card, colour, icons, piece, remark, share_of_row, tinted, title},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let (puzzle, palette) = (attempt.puzzle, cx.palette);
    card(ui, palette, Some(colour(palette.player(puzzle.solver()))), |ui| {
        caption(ui, &format!("Puzzle {} · grade {} of 5", number_of(puzzle), puzzle.grade()));
        ui.horizontal(|ui| {
            piece(ui, palette, puzzle.solver(), 20.0);
            title(ui, grade_name(puzzle.grade()));
        });
        ui.label(puzzle.task());
        match attempt.standing {
            Standing::Fresh => {}
            Standing::Checking(_) => remark(ui, "Checking…"),
            Standing::OnTrack => {
                remark(ui, &format!("Right so far: {} to go.", puzzle.moves.saturating_sub(attempt.played().len() / 2)))
            }
            Standing::Refuted => tinted(ui, "Not that one. Try another move.", palette.bad),
            Standing::Solved => {
                tinted(ui, format!("{} Solved", icons::CHECK), palette.good);
                explain_lines(ui, cx, &attempt.position);
            }
        }
        let width = share_of_row(ui, 2);
        ui.horizontal(|ui| {
            if attempt.standing == Standing::Solved {
                cx.emit_if(cx.button("", "Next").primary().width(width).shortcut("Enter").clicked(ui), Command::Next);
            } else {
                cx.emit_if(cx.button(icons::HINT, "Hint").width(width).shortcut("H").clicked(ui), Command::Hint);
            }
            cx.emit_if(cx.button("", "Start over").width(width).shortcut("R").clicked(ui), Command::Restart);
        });
        ui.horizontal(|ui| {
            cx.emit_if(cx.button("", "All puzzles").width(width).shortcut("P").clicked(ui), FileAction::OpenPuzzles);
            cx.emit_if(cx.button("", "Leave").width(width).clicked(ui), Action::Leave);
        });
    });
}
