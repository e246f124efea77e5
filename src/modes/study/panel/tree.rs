//! The tree of moves as a list, and the ways of walking and pruning it.

use egui::{
    Align2, Color32, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, scroll_area::ScrollSource,
    vec2,
};

use super::move_row::one_row;
use crate::{
    game::Study,
    modes::{
        Command, Cx, Walk,
        panels::walk_by_wheel,
        study::{
            StudyBoard,
            outline::{Content, Row},
        },
        study_request::{Edit, StudyAction},
    },
    record::{Mark, NodeId},
    rules::{Outcome, Player},
    ui::widgets::{
        CARD_CORNER, button_height, chosen_fill, colour, icons, paint_piece, regular, share_of_row,
        strong,
    },
    view::{Colour, Palette},
};

const NUMBER_WIDTH: f32 = 28.0;
const INDENT: f32 = 9.0;
/// Deeper branches are set in no further, or there would be no room for their moves.
const MOST_INDENTS: usize = 5;
const LONGEST_TOOLTIP: usize = 600;

pub(super) fn all_steps(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let walks = [Walk::First, Walk::Back, Walk::Forward, Walk::Last];
    let width = share_of_row(ui, walks.len());
    ui.horizontal(|ui| steps(ui, cx, board, &walks, width));
}

pub(super) fn steps(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard, walks: &[Walk], width: f32) {
    for &walk in walks {
        let (icon, label, key) = match walk {
            Walk::First => (icons::FIRST, "First move", "Page Up"),
            Walk::Back | Walk::Above => (icons::BACK, "Previous move", "Left"),
            Walk::Forward | Walk::Below => (icons::FORWARD, "Next move", "Right"),
            Walk::Last => (icons::LAST, "Last move", "Page Down"),
        };
        let button = cx.button(icon, label).labelled(false).shortcut(key);
        let button = button.enabled(board.notebook.destination(walk).is_some());
        cx.emit_if(button.width(width).clicked(ui), Command::Walk(walk));
    }
}

pub(super) fn branch_buttons(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard) {
    let node = board.notebook.node();
    let is_in_branch = board.notebook.study().branch_of(node).is_some();
    let is_move = node != NodeId::ROOT;
    let width = share_of_row(ui, 3);
    ui.horizontal(|ui| {
        for (label, tip, is_enabled, edit) in [
            (
                "Promote",
                "Move this branch up one place",
                is_in_branch,
                Edit::Promote,
            ),
            (
                "Main line",
                "Make the main line go this way",
                is_in_branch,
                Edit::MakeMainLine,
            ),
            (
                "Delete",
                "Delete this move and all that follows it. Undo brings them back.",
                is_move,
                Edit::Delete,
            ),
        ] {
            let button = cx.button("", label).width(width).enabled(is_enabled);
            let is_clicked = button.show(ui).on_hover_text(tip).clicked();
            cx.emit_if(is_clicked, StudyAction::Edit(edit));
        }
    });
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, board: &StudyBoard, height: f32) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    (ui.painter()).rect_filled(area, CARD_CORNER, colour(cx.palette.surface));
    if ui.rect_contains_pointer(area) {
        walk_by_wheel(ui, cx);
        // Or the panel around it would scroll too.
        ui.input_mut(|input| input.smooth_scroll_delta = egui::Vec2::ZERO);
    }
    let inner = area.shrink(4.0);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(inner));
    let (rows, node) = (board.notebook.rows(), board.notebook.node());
    if rows.is_empty() {
        let text = "Play either side's moves, or paste a game. Go back and play another move to \
                    begin a branch.";
        ui.centered_and_justified(|ui| ui.weak(text));
        return;
    }
    let row_height = button_height(ui) - 6.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = egui::ScrollArea::vertical()
        .id_salt("tree")
        .auto_shrink(false)
        .min_scrolled_height(inner.height())
        .scroll_source(ScrollSource {
            mouse_wheel: false,
            ..ScrollSource::default()
        });

    // The list follows the board, if that has left it, and may be scrolled freely in between.
    let id = ui.scope_id().with("followed");
    let place = (node, rows.len(), height);
    let last: Option<((NodeId, usize, f32), f32)> = ui.data(|data| data.get_temp(id));
    if last.is_none_or(|(followed, _)| followed != place) {
        let top = rows.iter().position(|row| row.holds(node)).unwrap_or(0) as f32 * row_height;
        let margin = (0.5 * (inner.height() - row_height)).clamp(0.0, 2.0 * row_height);
        let least = top + row_height + margin - inner.height();
        let offset = last.map_or(0.0, |(_, offset)| offset);
        list = list.vertical_scroll_offset(offset.max(least).min(top - margin).max(0.0));
    }
    let shown = list.show_rows(ui, row_height, rows.len(), |ui, visible| {
        for &row in &rows[visible] {
            let size = vec2(ui.available_width(), row_height);
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            show_row(ui, cx, board, row, rect);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (place, shown.state.clamped_offset().y)));
}

