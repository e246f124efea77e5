//! The engine's best lines, with a bar for who stands better.

use egui::{Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::move_row::{MoveRow, guess_in_words, paint_shares};
use crate::{
    engine::{
        Value,
        coach::{BestLine, CellValue},
    },
    modes::{
        Command, Cx,
        study::{StudyBoard, lines::LINE_COUNT},
        study_request::{Edit, StudyAction},
    },
    rules::{Outcome, Player},
    ui::widgets::{button_height, colour, icons, remark, switch},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    ui.spacing_mut().item_spacing.y = 2.0;
    // A phone shows only the top of the card.
    if !cx.is_phone || board.lines.is_off {
        engine_switch(ui, cx, board);
    }
    if board.lines.is_off {
        return;
    }
    bar(ui, cx, board);
    let lines = board.lines.best().map_or(&[][..], |best| &best.lines);
    let mut pointed = None;
    // As tall however many there are, so that nothing below moves from one position to the next.
    for place in 0..LINE_COUNT {
        match lines.get(place) {
            Some(line) if row(ui, cx, board, place, line) => pointed = Some(place),
            Some(_) => {}
            None => _ = ui.allocate_space(vec2(0.0, MoveRow::height(ui))),
        }
    }
    if !cx.services.has_fingers() && pointed != board.lines.previewed() {
        cx.emit(StudyAction::Preview(pointed));
    }
    remark(ui, &progress(board));
    if cx.is_phone {
        engine_switch(ui, cx, board);
    }
}

fn engine_switch(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let mut is_on = !board.lines.is_off;
    if switch(ui, cx.palette, "Best lines", &mut is_on) {
        cx.emit(Command::Analyse(is_on));
    }
}

fn progress(board: &StudyBoard) -> String {
    let is_guess = |line: &BestLine| line.worth.value == Value::Unknown;
    let thinking = if board.lines.is_thinking() { "…" } else { "" };
    match board.lines.best() {
        None if board.notebook.position().outcome().is_some() => "The game is over.".to_owned(),
        None => "Thinking…".to_owned(),
        Some(best) if best.lines.iter().any(is_guess) => {
            format!("Guesses, at depth {}{thinking}", best.depth)
        }
        Some(_) => format!("These results are proven{thinking}"),
    }
}

/// X's share grows from the left. It holds still while there is no figure.
fn bar(ui: &mut Ui, cx: &Cx<'_>, board: &StudyBoard) {
    let position = board.notebook.position();
    let for_x = |side: Player| if side == Player::X { 1.0 } else { -1.0 };
    let best = board.lines.best().and_then(|best| best.lines.first());
    let standing = match position.outcome() {
        Some(Outcome::Win(winner)) => Some(for_x(winner)),
        Some(Outcome::Draw) => Some(0.0),
        None => best.map(|line| line.worth.score * for_x(position.turn())),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let last = ui.data_mut(|data| {
        let last: &mut f32 = data.get_temp_mut_or_default(response.id);
        *last = standing.unwrap_or(*last);
        *last
    });
    let seconds = 2.0 * ui.style().animation_time;
    let shown = (ui.ctx()).animate_value_with_time(response.id, last, seconds);
    let share = 0.5 + 0.5 * shown;
    let label = format!(
        "Who stands better: X has {:.0}% of the bar",
        50.0 + 50.0 * last
    );
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, &label));
    let bar = rect.shrink2(vec2(0.0, 3.0));
    paint_shares(ui, cx, bar, [share, 0.0, 1.0 - share]);
    let middle = Stroke::new(1.5, colour(cx.palette.text));
    ui.painter().vline(rect.center().x, rect.y_range(), middle);
}

/// Returns whether it is pointed at. A click plays its first move, and a finger's tap shows it.
fn row(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard, place: usize, line: &BestLine) -> bool {
    let names: Vec<String> = (line.moves.iter().skip(1))
        .map(|&cell| cx.mode.cell_name(cell))
        .collect();
    let is_previewed = board.lines.previewed() == Some(place);
    let row = MoveRow {
        kind: "Line",
        cell: line.worth.cell,
        alike: line.alike.len(),
        verdict: verdict(board.notebook.position().turn(), &line.worth),
        detail: &names.join(" "),
        is_lit: is_previewed,
    };
    let shown = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (response, _) = row.show(ui, cx, ui.available_width() - button_height(ui));
        if response.clicked() && cx.services.has_fingers() {
            cx.emit(StudyAction::Preview((!is_previewed).then_some(place)));
        } else if response.clicked() {
            cx.emit(StudyAction::Edit(Edit::AddLine(vec![line.worth.cell])));
        }
        let label = format!("Add line {} as a branch", place + 1);
        let add = cx.button(icons::NEW, &label).icon_only().show(ui);
        let edit = Edit::AddLine(line.moves.clone());
        cx.emit_if(add.clicked(), StudyAction::Edit(edit));
        response.hovered() || response.has_focus() || add.hovered()
    });
    shown.inner
}

fn verdict(mover: Player, worth: &CellValue) -> (Option<Player>, String) {
    let winner = match worth.value {
        Value::Win => mover,
        Value::Loss => mover.opponent(),
        Value::Draw => return (None, "A draw".to_owned()),
        Value::Unknown => return guess_in_words(mover, worth.score),
    };
    let words = match worth.length() {
        Some(length) if length.moves > 0 => format!("{winner} wins {length}"),
        _ => format!("{winner} wins"),
    };
    (Some(winner), words)
}
