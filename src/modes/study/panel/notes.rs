//! The note on the move that is on screen, its mark, and the tools that draw on the board.

use egui::{Id, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::tree::move_title;
use crate::{
    modes::{
        Cx,
        study::StudyBoard,
        study_request::{Edit, StudyAction, Tool},
    },
    record::{Mark, NodeId, note::Ink},
    ui::widgets::{button_height, colour, icons, remark, segmented, share_of_row, text_area},
};

/// From best to worst.
const MARKS: [Mark; 6] = [
    Mark::Brilliant,
    Mark::Good,
    Mark::Interesting,
    Mark::Dubious,
    Mark::Mistake,
    Mark::Blunder,
];
const TOOLS: [(Tool, &str); 3] = [
    (Tool::Play, "Play"),
    (Tool::Ring, "Ring"),
    (Tool::Line, "Line"),
];

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let (study, node) = (board.notebook.study(), board.notebook.node());
    let annotation = &study.tree()[node];
    let hint = match node {
        NodeId::ROOT => "A note on the whole study".to_owned(),
        _ => format!("A note on move {}", move_title(cx, study, node)),
    };
    let mut text = annotation.note.text.clone();
    let height = button_height(ui) * if cx.is_phone { 1.5 } else { 3.0 };
    // Each move has a field of its own, so that the field's own undo cannot bring another's words.
    let field = text_area(
        ui,
        (Id::unique("note").with(node), "Note"),
        &mut text,
        &hint,
        height,
    );
    cx.emit_if(field.changed(), StudyAction::Edit(Edit::Write(node, text)));

    let marks = MARKS.map(|mark| (mark, mark.to_string()));
    let chosen = ui.add_enabled_ui(node != NodeId::ROOT, |ui| {
        segmented(ui, cx.palette, "Mark", annotation.mark, marks)
    });
    if let Some(mark) = chosen.inner {
        let mark = Some(mark).filter(|&mark| annotation.mark != Some(mark));
        cx.emit(StudyAction::Edit(Edit::Mark(mark)));
    }

    if let Some(tool) = segmented(ui, cx.palette, "Tool", Some(board.tool), TOOLS) {
        cx.emit(StudyAction::Tool(tool));
    }
    ui.horizontal(|ui| {
        let width = share_of_row(ui, Ink::ALL.len() + 1);
        for ink in Ink::ALL {
            ink_button(ui, cx, board, ink, width);
        }
        let rub_out = cx.button(icons::ERASER, "Rub out the rings and lines");
        let rub_out = rub_out.labelled(false).width(width);
        let has_drawings = !annotation.note.drawings.is_empty();
        let is_clicked = rub_out.enabled(has_drawings).clicked(ui);
        cx.emit_if(is_clicked, StudyAction::Edit(Edit::RubOut));
    });
    remark(ui, advice(cx, board));
}

fn advice(cx: &Cx<'_>, board: &StudyBoard) -> &'static str {
    match (board.tool, board.anchor) {
        (Tool::Play, _) if cx.services.has_fingers() => "Ring and Line draw on the board.",
        (Tool::Play, _) => "A right click rings a cell.",
        (Tool::Ring, _) => "Choose a cell to ring or clear.",
        (Tool::Line, None) => "Choose where the line begins.",
        (Tool::Line, Some(_)) => "Choose where the line ends.",
    }
}

fn ink_button(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard, ink: Ink, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, button_height(ui)), Sense::click());
    let is_chosen = ink == board.ink;
    let name = format!("Ink: {}", ink.name());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, &name));
    let painter = ui.painter();
    painter.circle_filled(rect.center(), 8.0, colour(cx.palette.ink(ink)));
    if is_chosen {
        let rim = Stroke::new(1.5, colour(cx.palette.text));
        painter.circle_stroke(rect.center(), 11.5, rim);
    }
    let is_clicked = response.on_hover_text(ink.name()).clicked();
    cx.emit_if(is_clicked, StudyAction::Ink(ink));
}
