//! A puzzle's card.

use egui::{RichText, Ui};

use super::result::explain_lines;
use crate::{
    state::{Action, Attempt, PuzzleAction, Standing, grade_name},
    ui::{
        Cx, icons,
        style::colour,
        widgets::{caption, card, piece, remark, share_of_row, title},
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, attempt: &Attempt) {
    let (puzzle, palette) = (attempt.puzzle, cx.palette);
    card(ui, palette, Some(colour(palette.player(puzzle.solver()))), |ui| {
        caption(ui, &format!("Puzzle {} · grade {} of 5", attempt.number(), puzzle.grade()));
        ui.horizontal(|ui| {
            piece(ui, palette, puzzle.solver(), 20.0);
            title(ui, grade_name(puzzle.grade()));
        });
        ui.label(puzzle.task());
        match attempt.standing {
            Standing::Fresh => {}
            Standing::Checking => remark(ui, "Checking…"),
            Standing::OnTrack => {
                remark(ui, &format!("Right so far: {} to go.", puzzle.moves.saturating_sub(attempt.played().len() / 2)))
            }
            Standing::Refuted => {
                drop(ui.label(RichText::new("Not that one. Try another move.").color(colour(palette.bad))))
            }
            Standing::Solved => {
                ui.label(RichText::new(format!("{} Solved", icons::CHECK)).color(colour(palette.good)));
                explain_lines(ui, cx);
            }
        }
        let width = share_of_row(ui, 2);
        ui.horizontal(|ui| {
            if attempt.standing == Standing::Solved {
                cx.emit_if(
                    cx.button("", "Next").primary().width(width).shortcut("Enter").clicked(ui),
                    PuzzleAction::Next,
                );
            } else {
                cx.emit_if(cx.button(icons::HINT, "Hint").width(width).shortcut("H").clicked(ui), PuzzleAction::Hint);
            }
            cx.emit_if(cx.button("", "Start over").width(width).shortcut("R").clicked(ui), PuzzleAction::Start(puzzle));
        });
        ui.horizontal(|ui| {
            cx.emit_if(cx.button("", "All puzzles").width(width).shortcut("P").clicked(ui), PuzzleAction::Browse);
            cx.emit_if(cx.button("", "Leave").width(width).clicked(ui), Action::ReturnToGame);
        });
    });
}
