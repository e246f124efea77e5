//! The review of the main line: where it went wrong, and what was better.

use egui::{Align, Layout, Ui};

use crate::{
    modes::{
        Command, Cx,
        panels::review::{kind, plot},
        study::{StudyBoard, critique::Critique},
        study_request::{BetterMove, Edit, StudyAction},
    },
    record::NodeId,
    review::Finding,
    ui::widgets::{button_height, card, icons, progress_bar, remark, share_of_row, tinted},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let Some(critique) = &board.critique else {
        let has_moves = board.notebook.study().end() != NodeId::ROOT;
        let review = cx.wide_button(ui, icons::REVIEW, "Review the main line");
        return cx.emit_if(review.enabled(has_moves).clicked(ui), Command::Review);
    };
    card(ui, cx.palette, None, |ui| {
        let row = egui::vec2(ui.available_width(), button_height(ui));
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let close = cx.button(icons::CLOSE, "Close the review").icon_only();
            cx.emit_if(close.clicked(ui), Command::CloseReview);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label("Review")
            });
        });
        match critique.progress {
            Some(progress) => progress_bar(ui, cx.palette, "Review", progress),
            None => standings(ui, cx, board, critique),
        }
        for (index, (finding, better)) in critique.findings.iter().enumerate() {
            ui.push_id(index, |ui| show_finding(ui, cx, board, finding, better));
        }
    });
}

fn standings(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard, critique: &Critique) {
    let moves = critique.moves();
    let pairs = board.notebook.position().moves().iter().zip(moves);
    let in_common = pairs
        .take_while(|(shown, reviewed)| shown == reviewed)
        .count();
    let findings = critique.findings.iter().map(|(finding, _)| finding);
    if let Some(step) = plot(ui, cx, &critique.standings, findings, in_common)
        && let Some(node) = (board.notebook.study().tree()).find(&moves[..step.min(moves.len())])
    {
        cx.emit(StudyAction::GoTo(node));
    }
    if critique.findings.is_empty() {
        remark(ui, critique.summary);
    }
}

fn show_finding(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    board: &StudyBoard,
    finding: &Finding,
    better: &BetterMove,
) {
    let (name, ink) = kind(finding, cx.palette);
    tinted(ui, name, ink);
    remark(ui, &finding.sentence);
    let tree = board.notebook.study().tree();
    let fork = tree.find(&better.before);
    let is_added = (tree.find(&[&better.before[..], &better.line].concat())).is_some();
    let after = better.before.len() + 1;
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let go = cx
            .button("", "Go there")
            .width(width)
            .enabled(fork.is_some());
        let go = go.show(ui).accessible_name(format!("Go to ply {after}"));
        if let Some(fork) = fork.filter(|_| go.clicked()) {
            cx.emit(StudyAction::GoTo(fork));
        }
        let add = cx
            .button("", "Add the line")
            .width(width)
            .enabled(!is_added);
        let name = format!("Add the better line at ply {after}");
        if add.show(ui).accessible_name(name).clicked() {
            cx.emit(StudyAction::Edit(Edit::AddBetterMove(better.clone())));
        }
    });
}
