//! The move list, to click or step through. Under a move come the branches that leave the line
//! there.

use egui::{
    Align2, Color32, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    game::{Game, Names},
    modes::{Command, Cx},
    record::{NodeId, note::Note},
    rules::Player,
    ui::widgets::{button_height, colour, icons, paint_piece, regular, share_of_row, strong},
};

const NUMBER_WIDTH: f32 = 32.0;
/// A branch's row names this many of its moves.
const BRANCH_MOVES: usize = 3;
const LONGEST_TOOLTIP: usize = 600;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// X's and O's moves with this number.
    Moves(usize),
    /// A line that begins with the move to this position.
    Branch(NodeId),
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, game: &Game) {
    ui.horizontal(|ui| step_buttons(ui, cx, game));
    column_heads(ui, cx);

    let path = game.path();
    let rows = rows(game, &path);
    let row_height = button_height(ui) - 6.0;
    let height = ui.available_height().max(row_height);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = egui::ScrollArea::vertical()
        .id_salt("moves")
        .max_height(height)
        .min_scrolled_height(height);

    // The list follows the board when that changes, and may be scrolled freely in between.
    let id = ui.scope_id().with("followed");
    let place = (game.step(), game.node());
    if ui.data(|data| data.get_temp(id)) != Some(place) {
        ui.data_mut(|data| data.insert_temp(id, place));
        let number = game.move_number(game.position().moves().len().saturating_sub(1));
        let row = rows.iter().position(|&row| row == Row::Moves(number));
        let foot = (row.unwrap_or(0) + 1) as f32 * row_height;
        list = list.vertical_scroll_offset((foot - 0.6 * height).max(0.0));
    }
    list.show_rows(ui, row_height, rows.len(), |ui, visible| {
        for &row in &rows[visible] {
            let size = vec2(ui.available_width(), row_height);
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            match row {
                Row::Moves(number) => moves_row(ui, cx, game, &path, number, rect),
                Row::Branch(node) => branch_row(ui, cx, game, node, rect),
            }
        }
    });
}

fn column_heads(ui: &mut Ui, cx: &Cx<'_>) {
    let Some(table) = cx.mode.table() else { return };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let width = (rect.width() - NUMBER_WIDTH) / 2.0;
    for (side, name) in Player::BOTH.into_iter().zip(Names::at_end(table).0) {
        let corner = rect.min + vec2(NUMBER_WIDTH + width * side.index() as f32 + 7.0, 0.0);
        let mut text = LayoutJob::simple_singleline(name, strong(12.0), Color32::PLACEHOLDER);
        text.wrap = TextWrapping::truncate_at_width(width - 10.0);
        let painter = ui.painter();
        painter.galley(
            corner,
            painter.layout_job(text),
            colour(cx.palette.player(side)),
        );
    }
}

fn step_buttons(ui: &mut Ui, cx: &mut Cx<'_>, game: &Game) {
    let step = game.step();
    let first = game.first_step();
    let last = game.last_step();
    let previous = step.saturating_sub(1).max(first);
    let width = share_of_row(ui, 4);
    for (icon, label, target) in [
        (icons::FIRST, "First move", first),
        (icons::BACK, "Previous move", previous),
        (icons::FORWARD, "Next move", (step + 1).min(last)),
        (icons::LAST, "Last move", last),
    ] {
        let button = cx.button(icon, label).labelled(false).width(width);
        let is_clicked = button.enabled(target != step).clicked(ui);
        cx.emit_if(is_clicked, Command::Seek(target));
    }
}

fn rows(game: &Game, path: &[NodeId]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (ply, &node) in path.iter().enumerate() {
        let next = path.get(ply + 1);
        let starts_row = ply == 0 || game.position().mover_at(ply) == Player::X;
        if next.is_some() && starts_row {
            rows.push(Row::Moves(game.move_number(ply)));
        }
        for child in game.tree().children(node) {
            if Some(child) != next && ply >= game.first_step() {
                rows.push(Row::Branch(*child));
            }
        }
    }
    rows
}

