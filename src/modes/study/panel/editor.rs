//! The editor of positions.

use egui::Ui;

use crate::{
    modes::{
        Cx,
        catalogue::GAME_PRESETS,
        study::sketch::Sketch,
        study_request::{SketchAction, StudyAction},
        wording::board_title,
    },
    rules::{Board, Flat, Player},
    ui::widgets::{
        caption, card, choice_menu, colour, icons, remark, scroll_here_on_appearing, segmented,
        share_of_row, tinted, title,
    },
};

const BRUSHES: [(Option<Player>, &str); 3] = [
    (Some(Player::X), "X"),
    (Some(Player::O), "O"),
    (None, "Remove"),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, sketch: &Sketch) {
    if cx.is_phone {
        scroll_here_on_appearing(ui, "editor");
        return settings(ui, cx, sketch);
    }
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        title(ui, "Set up a position");
        remark(
            ui,
            "Click any cell to place a piece, and again to take it away.",
        );
        brushes(ui, cx, sketch);
        settings(ui, cx, sketch);
        ui.separator();
        ways_out(ui, cx, sketch);
        findings(ui, cx, sketch);
    });
}

/// What a phone keeps in view.
pub(super) fn essentials(ui: &mut Ui, cx: &mut Cx<'_>, sketch: &Sketch) {
    cx.pair(ui, |ui, cx, half| match half {
        0 => brushes(ui, cx, sketch),
        _ => ways_out(ui, cx, sketch),
    });
    if sketch.problem().is_some() {
        findings(ui, cx, sketch);
    }
}

fn brushes(ui: &mut Ui, cx: &mut Cx<'_>, sketch: &Sketch) {
    let choices = BRUSHES.map(|(brush, label)| match brush {
        None if cx.is_phone => (brush, "None"),
        _ => (brush, label),
    });
    if let Some(brush) = segmented(ui, cx.palette, "Piece", Some(sketch.brush), choices) {
        cx.emit(StudyAction::Sketch(SketchAction::Brush(brush)));
    }
}

fn settings(ui: &mut Ui, cx: &mut Cx<'_>, sketch: &Sketch) {
    let picture = sketch.picture();
    let (board, palette, width) = (picture.board(), cx.palette, ui.available_width());
    let turns = Player::BOTH.map(|side| (side, format!("{side} to move")));
    let mut actions = Vec::new();
    let turn = segmented(ui, palette, "Turn", Some(picture.turn()), turns);
    actions.extend(turn.map(SketchAction::Turn));
    if board.rules().placement().sends_to_flat() {
        let flat = choice_menu(ui, palette, "Where", width, picture.sent_to(), flats(board));
        actions.extend(flat.map(SketchAction::Flat));
    }
    caption(ui, "Game");
    let chosen = choice_menu(ui, palette, "Game", width, board, boards(board));
    actions.extend(chosen.map(SketchAction::Board));
    let clear = cx.wide_button(ui, icons::ERASER, "Clear the board");
    let is_cleared = clear.enabled(picture.piece_count() > 0).clicked(ui);
    actions.extend(is_cleared.then_some(SketchAction::Clear));
    for action in actions {
        cx.emit(StudyAction::Sketch(action));
    }
    if cx.is_phone && sketch.problem().is_none() {
        findings(ui, cx, sketch);
    }
}

fn flats(board: Board) -> Vec<(Option<Flat>, String)> {
    let shape = board.shape();
    let mut choices = vec![(None, "In any flat board".to_owned())];
    for flat in (0..shape.flat_count()).map(Flat) {
        choices.push((Some(flat), format!("In board {}", shape.name_of(flat))));
    }
    choices
}

/// The presets, and the present one if it is none of them.
fn boards(present: Board) -> Vec<(Board, String)> {
    let mut choices: Vec<(Board, String)> = Vec::new();
    for board in GAME_PRESETS.iter().map(|it| it.board()).chain([present]) {
        if choices.iter().all(|&(known, _)| known != board) {
            choices.push((board, board_title(board)));
        }
    }
    choices
}

fn ways_out(ui: &mut Ui, cx: &mut Cx<'_>, sketch: &Sketch) {
    let width = share_of_row(ui, 2);
    ui.horizontal(|ui| {
        let cancel = cx.button("", "Cancel").width(width);
        cx.emit_if(
            cancel.clicked(ui),
            StudyAction::Sketch(SketchAction::Abandon),
        );
        let done = cx.button("", "Done").primary().width(width);
        let is_clicked = done.enabled(sketch.problem().is_none()).clicked(ui);
        cx.emit_if(is_clicked, StudyAction::Sketch(SketchAction::Finish));
    });
}

fn findings(ui: &mut Ui, cx: &Cx<'_>, sketch: &Sketch) {
    if let Some((problem, _)) = sketch.problem() {
        tinted(ui, format!("{} {problem}", icons::WARNING), cx.palette.bad);
    } else if let Some(text) = sketch.remark() {
        remark(ui, &text);
    }
}
