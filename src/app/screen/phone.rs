//! The layout for a phone, upright and sideways. What needs the player now has the top of the one
//! panel, and stays there. Under it scroll the mode's other cards, or else the open drawer.

use egui::{Align, Id, Layout, Margin, Panel, Ui};

use super::{
    handles, menu,
    panel::{bare, game_panel, news, scrolling, shows_moves},
    state::Screen,
    status, view_controls, your_games,
};
use crate::{
    modes::{Action, CameraAction, Command, Cx},
    ui::widgets::{button_height, icons, segmented, share_of_row},
    view::View,
};

const STATUS_HEIGHT: f32 = 32.0;
const SIDE_WIDTH: f32 = 276.0;
const TOOL_WIDTH: f32 = 48.0;
const TOOLS: usize = 6;
const MARGIN: Margin = Margin::symmetric(8, 4);
/// It holds both players and a question, so that the board keeps its size when one comes.
const LOWEST_PANEL: f32 = 168.0;
const LOWEST_DRAWER: f32 = 100.0;

pub(super) fn panels(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let size = ui.available_size();
    if size.y > size.x {
        upright(ui, cx, screen);
    } else {
        sideways(ui, cx, screen);
    }
    let status = bare(
        Panel::bottom("status"),
        STATUS_HEIGHT,
        Margin::symmetric(8, 0),
    );
    status.show(ui, |ui| status::show_on_phone(ui, cx));
}

fn upright(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let size = ui.available_size();
    let row = button_height(ui) + MARGIN.sum().y;
    bare(Panel::top("top"), row, MARGIN).show(ui, |ui| top(ui, cx));

    let needed = urgent_height(ui);
    // The board gains nothing from being much taller than it is wide.
    let spare = size.y - 2.0 * row - STATUS_HEIGHT - 1.1 * size.x;
    let needs_room = has_open_drawer(cx) || cx.mode.has_long_panel();
    let height = match (cx.shows_panels, needs_room) {
        (false, _) => needed,
        (true, false) => needed.max(spare).max(LOWEST_PANEL),
        (true, true) => (needed + LOWEST_DRAWER).max(spare).max(0.42 * size.y),
    };
    let below = bare(
        Panel::bottom("below"),
        height.min(0.55 * size.y).round(),
        MARGIN,
    );
    below.show(ui, |ui| cards(ui, cx, screen));
    bare(Panel::bottom("tools"), row, MARGIN).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| tools(ui, cx, share_of_row(ui, TOOLS)));
    });
}

fn sideways(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let size = ui.available_size();
    bare(Panel::right("tools"), TOOL_WIDTH + MARGIN.sum().x, MARGIN).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        scrolling(ui, "tools", |ui| {
            if !cx.shows_panels {
                menu::button(ui, cx);
            }
            tools(ui, cx, TOOL_WIDTH);
        });
    });
    if cx.shows_panels {
        let width = SIDE_WIDTH.min(0.46 * size.x).round();
        bare(Panel::left("left"), width, MARGIN).show(ui, |ui| {
            top(ui, cx);
            cards(ui, cx, screen);
        });
    } else if urgent_height(ui) > MARGIN.sum().y {
        // The board needs the height, and can spare the width.
        let width = SIDE_WIDTH.min(0.33 * size.x).round();
        bare(Panel::left("urgent"), width, MARGIN).show(ui, |ui| cards(ui, cx, screen));
    } else {
        // Nothing is urgent, and laying it out is how to learn when something is.
        let empty = bare(Panel::bottom("below"), MARGIN.sum().y, MARGIN);
        empty.show(ui, |ui| cards(ui, cx, screen));
    }
}

fn top(ui: &mut Ui, cx: &mut Cx<'_>) {
    let board = &cx.services.board;
    let row = egui::vec2(ui.available_width(), button_height(ui));
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        menu::button(ui, cx);
        your_games::button(ui, cx, row.y - 4.0);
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

fn urgent_id() -> Id {
    Id::unique("urgent height")
}

/// With the panel's margins, as it was last laid out.
fn urgent_height(ui: &Ui) -> f32 {
    let height: f32 = ui
        .data(|data| data.get_temp(urgent_id()))
        .unwrap_or_default();
    height + MARGIN.sum().y
}

/// It scrolls only if even the whole panel is too small for it.
fn urgent(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let area = egui::ScrollArea::vertical().id_salt("urgent");
    let area = area.auto_shrink([false, true]).min_scrolled_height(0.0);
    let shown = area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        cx.mode.urgent(ui, cx);
        news(ui, cx, screen);
    });
    let height = shown.content_size.y.ceil();
    if ui.data(|data| data.get_temp(urgent_id())) != Some(height) {
        ui.data_mut(|data| data.insert_temp(urgent_id(), height));
        ui.ctx().request_repaint();
    }
}

fn has_open_drawer(cx: &Cx<'_>) -> bool {
    cx.services.settings.show_view_controls || shows_moves(cx)
}

fn cards(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    urgent(ui, cx, screen);
    if !cx.shows_panels || ui.available_height() < 8.0 {
        return;
    }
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
    cx.emit_if(undo.enabled(cx.mode.can_undo()).clicked(ui), Command::Undo);
    if !cx.shows_panels {
        let panels = cx.button(icons::PANELS, "Show the panels").labelled(false);
        return cx.emit_if(panels.width(width).clicked(ui), Action::TogglePanels);
    }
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
