//! The list of puzzles.

use egui::Ui;

use super::body;
use crate::{
    engine::puzzles::{self, Kind, Puzzle},
    rules::Shape,
    state::{Dialog, PuzzleAction, board_title, grade_name},
    ui::{
        Cx, icons,
        widgets::{caption, remark, segmented},
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, shown: Shape) {
    let solved = &cx.state.progress.solved;
    let count_solved = |group: &[Puzzle]| group.iter().filter(|puzzle| solved.contains(&puzzle.id)).count();
    ui.horizontal(|ui| {
        cx.emit_if(cx.button(icons::CALENDAR, "Today's puzzle").primary().clicked(ui), PuzzleAction::Daily);
        remark(
            ui,
            &format!(
                "{} of {} solved. A shield marks a defence to find.",
                count_solved(puzzles::all()),
                puzzles::all().len()
            ),
        );
    });
    let boards = puzzles::all().chunk_by(|a, b| a.position.board() == b.position.board());
    let shape_of = |group: &[Puzzle]| group[0].position.board().shape();
    let tabs = boards.clone().map(|group| (shape_of(group), board_title(group[0].position.board())));
    let chosen = segmented(ui, cx.palette, "Board", Some(shown), tabs);
    cx.actions.extend(chosen.map(|shape| Dialog::Puzzles(shape).into()));
    body(ui, 80.0, |ui| {
        let mut number = 0;
        for group in boards
            .filter(|group| shape_of(group) == shown)
            .flat_map(|group| group.chunk_by(|a, b| a.grade() == b.grade()))
        {
            caption(ui, &format!("{} · {} of {}", grade_name(group[0].grade()), count_solved(group), group.len()));
            ui.horizontal_wrapped(|ui| {
                for puzzle in group {
                    number += 1;
                    tile(ui, cx, puzzle, number, solved.contains(&puzzle.id));
                }
            });
        }
    });
}

fn tile(ui: &mut Ui, cx: &mut Cx<'_>, puzzle: &'static Puzzle, number: usize, is_solved: bool) {
    let label = number.to_string();
    let icon = match puzzle.kind {
        _ if is_solved => icons::CHECK,
        Kind::Defend => icons::SHIELD,
        Kind::Win => "",
    };
    let button = cx.button(icon, &label).width(58.0);
    let response = if is_solved { button.primary() } else { button }.show(ui).on_hover_text(puzzle.task());
    let name = format!("Puzzle {number}{}: {}", if is_solved { ", solved" } else { "" }, puzzle.task());
    cx.emit_if(response.accessible_name(name).clicked(), PuzzleAction::Start(puzzle));
}
