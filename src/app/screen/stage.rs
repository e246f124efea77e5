//! The middle of the window: the board, and any figure that a mode sets beside it or in its place.

use egui::{CursorIcon, Id, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo};
use glam::Vec2;

use super::board;
use crate::{
    modes::{Command, Cx, panels::walk_by_wheel},
    ui::figures::Figure,
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.mode.above_board(ui, cx);
    let Some(figure) = cx.mode.figure(cx.services) else {
        return board::main(ui, cx);
    };
    let (for_board, own) = figure.divide(ui.available_rect_before_wrap());
    if let Some(rect) = for_board {
        board::main(&mut ui.new_child(UiBuilder::new().max_rect(rect)), cx);
    }
    show_figure(ui, cx, &figure, own);
}

fn show_figure(ui: &Ui, cx: &mut Cx<'_>, figure: &Figure, rect: Rect) {
    // Not in the tab order, so that the keys stay the mode's.
    let mut response = ui.interact(rect, Id::unique("figure"), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, figure.description()));
    if matches!(figure, Figure::Section(section) if section.cut.shape.dimensions() > 2) {
        response = response.on_hover_cursor(CursorIcon::Grab);
        let drag = response.drag_delta();
        cx.emit_if(
            drag != egui::Vec2::ZERO,
            Command::Look(Vec2::new(drag.x, drag.y)),
        );
    }
    if response.hovered() {
        walk_by_wheel(ui, cx);
    }
    figure.paint(&ui.painter_at(rect), rect, cx.palette, true);
}
