//! Divides the window between the board and the panels. No panel ever lies over the board, and nothing but the
//! player's own click on a drawer changes the size of either.

use egui::{Frame, Id, Margin, Panel, RichText, Stroke, StrokeKind, Ui};

use super::{bars, board, dialogs, keys, view_controls};
use crate::{
    modes::{Action, Cx, FileAction, Mode, Shared},
    platform::{Destination, FileKind},
    widgets::{board_id, card, colour, icons, install_fonts, progress_bar},
};

/// From this width there is room for a panel on each side.
const WIDE: f32 = 1120.0;
const TALLEST_DRAWER: f32 = 290.0;

/// The least room, in points, in which the panels and dialogs can be laid out.
pub const SMALLEST: egui::Vec2 = egui::vec2(480.0, 360.0);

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

/// The interface grows in a window larger than full HD. However large the setting, the way back to it must fit.
pub fn zoom_factor(window: egui::Vec2, setting: f32) -> f32 {
    let times = |size: egui::Vec2, steps: f32| (((window / size).min_elem() * steps + 0.01).floor() / steps).max(1.0);
    (setting * times(egui::vec2(1920.0, 1000.0), 4.0).min(2.0)).min(times(SMALLEST, 20.0))
}

pub fn show(ui: &mut Ui, mode: &Mode, shared: &Shared) -> Vec<Action> {
    let mut cx = Cx { mode, shared, palette: shared.settings.theme.palette(), actions: Vec::new() };
    keys::read(ui, &mut cx);
    for path in ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
    {
        cx.emit(FileAction::Transfer(FileKind::OpenGame, Destination::Known(path)));
    }
    let size = ui.available_size();
    // Tiling window managers ignore a window's minimum size.
    if size.x < SMALLEST.x - 1.0 || size.y < SMALLEST.y - 1.0 {
        board::main(ui, &mut cx);
        cx.emit_if(shared.dialog.is_some(), Action::CloseDialog);
        return cx.actions;
    }
    if shared.shows_panels {
        bare(Panel::top("top"), 50.0, Margin::symmetric(12, 10)).show(ui, |ui| bars::top(ui, &mut cx));
    }
    bare(Panel::bottom("bottom"), 42.0, Margin::symmetric(12, 6)).show(ui, |ui| bars::bottom(ui, &mut cx));
    let (width, wants_controls) = ((0.19 * size.x).clamp(240.0, 340.0).round(), shared.settings.show_view_controls);
    if !shared.shows_panels {
        // The board has the window to itself.
    } else if is_tall(size) {
        bare(Panel::bottom("below"), (0.36 * size.y).min(400.0), Margin::symmetric(12, 0)).show(ui, |ui| {
            ui.columns_const(|[first, second]| {
                scrolling(first, "game", |ui| game_panel(ui, &mut cx));
                drawers(second, &mut cx, wants_controls, 1.0);
            });
        });
    } else {
        let has_two_sides = has_two_sides(size);
        bare(Panel::left("left"), width, Margin { left: 12, ..Margin::ZERO }).show(ui, |ui| {
            drawers(ui, &mut cx, wants_controls && !has_two_sides, 0.46);
            scrolling(ui, "game", |ui| game_panel(ui, &mut cx));
        });
        if wants_controls && has_two_sides {
            let panel = bare(Panel::right("right"), width, Margin { right: 12, ..Margin::ZERO });
            panel.show(ui, |ui| scrolling(ui, "view", |ui| view_controls::show(ui, &mut cx)));
        }
    }
    egui::CentralPanel::no_frame().show(ui, |ui| board::main(ui, &mut cx));
    dialogs::show(ui.ctx(), &mut cx);
    show_focus(ui, &cx);
    cx.actions
}

fn is_tall(size: egui::Vec2) -> bool {
    size.y > 1.25 * size.x
}

pub(super) fn has_two_sides(size: egui::Vec2) -> bool {
    size.x >= WIDE && !is_tall(size)
}

fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents);
}

/// What may come at any moment comes last, where it pushes nothing down.
fn game_panel(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.mode.panel(ui, cx);
    for (index, notice) in cx.shared.notices.iter().enumerate() {
        card(ui, cx.palette, Some(colour(cx.palette.bad)), |ui| {
            ui.label(RichText::new(format!("{} {notice}", icons::WARNING)).size(12.5));
            cx.emit_if(cx.button("", "Dismiss").clicked(ui), Action::DismissNotice(index));
        });
    }
    if let Some(progress) = cx.shared.export_progress {
        card(ui, cx.palette, None, |ui| {
            ui.label(format!("Exporting… {:.0}%", progress * 100.0));
            progress_bar(ui, cx.palette, "Export", progress);
            cx.emit_if(cx.button("", "Cancel export").clicked(ui), FileAction::CancelExport);
        });
    }
}

/// They rise from the foot of the column, to this share of it, so that nothing above them can move them.
fn drawers(ui: &mut Ui, cx: &mut Cx<'_>, holds_controls: bool, share: f32) {
    let height = ui.available_height() * share;
    if holds_controls {
        let panel =
            bare(Panel::bottom("controls"), height.max(ui.available_height() * 0.6), Margin { top: 6, ..Margin::ZERO });
        panel.show(ui, |ui| scrolling(ui, "view", |ui| view_controls::show(ui, cx)));
    } else if cx.shared.settings.show_moves && cx.mode.table().is_some() && !cx.mode.hides_board() {
        let panel = bare(
            Panel::bottom("moves"),
            if share < 1.0 { height.min(TALLEST_DRAWER) } else { height },
            Margin { top: 6, ..Margin::ZERO },
        );
        panel.show(ui, |ui| cx.mode.drawer(ui, cx));
    }
}

fn bare(panel: Panel, extent: f32, margin: Margin) -> Panel {
    panel.exact_size(extent).resizable(false).show_separator_line(false).frame(Frame::new().inner_margin(margin))
}

/// Rings whichever control has the keyboard.
fn show_focus(ui: &Ui, cx: &Cx<'_>) {
    let focused = ui.memory(|memory| memory.focused()).filter(|&id| id != board_id());
    if let Some(response) = focused.and_then(|id| ui.ctx().read_response(id)) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("focus ring")));
        let stroke = Stroke::new(2.0, colour(cx.palette.text));
        painter.rect_stroke(response.interact_rect.expand(1.0), 9, stroke, StrokeKind::Outside);
    }
}
