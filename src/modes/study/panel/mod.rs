//! The study board's panels. A wide window has the moves on one side and the engine on the other,
//! and any other has a tab for each part.

mod critique;
mod editor;
mod lines;
mod move_row;
mod notes;
mod openings;
mod tools;
mod tree;

use egui::Ui;

pub(super) use self::tools::players_of;
use super::StudyBoard;
use crate::{
    modes::{
        Cx, Walk,
        study_request::{StudyAction, Tab},
    },
    ui::widgets::{button_height, card, segmented, share_of_row},
};

const TABS: [(Tab, &str); 5] = [
    (Tab::Moves, "Moves"),
    (Tab::Note, "Note"),
    (Tab::Lines, "Lines"),
    (Tab::Book, "Book"),
    (Tab::More, "More"),
];
/// From this width a phone has its steps and its tabs in one row.
const ONE_ROW: f32 = 330.0;
/// The rows of buttons that the move list leaves room for under it, with the note and without.
const ROWS_WITH_NOTE: f32 = 7.6;
const ROWS_WITHOUT_NOTE: f32 = 1.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let palette = cx.palette;
    if let Some(sketch) = &board.sketch {
        return editor::show(ui, cx, sketch);
    }
    if cx.shows_second_panel {
        card(ui, palette, None, |ui| tools::heading(ui, cx, board));
        card(ui, palette, None, |ui| lines::show(ui, cx, board));
        critique::show(ui, cx, board);
        tools::show(ui, cx, board);
        return card(ui, palette, None, |ui| openings::show(ui, cx, board));
    }
    if !cx.is_phone {
        tree::all_steps(ui, cx, board);
        tabs(ui, cx, board);
    }
    match board.tab {
        Tab::Moves => {
            tree::show(ui, cx, board, height_above(ui, ROWS_WITHOUT_NOTE));
            tree::branch_buttons(ui, cx, board);
        }
        Tab::Note => notes::show(ui, cx, board),
        Tab::Lines => {
            card(ui, palette, None, |ui| lines::show(ui, cx, board));
            critique::show(ui, cx, board);
        }
        Tab::Book => card(ui, palette, None, |ui| openings::show(ui, cx, board)),
        Tab::More => {
            card(ui, palette, None, |ui| tools::heading(ui, cx, board));
            tools::show(ui, cx, board);
            critique::show(ui, cx, board);
        }
    }
}

pub(super) fn second(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    tree::all_steps(ui, cx, board);
    tree::show(ui, cx, board, height_above(ui, ROWS_WITH_NOTE));
    tree::branch_buttons(ui, cx, board);
    notes::show(ui, cx, board);
}

pub(super) fn urgent(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    if let Some(sketch) = &board.sketch {
        return editor::essentials(ui, cx, sketch);
    }
    if ui.available_width() < ONE_ROW {
        tree::all_steps(ui, cx, board);
        return tabs(ui, cx, board);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = share_of_row(ui, TABS.len() + 2).min(button_height(ui));
        tree::steps(ui, cx, board, &[Walk::Back, Walk::Forward], width);
        tabs(ui, cx, board);
    });
}

fn tabs(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    if let Some(tab) = segmented(ui, cx.palette, "Study", Some(board.tab), TABS) {
        cx.emit(StudyAction::Tab(tab));
    }
}

/// What is left of the panel when so many rows of buttons are to follow.
fn height_above(ui: &Ui, rows: f32) -> f32 {
    let row = button_height(ui) + ui.spacing().item_spacing.y;
    (ui.available_height() - rows * row - 2.0).max(2.0 * row)
}
