//! The move list, to click or step through.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::{
    game::Table,
    modes::{Command, Cx},
    rules::Player,
    ui::widgets::{button_height, colour, icons, paint_piece, regular, share_of_row},
};

const NUMBER_WIDTH: f32 = 32.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    let (rows, row_height) = (
        table.game.moves().len().div_ceil(2),
        button_height(ui) - 6.0,
    );
    let (step, first, last) = (
        table.game.step(),
        table.game.first_step(),
        table.game.last_step(),
    );
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 4);
        let steps = [
            (icons::FIRST, "First move", first),
            (
                icons::BACK,
                "Previous move",
                step.saturating_sub(1).max(first),
            ),
            (icons::FORWARD, "Next move", (step + 1).min(last)),
            (icons::LAST, "Last move", last),
        ];
        for (icon, label, target) in steps {
            let button = cx
                .button(icon, label)
                .labelled(false)
                .width(width)
                .enabled(target != step);
            cx.emit_if(button.clicked(ui), Command::Seek(target));
        }
    });
    let height = ui.available_height().max(row_height);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = egui::ScrollArea::vertical()
        .id_salt("moves")
        .max_height(height)
        .min_scrolled_height(height);
    let followed = ui.data_mut(|data| {
        std::mem::replace(
            data.get_temp_mut_or(ui.scope_id().with("step"), usize::MAX),
            step,
        )
    });
    if followed != step {
        list = list
            .vertical_scroll_offset((step.div_ceil(2) as f32 * row_height - 0.6 * height).max(0.0));
    }
    list.show_rows(ui, row_height, rows, |ui, visible| {
        visible.for_each(|row| show_row(ui, cx, table, row))
    });
}

fn show_row(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table, row: usize) {
    let (game, palette) = (&table.game, cx.palette);
    let row_height = button_height(ui) - 6.0;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height), Sense::hover());
    let number_end = rect.left_center() + vec2(NUMBER_WIDTH - 8.0, 0.0);
    ui.painter().text(
        number_end,
        Align2::RIGHT_CENTER,
        row + 1,
        regular(12.0),
        colour(palette.muted),
    );
    let size = vec2((rect.width() - NUMBER_WIDTH) / 2.0, row_height);
    for (ply, &cell) in game.moves().iter().enumerate().skip(2 * row).take(2) {
        let (player, name) = (Player::at_ply(ply), cx.mode.cell_name(cell));
        let slot = Rect::from_min_size(
            rect.min + vec2(NUMBER_WIDTH + size.x * player.index() as f32, 0.0),
            size,
        );
        // Not in the tab order: the buttons above do the same job without a stop at every move.
        let response = ui.interact(slot, ui.scope_id().with(ply), Sense::CLICK);
        let is_current = ply + 1 == game.position().moves().len();
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                is_current,
                format!("Move {}: {player} {name}", row + 1),
            )
        });
        if is_current || response.hovered() {
            ui.painter()
                .rect_filled(slot.shrink(1.0), 6, colour(palette.raised));
        }
        let ink = if ply < game.step() {
            palette.text
        } else {
            palette.muted
        };
        paint_piece(
            ui.painter(),
            slot.left_center() + vec2(13.0, 0.0),
            5.0,
            player,
            colour(palette.player(player)),
        );
        ui.painter().text(
            slot.left_center() + vec2(25.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            regular(13.5),
            colour(ink),
        );
        let comments: Vec<&str> = table.comments_after(ply + 1).collect();
        cx.emit_if(response.clicked(), Command::Seek(ply + 1));
        if !comments.is_empty() {
            ui.painter().circle_filled(
                slot.right_center() - vec2(10.0, 0.0),
                2.5,
                colour(palette.accent),
            );
            response.on_hover_text(comments.join("\n").chars().take(600).collect::<String>());
        }
    }
}
