//! Divides the window between the board and the panels. No panel ever lies over the board, and
//! nothing but the player's own click on a drawer changes the size of either.

use egui::{Id, Margin, Panel, Stroke, StrokeKind, Ui};

use super::{
    bars, board, dialogs, keys,
    panel::{bare, game_panel, scrolling},
    phone, view_controls,
};
use crate::{
    modes::{Action, Cx, FileAction, Mode, Shared},
    platform::{Destination, FileKind},
    ui::widgets::{board_id, button_height, colour, install_fonts},
};

/// From this width there is room for a panel on each side.
const WIDE: f32 = 1120.0;
const TALLEST_DRAWER: f32 = 290.0;

/// The least room, in points, for a desktop's panels.
pub const SMALLEST: egui::Vec2 = egui::vec2(480.0, 360.0);
/// The same for a phone's, either way up.
const SMALLEST_PHONE: egui::Vec2 = egui::vec2(240.0, 400.0);
const LARGEST_PHONE_WIDTH: f32 = 600.0;

pub fn is_phone(size: egui::Vec2, shared: &Shared) -> bool {
    (size - SMALLEST).min_elem() < -1.0
        || (shared.has_fingers() && size.min_elem() < LARGEST_PHONE_WIDTH)
}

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

/// The interface grows in a window larger than full HD. However large the setting, the way back to
/// it must fit.
pub fn zoom_factor(window: egui::Vec2, setting: f32) -> f32 {
    let times = |size: egui::Vec2, steps: f32| {
        (((window / size).min_elem() * steps + 0.01).floor() / steps).max(1.0)
    };
    (setting * times(egui::vec2(1920.0, 1000.0), 4.0).min(2.0)).min(times(SMALLEST, 20.0))
}

pub fn show(ui: &mut Ui, mode: &Mode, shared: &Shared) -> Vec<Action> {
    let (size, palette) = (ui.available_size(), shared.settings.theme.palette());
    let mut cx = Cx {
        mode,
        shared,
        palette,
        is_phone: is_phone(size, shared),
        actions: Vec::new(),
    };
    keys::read(ui, &mut cx);
    for path in ui.input(|input| {
        input
            .raw
            .dropped_files
            .iter()
            .map(|file| file.path().to_owned())
            .collect::<Vec<_>>()
    }) {
        cx.emit(FileAction::Transfer(
            FileKind::OpenGame,
            Destination::Known(path),
        ));
    }
    // Tiling window managers ignore a window's minimum size.
    if size.min_elem() < SMALLEST_PHONE.x || size.max_elem() < SMALLEST_PHONE.y {
        board::main(ui, &mut cx);
        cx.emit_if(shared.dialog.is_some(), Action::CloseDialog);
        return cx.actions;
    }
    if cx.is_phone {
        phone::panels(ui, &mut cx);
    } else {
        panels(ui, &mut cx);
    }
    egui::CentralPanel::no_frame().show(ui, |ui| board::main(ui, &mut cx));
    dialogs::show(ui.ctx(), &mut cx);
    show_focus(ui, &cx);
    cx.actions
}

fn panels(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (shared, size) = (cx.shared, ui.available_size());
    if shared.shows_panels {
        bare(
            Panel::top("top"),
            button_height(ui) + 20.0,
            Margin::symmetric(12, 10),
        )
        .show(ui, |ui| bars::top(ui, cx));
    }
    bare(
        Panel::bottom("bottom"),
        button_height(ui) + 12.0,
        Margin::symmetric(12, 6),
    )
    .show(ui, |ui| bars::bottom(ui, cx));
    let (width, wants_controls) = (
        (0.19 * size.x).clamp(240.0, 340.0).round(),
        shared.settings.show_view_controls,
    );
    if !shared.shows_panels {
        // The board has the window to itself.
    } else if is_tall(size) {
        bare(
            Panel::bottom("below"),
            (0.36 * size.y).min(400.0),
            Margin::symmetric(12, 0),
        )
        .show(ui, |ui| {
            ui.columns_const(|[first, second]| {
                scrolling(first, "game", |ui| game_panel(ui, cx));
                drawers(second, cx, wants_controls, 1.0);
            });
        });
    } else {
        let has_two_sides = has_two_sides(size);
        bare(
            Panel::left("left"),
            width,
            Margin {
                left: 12,
                ..Margin::ZERO
            },
        )
        .show(ui, |ui| {
            drawers(ui, cx, wants_controls && !has_two_sides, 0.46);
            scrolling(ui, "game", |ui| game_panel(ui, cx));
        });
        if wants_controls && has_two_sides {
            let panel = bare(
                Panel::right("right"),
                width,
                Margin {
                    right: 12,
                    ..Margin::ZERO
                },
            );
            panel.show(ui, |ui| {
                scrolling(ui, "view", |ui| view_controls::show(ui, cx))
            });
        }
    }
}

fn is_tall(size: egui::Vec2) -> bool {
    size.y > 1.25 * size.x
}

pub(super) fn has_two_sides(size: egui::Vec2) -> bool {
    size.x >= WIDE && !is_tall(size)
}

/// They rise from the foot of the column, to this share of it, so that nothing above them can move
/// them.
fn drawers(ui: &mut Ui, cx: &mut Cx<'_>, holds_controls: bool, share: f32) {
    let height = ui.available_height() * share;
    if holds_controls {
        let panel = bare(
            Panel::bottom("controls"),
            height.max(ui.available_height() * 0.6),
            Margin {
                top: 6,
                ..Margin::ZERO
            },
        );
        panel.show(ui, |ui| {
            scrolling(ui, "view", |ui| view_controls::show(ui, cx))
        });
    } else if cx.shared.settings.show_moves && cx.mode.table().is_some() && !cx.mode.hides_board() {
        let panel = bare(
            Panel::bottom("moves"),
            if share < 1.0 {
                height.min(TALLEST_DRAWER)
            } else {
                height
            },
            Margin {
                top: 6,
                ..Margin::ZERO
            },
        );
        panel.show(ui, |ui| cx.mode.drawer(ui, cx));
    }
}

/// Rings whichever control has the keyboard.
fn show_focus(ui: &Ui, cx: &Cx<'_>) {
    let focused = ui
        .memory(|memory| memory.focused())
        .filter(|&id| id != board_id());
    if let Some(response) = focused.and_then(|id| ui.ctx().read_response(id)) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(
            egui::Order::Tooltip,
            Id::unique("focus ring"),
        ));
        let stroke = Stroke::new(2.0, colour(cx.palette.text));
        painter.rect_stroke(
            response.interact_rect.expand(1.0),
            9,
            stroke,
            StrokeKind::Outside,
        );
    }
}
