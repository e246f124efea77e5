//! Divides the window between the board and the panels. No panel ever lies over the board, and
//! nothing but the player's own click on a drawer changes the size of either.

use egui::{Id, LayerId, Margin, Order, Panel, Stroke, StrokeKind, Ui, Vec2};

use super::{
    bars, dialogs, keys,
    panel::{bare, game_panel, scrolling, shows_moves},
    phone,
    size::{fits_dialog, fits_only_board, has_two_sides, is_phone, is_tall},
    stage,
    state::Screen,
    view_controls,
};
use crate::{
    modes::{Action, CameraAction, Cx, FileAction},
    platform::{Destination, FileKind},
    ui::widgets::{board_id, button_height, colour, install_fonts},
};

const TALLEST_DRAWER: f32 = 290.0;
/// From this width the bottom bar has room for the handles, and for what it has to say.
const HANDLES_IN_BAR: f32 = 1240.0;

/// Sets up a context before its first frame.
pub fn configure(ctx: &egui::Context) {
    install_fonts(ctx);
    ctx.options_mut(|options| {
        // Those discs come from the font texture, which is read unfiltered.
        options.tessellation_options.prerasterized_discs = false;
        // A slow click is still a click; only movement makes it a drag.
        options.input_options.max_click_duration = f64::INFINITY;
        options.zoom_with_keyboard = false;
    });
}

pub fn show(ui: &mut Ui, screen: &Screen<'_>) -> Vec<Action> {
    let size = ui.available_size();
    let services = screen.services;
    let mut cx = Cx {
        mode: &**screen.mode,
        services,
        palette: services.settings.theme.palette(),
        is_phone: is_phone(size, services.platform_kind.has_fingers()),
        shows_panels: screen.shows_panels,
        shows_second_panel: false,
        has_dialog: screen.dialog.is_some(),
        counted: None,
        actions: Vec::new(),
    };
    keys::read(ui, &mut cx, screen.dialog);
    for file in ui.input(|input| input.raw.dropped_files.clone()) {
        let destination = Destination::Known(file.path().to_owned());
        cx.emit(FileAction::Transfer(FileKind::OpenGame, destination));
    }
    match (fits_only_board(size), cx.is_phone) {
        (true, _) => {}
        (false, true) => phone::panels(ui, &mut cx, screen),
        (false, false) => panels(ui, &mut cx, screen),
    }
    egui::CentralPanel::no_frame().show(ui, |ui| stage::show(ui, &mut cx));
    if fits_dialog(size) {
        dialogs::show(ui.ctx(), &mut cx, screen);
    } else {
        cx.emit_if(cx.has_dialog, Action::CloseDialog);
    }
    show_focus(ui, &cx);
    cx.emit_if(
        cx.counted != services.board.counted,
        CameraAction::Count(cx.counted),
    );
    cx.actions
}

fn panels(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    let size = ui.available_size();
    let row = button_height(ui);
    if cx.shows_panels {
        let top = bare(Panel::top("top"), row + 20.0, Margin::symmetric(12, 10));
        top.show(ui, |ui| bars::top(ui, cx));
    }
    let bottom = bare(
        Panel::bottom("bottom"),
        row + 12.0,
        Margin::symmetric(12, 6),
    );
    let has_handles_in_bar = size.x >= HANDLES_IN_BAR;
    bottom.show(ui, |ui| bars::bottom(ui, cx, has_handles_in_bar));
    if cx.shows_panels {
        side_panels(ui, cx, screen, size);
    }
    if !has_handles_in_bar {
        let strip = bare(Panel::bottom("handles"), row + 4.0, Margin::symmetric(4, 2));
        strip.show(ui, |ui| bars::under_board(ui, cx));
    }
}

fn side_panels(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>, size: Vec2) {
    let wants_controls = cx.services.settings.show_view_controls;
    if is_tall(size) {
        let height = (0.36 * size.y).min(400.0);
        bare(Panel::bottom("below"), height, Margin::symmetric(12, 0)).show(ui, |ui| {
            ui.columns_const(|[first, second]| {
                scrolling(first, "game", |ui| game_panel(ui, cx, screen));
                let height = second.available_height();
                drawer(second, cx, wants_controls, [height, height]);
            });
        });
        return;
    }

    let width = (0.19 * size.x).clamp(240.0, 340.0).round();
    cx.shows_second_panel = cx.mode.has_second_panel() && has_two_sides(size);
    let has_controls_on_right = wants_controls && has_two_sides(size) && !cx.shows_second_panel;
    let margin = Margin {
        left: 12,
        ..Margin::ZERO
    };
    bare(Panel::left("left"), width, margin).show(ui, |ui| {
        let height = ui.available_height();
        let heights = [0.6 * height, (0.46 * height).min(TALLEST_DRAWER)];
        drawer(ui, cx, wants_controls && !has_controls_on_right, heights);
        scrolling(ui, "game", |ui| game_panel(ui, cx, screen));
    });
    if has_controls_on_right || cx.shows_second_panel {
        let margin = Margin {
            right: 12,
            ..Margin::ZERO
        };
        bare(Panel::right("right"), width, margin).show(ui, |ui| {
            if cx.shows_second_panel {
                scrolling(ui, "second", |ui| cx.mode.second_panel(ui, cx));
            } else {
                scrolling(ui, "view", |ui| view_controls::show(ui, cx));
            }
        });
    }
}

/// It rises from the foot of the column, so that nothing above it can move it.
fn drawer(
    ui: &mut Ui,
    cx: &mut Cx<'_>,
    holds_controls: bool,
    [controls_height, moves_height]: [f32; 2],
) {
    let margin = Margin {
        top: 6,
        ..Margin::ZERO
    };
    if holds_controls {
        bare(Panel::bottom("controls"), controls_height, margin).show(ui, |ui| {
            scrolling(ui, "view", |ui| view_controls::show(ui, cx));
        });
    } else if shows_moves(cx) {
        bare(Panel::bottom("moves"), moves_height, margin).show(ui, |ui| cx.mode.drawer(ui, cx));
    }
}

/// Rings whichever control has the keyboard.
fn show_focus(ui: &Ui, cx: &Cx<'_>) {
    if let Some(id) = ui.memory(|memory| memory.focused())
        && id != board_id()
        && let Some(response) = ui.ctx().read_response(id)
    {
        let layer = LayerId::new(Order::Tooltip, Id::unique("focus ring"));
        let ring = response.interact_rect.expand(1.0);
        let stroke = Stroke::new(2.0, colour(cx.palette.text));
        let painter = ui.ctx().layer_painter(layer);
        painter.rect_stroke(ring, 9, stroke, StrokeKind::Outside);
    }
}