fn moves_row(ui: &Ui, cx: &mut Cx<'_>, game: &Game, path: &[NodeId], number: usize, rect: Rect) {
    let palette = cx.palette;
    ui.painter().text(
        rect.left_center() + vec2(NUMBER_WIDTH - 8.0, 0.0),
        Align2::RIGHT_CENTER,
        number,
        regular(12.0),
        colour(palette.muted),
    );
    let size = vec2((rect.width() - NUMBER_WIDTH) / 2.0, rect.height());
    for (ply, &cell) in game.moves().iter().enumerate() {
        if game.move_number(ply) != number {
            continue;
        }
        let player = game.position().mover_at(ply);
        let notes = &game.tree()[path[ply + 1]];
        let mut name = cx.mode.cell_name(cell);
        name.extend(notes.mark.map(|mark| mark.to_string()));
        let left = NUMBER_WIDTH + size.x * player.index() as f32;
        let slot = Rect::from_min_size(rect.min + vec2(left, 0.0), size);
        let is_current = ply + 1 == game.position().moves().len();
        // Not in the tab order: the buttons above do the same job without a stop at every move.
        let response = ui.interact(slot, ui.scope_id().with(ply), Sense::CLICK);
        response.widget_info(|| {
            let label = format!("Move {number}: {} {name}", cx.mode.name_of_mover(ply));
            WidgetInfo::selected(Role::Button, true, is_current, label)
        });
        if is_current || response.hovered() {
            highlight(ui, cx, slot);
        }
        let ink = if ply < game.step() {
            palette.text
        } else {
            palette.muted
        };
        let piece_at = slot.left_center() + vec2(13.0, 0.0);
        let piece_ink = colour(palette.player(player));
        paint_piece(ui.painter(), piece_at, 5.0, player, piece_ink);
        ui.painter().text(
            slot.left_center() + vec2(25.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            regular(13.5),
            colour(ink),
        );
        cx.emit_if(response.clicked(), Command::Seek(ply + 1));
        comments(ui, cx, response, &notes.comments);
    }
}

fn branch_row(ui: &Ui, cx: &mut Cx<'_>, game: &Game, node: NodeId, rect: Rect) {
    let palette = cx.palette;
    let tree = game.tree();
    let ply = tree.depth(node) - 1;
    let player = game.position().mover_at(ply);
    let moves = &tree.moves_to(game.end_of_branch(node))[ply..];
    let named = moves.iter().take(BRANCH_MOVES);
    let mut names: Vec<String> = named.map(|&cell| cx.mode.cell_name(cell)).collect();
    if moves.len() > BRANCH_MOVES {
        names.push("…".to_owned());
    }
    let names = names.join(" ");

    let slot = rect.with_min_x(rect.left() + NUMBER_WIDTH);
    let response = ui.interact(slot, ui.scope_id().with(("branch", node)), Sense::click());
    let number = game.move_number(ply);
    let mover = cx.mode.name_of_mover(ply);
    let label = format!("Branch at move {number}: {mover} {names}");
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    if response.hovered() {
        highlight(ui, cx, slot);
    }
    let painter = ui.painter_at(slot);
    let corner = slot.left_center() + vec2(13.0, 0.0);
    let elbow = vec![
        pos2(corner.x, slot.top() + 3.0),
        corner,
        corner + vec2(8.0, 0.0),
    ];
    painter.line(elbow, Stroke::new(1.2, colour(palette.muted)));
    let piece_ink = colour(palette.player(player));
    paint_piece(&painter, corner + vec2(18.0, 0.0), 4.0, player, piece_ink);
    painter.text(
        corner + vec2(29.0, 0.0),
        Align2::LEFT_CENTER,
        names,
        regular(12.5),
        colour(palette.muted),
    );
    cx.emit_if(response.clicked(), Command::Branch(node));
    response.on_hover_text(format!("Another line from move {number}. Click to see it."));
}

fn highlight(ui: &Ui, cx: &Cx<'_>, slot: Rect) {
    let fill = colour(cx.palette.raised);
    ui.painter().rect_filled(slot.shrink(1.0), 6, fill);
}

/// A dot on the move, which shows them when it is pointed at.
fn comments(ui: &Ui, cx: &Cx<'_>, response: Response, comments: &[String]) {
    let note = Note::read(cx.services.board.shape, comments);
    if note.text.is_empty() {
        return;
    }
    let centre = response.rect.right_center() - vec2(10.0, 0.0);
    let ink = colour(cx.palette.accent);
    ui.painter().circle_filled(centre, 2.5, ink);
    let text: String = note.text.chars().take(LONGEST_TOOLTIP).collect();
    response.on_hover_text(text);
}