fn show_row(ui: &Ui, cx: &mut Cx<'_>, board: &StudyBoard, row: Row, rect: Rect) {
    let palette = cx.palette;
    let study = board.notebook.study();
    let indents = row.depth.min(MOST_INDENTS);
    let rule = Stroke::new(1.5, colour(palette.outline.mix(palette.accent, 0.45)));
    let x_of = |indent: usize| rect.left() + INDENT * (indent as f32 + 0.5);
    if row.depth > 0 {
        let shade = colour(palette.surface.mix(palette.ground, 0.55));
        (ui.painter()).rect_filled(rect.with_min_x(x_of(0)), 0, shade);
    }
    for indent in 0..indents {
        ui.painter().vline(x_of(indent), rect.y_range(), rule);
    }
    let rest = rect.with_min_x(rect.left() + INDENT * indents as f32);
    match row.content {
        Content::Moves {
            moves,
            opens_branch,
        } => {
            if opens_branch {
                let knot = pos2(x_of(indents - 1), rect.center().y);
                (ui.painter()).circle_filled(knot, 3.0, colour(palette.accent));
            }
            for (side, node) in Player::BOTH.into_iter().zip(moves) {
                let width = (rest.width() - NUMBER_WIDTH) / 2.0;
                let corner = rest.min + vec2(NUMBER_WIDTH + width * side.index() as f32, 0.0);
                let slot = Rect::from_min_size(corner, vec2(width, rest.height()));
                if let Some(node) = node {
                    show_move(ui, cx, board, (node, side, row.depth == 0), slot);
                }
            }
            let first = moves.into_iter().flatten().next().unwrap_or_default();
            ui.painter().text(
                rest.left_center() + vec2(NUMBER_WIDTH - 6.0, 0.0),
                Align2::RIGHT_CENTER,
                move_number(study, first),
                regular(12.0),
                colour(palette.muted),
            );
        }
        Content::Note(node) => {
            let text = study.tree()[node].note.text.chars().take(LONGEST_TOOLTIP);
            show_remark(ui, cx, node, &String::from_iter(text), rest);
        }
        Content::Ending(node) => show_remark(ui, cx, node, &ending(study, node), rest),
    }
}

fn show_move(
    ui: &Ui,
    cx: &mut Cx<'_>,
    board: &StudyBoard,
    (node, side, is_main): (NodeId, Player, bool),
    slot: Rect,
) {
    let palette = cx.palette;
    let study = board.notebook.study();
    let annotation = &study.tree()[node];
    let is_current = node == board.notebook.node();
    // Not in the tab order: the buttons and the keys do the same job without a stop at every move.
    let response = ui.interact(slot, ui.scope_id().with(node), Sense::CLICK);
    response.widget_info(|| {
        let place = if is_main { "Move" } else { "Branch move" };
        let label = format!("{place} {}", move_title(cx, study, node));
        WidgetInfo::selected(Role::Button, true, is_current, label)
    });
    cx.emit_if(response.clicked(), StudyAction::GoTo(node));

    let painter = ui.painter();
    if is_current {
        painter.rect_filled(slot.shrink(1.0), 6, colour(chosen_fill(palette)));
    } else if response.hovered() {
        painter.rect_filled(slot.shrink(1.0), 6, colour(palette.raised));
    }
    let piece_at = slot.left_center() + vec2(11.0, 0.0);
    paint_piece(painter, piece_at, 4.5, side, colour(palette.player(side)));
    let font = if is_main { strong(13.5) } else { regular(13.0) };
    let name = study.tree().cell(node).map(|cell| cx.mode.cell_name(cell));
    let at = slot.left_center() + vec2(21.0, 0.0);
    let left = Align2::LEFT_CENTER;
    let mut written = painter.text(
        at,
        left,
        name.unwrap_or_default(),
        font,
        colour(palette.text),
    );
    if let Some(mark) = annotation.mark {
        let ink = colour(mark_colour(mark, palette));
        written = painter.text(written.right_center(), left, mark, strong(13.5), ink);
    }
    if let Some(drawing) = annotation.note.drawings.first() {
        let ring = Stroke::new(1.3, colour(palette.ink(drawing.ink)));
        painter.circle_stroke(written.right_center() + vec2(7.0, 0.0), 2.5, ring);
    }
}

/// Its first line. Pointing at it shows the rest.
fn show_remark(ui: &Ui, cx: &mut Cx<'_>, node: NodeId, text: &str, rect: Rect) {
    let rect = rect.shrink2(vec2(8.0, 0.0));
    let response = ui.interact(rect, ui.scope_id().with((node, text)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    let ink = colour(cx.palette.muted.mix(cx.palette.accent, 0.5));
    let galley = one_row(ui, text, regular(12.5), ink, rect.width());
    let corner = rect.left_center() - vec2(0.0, galley.size().y / 2.0);
    ui.painter().galley(corner, galley, Color32::PLACEHOLDER);
    let response = response.on_hover_text(text);
    cx.emit_if(response.clicked(), StudyAction::GoTo(node));
}

fn ending(study: &Study, node: NodeId) -> String {
    let Some((outcome, how)) = &study.tree()[node].ending else {
        return String::new();
    };
    let result = match outcome {
        Outcome::Win(winner) => format!("{winner} won here"),
        Outcome::Draw => "Drawn here".to_owned(),
    };
    match how.as_str() {
        "" => result,
        how => format!("{result}: {how}"),
    }
}

/// As in a game file, whose rows each begin with X's move.
fn move_number(study: &Study, node: NodeId) -> usize {
    (study.tree().depth(node) + study.start().turn().index()).div_ceil(2)
}

/// "3: O 1211?!"
pub(super) fn move_title(cx: &Cx<'_>, study: &Study, node: NodeId) -> String {
    let tree = study.tree();
    let mover = study.start().mover_at(tree.depth(node).saturating_sub(1));
    let mut title = format!("{}: {mover} ", move_number(study, node));
    title.extend(tree.cell(node).map(|cell| cx.mode.cell_name(cell)));
    title.extend(tree[node].mark.map(|mark| mark.to_string()));
    title
}

fn mark_colour(mark: Mark, palette: &Palette) -> Colour {
    match mark {
        Mark::Good | Mark::Brilliant => palette.good,
        Mark::Mistake | Mark::Blunder => palette.bad,
        Mark::Interesting | Mark::Dubious => palette.accent,
    }
}
