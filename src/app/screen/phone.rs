//! The layout for a phone, upright and sideways. One panel holds the game's cards, or else the open
//! drawer.

use egui::{Align, Layout, Margin, Panel, Ui};

use super::{
    handles, menu,
    panel::{bare, game_panel, scrolling, shows_moves},
    state::Screen,
    status, view_controls,
};
use crate::{
    game::Table,
    modes::{CameraAction, Command, Cx},
    ui::widgets::{button_height, icons, segmented, share_of_row},
    view::View,
};

const STATUS_HEIGHT: f32 = 26.0;
const SIDE_WIDTH: f32 = 248.0;
const TOOL_WIDTH: f32 = 56.0;
const TOOLS: usize = 6;

pub(super) fn panels(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let size = ui.available_size();
    let row = button_height(ui) + 8.0;
    let margin = Margin::symmetric(8, 4);
    if size.y > size.x {
        bare(Panel::top("top"), row, margin).show(ui, |ui| top(ui, cx));
        // The board gains nothing from being much taller than it is wide.
        let spare = size.y - 2.0 * row - STATUS_HEIGHT - 1.1 * size.x;
        // A lesson or a puzzle has more to read than a game.
        let share = match cx.mode.table() {
            _ if has_open_drawer(cx) => 0.4,
            Some(_) => 0.27,
            None => 0.34,
        };
        let height = spare.max(share * size.y).round();
        if cx.shows_panels {
            bare(Panel::bottom("below"), height, margin).show(ui, |ui| cards(ui, cx, screen));
        }
        bare(Panel::bottom("tools"), row, margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| tools(ui, cx, share_of_row(ui, TOOLS)));
        });
    } else {
        bare(Panel::left("left"), SIDE_WIDTH, margin).show(ui, |ui| {
            top(ui, cx);
            cards(ui, cx, screen);
        });
        bare(Panel::right("tools"), TOOL_WIDTH + 16.0, margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            scrolling(ui, "tools", |ui| tools(ui, cx, TOOL_WIDTH));
        });
    }
    bare(
        Panel::bottom("status"),
        STATUS_HEIGHT,
        Margin::symmetric(8, 0),
    )
    .show(ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            status::show(ui, cx)
        });
    });
}

fn top(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = &cx.services.board;
    let row = egui::vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        menu::button(ui, cx);
        let views = View::offered(board.shape);
        if views.len() > 1 && !cx.mode.hides_board() {
            let choices = views.iter().map(|&view| (view, view.label(board.shape)));
            let chosen = segmented(ui, cx.palette, "View", Some(board.camera.view()), choices);
            if let Some(view) = chosen {
                cx.emit(CameraAction::Show(view));
            }
        }
    });
}

fn has_open_drawer(cx: &Cx<'_>) -> bool {
    cx.services.settings.show_view_controls || shows_moves(cx)
}

fn cards(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    if cx.services.settings.show_view_controls {
        scrolling(ui, "view", |ui| view_controls::show(ui, cx));
    } else if has_open_drawer(cx) {
        scrolling(ui, "moves", |ui| cx.mode.drawer(ui, cx));
    } else {
        scrolling(ui, "game", |ui| game_panel(ui, cx, screen));
    }
}

fn tools(ui: &mut Ui, cx: &mut Cx<'_>, width: f32) {
    for &plane in handles::planes(cx) {
        handles::wheel(ui, cx, plane, width);
    }
    if handles::is_left_tangled(ui, cx) {
        handles::untangle_button(ui, cx, width);
    } else {
        handles::home_button(ui, cx, width);
    }
    let undo = cx.button(icons::UNDO, "Undo").labelled(false).width(width);
    cx.emit_if(
        undo.enabled(cx.mode.table().and_then(Table::undo_step).is_some())
            .clicked(ui),
        Command::Undo,
    );
    let is_open = has_open_drawer(cx);
    let (icon, label) = if is_open {
        (icons::CLOSE, "Close the drawer")
    } else {
        (icons::HINT, "Moves and aids")
    };
    if cx
        .button(icon, label)
        .labelled(false)
        .width(width)
        .enabled(is_open || cx.mode.table().is_some())
        .clicked(ui)
    {
        cx.edit_settings(|settings| {
            settings.show_moves = !is_open;
            settings.show_view_controls = false;
        });
    }
}
