//! The list of puzzles.

use egui::Ui;

use super::Attempt;
use crate::{
    engine::puzzles::{self, Kind, Puzzle},
    modes::{Cx, Dialog, Shared, parts::board_title},
    rules::Shape,
    store::progress,
    widgets::{body, caption, icons, remark, segmented},
};

pub fn open(shared: &mut Shared) {
    let has_puzzles = puzzles::all().iter().any(|puzzle| puzzle.position.board().shape() == shared.board.shape);
    shared.dialog = Some(Dialog::Puzzles(if has_puzzles { shared.board.shape } else { Shape::default() }));
    let failure = "Puzzle progress could not be read";
    shared.fetch(failure, |storage, _| progress::load(storage), |shared, solved| shared.solved_puzzles.extend(solved));
}

/// From 1, among the puzzles on its board.
pub(super) fn number_of(puzzle: &Puzzle) -> usize {
    let on_board = puzzles::all().iter().filter(|other| other.position.board() == puzzle.position.board());
    1 + on_board.take_while(|other| other.id != puzzle.id).count()
}

pub(super) fn grade_name(grade: u8) -> &'static str {
    ["See the diagonal", "Double threats", "Short runs", "Long runs", "Runs of eight to ten"][usize::from(grade) - 1]
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, shown: Shape) {
    let solved = &cx.shared.solved_puzzles;
    let count_solved = |group: &[Puzzle]| group.iter().filter(|puzzle| solved.contains(&puzzle.id)).count();
    ui.horizontal_wrapped(|ui| {
        if cx.button(icons::CALENDAR, "Today's puzzle").primary().clicked(ui) {
            let age = jiff::ZonedDateTime::now().date().duration_since(jiff::civil::date(2000, 1, 1));
            cx.actions.extend(puzzles::daily(age.as_hours() / 24).map(Attempt::start));
        }
        let (solved, all) = (count_solved(puzzles::all()), puzzles::all().len());
        remark(ui, &format!("{solved} of {all} solved. A shield marks a defence to find."));
    });
    let boards = puzzles::all().chunk_by(|a, b| a.position.board() == b.position.board());
    let shape_of = |group: &[Puzzle]| group[0].position.board().shape();
    let tabs = boards.clone().map(|group| (shape_of(group), board_title(group[0].position.board())));
    let chosen = segmented(ui, cx.palette, "Board", Some(shown), tabs);
    cx.actions.extend(chosen.map(|shape| Dialog::Puzzles(shape).into()));
    body(ui, 2.0, |ui| {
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
    cx.emit_if(response.accessible_name(name).clicked(), Attempt::start(puzzle));
}
