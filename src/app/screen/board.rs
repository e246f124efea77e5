//! The board as a widget: it senses clicks, drags and the wheel, and is drawn by a paint callback.

use std::sync::Arc;

use egui::{
    CursorIcon, Event, Id, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Role, Sense, Ui,
    WidgetInfo,
};
use glam::Vec2;

use super::{
    cell_tag,
    magnifier::{self, Tap},
    turning::{self, Gearing},
};
use crate::{
    modes::{Action, CameraAction, Cx, panels::walk_by_wheel, study_request::StudyAction},
    render::BoardDrawing,
    rules::Cell,
    ui::widgets::{board_id, paint_board},
    view::{Attention, Axes, Camera, Detail, Framing, Optics, Plane, Preset, Projection, View},
};

const RADIANS_PER_POINT: f32 = 0.006;
const ZOOM_PER_POINT: f32 = 0.002;
const POINTS_PER_WHEEL_LINE: f32 = 40.0;

pub(super) fn main(ui: &mut Ui, cx: &mut Cx<'_>) {
    let services = cx.services;
    let board = &cx.services.board;
    let rect = ui.available_rect_before_wrap();
    if cx.mode.hides_board() {
        return cx.mode.stand_in(ui, cx);
    }
    let response = ui.interact(rect, board_id(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Application, true, "Board"));
    ui.ctx().accesskit_node_builder(board_id(), |node| {
        node.set_description(cx.mode.describe_cell(board.cursor, services))
    });
    hold_keyboard(ui, &response, !cx.has_dialog);

    let framing = board.camera.framing(services.settings.optics());
    let projection = Projection::new(&framing, size_of(rect));
    // Flat boards never overlap, so a focused layer need not narrow the choice there.
    let focus = board.focus.filter(|_| board.camera.view() != View::Flat);
    let candidates = board
        .shape
        .cells()
        .filter(|&cell| focus.is_none_or(|layer| layer.contains(board.shape, cell)));
    let position = cx.mode.position();
    let tap = point_and_click(ui, cx, &response, |pointer| {
        // A click during the introduction only skips it.
        let cell = projection.pick(pointer, position, candidates.clone());
        cell.filter(|_| !board.camera.is_introducing())
    });
    if let Some(tap) = tap.filter(|_| board.camera.view() == View::Flat) {
        magnifier::follow(ui, cx, &projection, tap);
    }
    match ui
        .input(|input| input.multi_touch())
        .filter(|touch| rect.contains(touch.start_pos))
    {
        Some(touch) if !cx.has_dialog => pinch(cx, rect, touch),
        _ => drag(ui, cx, &response),
    }
    turning::let_go(ui, cx, &response);
    let has_swiped = response.hovered() && scroll(ui, cx, &response);
    turning::follow_swipe(ui, cx, has_swiped);
    let cursor = projection.centre(board.cursor) / projection.viewport - 0.5;
    if board.attention == Attention::Cursor && cursor.abs().max_element() > 0.5 {
        cx.emit(CameraAction::Reveal(cursor));
    }

    paint(
        ui,
        cx,
        board_id(),
        rect,
        projection,
        services.settings.effects,
    );
    if let Some(cell) = cx.mode.aimed(board) {
        cell_tag::show(ui, cx, rect, &projection, cell);
    }
}

/// The flat view in small and never turned, sharing the main view's scene.
pub(super) fn map(ui: &mut Ui, cx: &mut Cx<'_>, rect: Rect) {
    let shape = cx.services.board.shape;
    let response = ui.interact(rect, Id::unique("map"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map"));
    let framing: Framing =
        Camera::for_board(cx.mode.position().board(), View::Flat, Preset::Default)
            .framing(Optics::default());
    let projection = Projection::new(
        &Framing {
            label_height: 12.0,
            ..framing
        },
        size_of(rect),
    );
    let position = cx.mode.position();
    point_and_click(ui, cx, &response, |pointer| {
        projection.pick(pointer, position, shape.cells())
    });
    paint(ui, cx, response.id, rect, projection, Detail::Plain);
}

fn size_of(rect: Rect) -> Vec2 {
    Vec2::new(rect.width(), rect.height())
}

fn within(rect: Rect, point: Pos2) -> Vec2 {
    Vec2::new(point.x - rect.left(), point.y - rect.top())
}

fn paint(ui: &Ui, cx: &Cx<'_>, id: Id, rect: Rect, projection: Projection, detail: Detail) {
    let board = &cx.services.board;
    let scene = Arc::clone(&board.scene);
    let drawing = BoardDrawing {
        id,
        rect,
        scene,
        projection,
        palette: cx.palette,
        effects: board.effects,
        detail,
    };
    paint_board(&ui.painter_at(rect), drawing);
}

/// The board has the keyboard unless a control has been tabbed to, and gets it back on Escape or a
/// click.
fn hold_keyboard(ui: &Ui, response: &Response, may_take: bool) {
    let is_free =
        ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx());
    let is_tabbing = ui.input(|input| input.key_pressed(egui::Key::Tab));
    if may_take
        && ((is_free && !is_tabbing)
            || (response.is_pointer_button_down_on() && !response.has_focus()))
    {
        response.request_focus();
    }
}

fn point_and_click(
    ui: &Ui,
    cx: &mut Cx<'_>,
    response: &Response,
    pick: impl Fn(Vec2) -> Option<Cell>,
) -> Option<Tap> {
    let picked = |pointer: Option<Pos2>| pick(within(response.rect, pointer?));
    let hovered = picked(response.hover_pos()).filter(|_| !response.dragged());
    let has_moved = ui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::PointerMoved(_)))
    });
    // A pointer at rest gives way to the keyboard, and the main view and the map each let go only
    // of their own hover.
    let was_hovering = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(response.id), hovered.is_some())
    });
    match (cx.services.board.attention, hovered) {
        (Attention::Cursor, _) if !has_moved => {}
        (attention, Some(cell)) => cx.emit_if(
            attention != Attention::Pointer(cell),
            Action::Hover(hovered),
        ),
        (_, None) => cx.emit_if(was_hovering, Action::Hover(None)),
    }
    if hovered.is_some_and(|cell| cx.mode.picks_cells() || cx.mode.mover(cx.mode.aim(cell)).is_ok())
    {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    if let Some(cell) = hovered.filter(|_| response.clicked_by(PointerButton::Secondary)) {
        cx.emit_if(cx.mode.walks_moves(), StudyAction::Ring(cell));
    }
    let was_pinch = has_pinched(ui);
    // A click that closes a menu does nothing else.
    if response.clicked_by(PointerButton::Primary)
        && !ui.data(|data| data.get_temp(menu_was_open()).unwrap_or(false))
    {
        let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
        let cell = picked(response.interact_pointer_pos());
        if ui.input(|input| input.any_touches() || input.events.iter().any(is_touch)) {
            cx.emit_if(!was_pinch, Action::Tap(cell));
            let at = within(response.rect, response.interact_pointer_pos()?);
            return (!was_pinch).then_some(Tap { cell, at });
        } else if let Some(cell) = cell {
            cx.emit(Action::Place(cell));
        }
    }
    None
}

/// Whether a second finger has come down since the first did.
fn has_pinched(ui: &Ui) -> bool {
    let (is_pinch, is_over) =
        ui.input(|input| (input.multi_touch().is_some(), !input.any_touches()));
    ui.data_mut(|data| {
        let has_pinched: &mut bool = data.get_temp_mut_or_default(Id::unique("has pinched"));
        let answer = *has_pinched || is_pinch;
        // The lifting of the last finger still belongs to the pinch.
        *has_pinched = is_pinch || (*has_pinched && !is_over);
        answer
    })
}

fn pinch(cx: &mut Cx<'_>, rect: Rect, touch: egui::MultiTouchInfo) {
    let factor = touch.zoom_delta.powf(cx.services.settings.zoom_speed);
    let slide = touch.translation_delta;
    cx.emit_if(
        factor != 1.0,
        CameraAction::Zoom(factor, within(rect, touch.center_pos) / size_of(rect) - 0.5),
    );
    cx.emit_if(
        slide != egui::Vec2::ZERO,
        CameraAction::Pan(Vec2::new(slide.x, slide.y) / size_of(rect)),
    );
}

pub(super) fn menu_was_open() -> Id {
    Id::unique("menu was open")
}

fn drag(ui: &Ui, cx: &mut Cx<'_>, response: &Response) {
    let has_w = cx.services.board.camera.can_turn(Plane::Xw);
    let right = egui::Vec2::X * RADIANS_PER_POINT;
    let down = egui::Vec2::Y * RADIANS_PER_POINT;
    // In each, the near side of the board follows the pointer.
    let planes = if has_w && response.dragged_by(PointerButton::Secondary) {
        [(Plane::Zw, right), (Plane::Zw, down)]
    } else if has_w && ui.input(|input| input.modifiers.shift) {
        [(Plane::Xw, -right), (Plane::Yw, down)]
    } else {
        [(Plane::Zx, right), (Plane::Yz, down)]
    };
    if !has_pinched(ui) {
        let axes = Axes::Screen;
        turning::drag(ui, cx, response, Gearing { axes, planes });
    }
}

/// Up and down zooms, as a pinch does, unless it walks through moves. A sideways swipe turns the
/// board through w. Returns whether there was one.
fn scroll(ui: &Ui, cx: &mut Cx<'_>, response: &Response) -> bool {
    let settings = &cx.services.settings;
    let anchor = response.hover_pos().map_or(Vec2::ZERO, |at| {
        within(response.rect, at) / size_of(response.rect) - 0.5
    });
    let sideways = if cx.services.board.camera.can_turn(Plane::Xw) {
        Plane::Xw
    } else {
        Plane::Zx
    };
    let walks = cx.mode.walks_moves();
    if walks {
        walk_by_wheel(ui, cx);
    }
    let gesture = |event: &Event| match *event {
        Event::Zoom(factor) => Some(CameraAction::Zoom(factor.powf(settings.zoom_speed), anchor)),
        Event::MouseWheel {
            unit,
            delta,
            modifiers,
            ..
        } => {
            let moved = delta
                * if unit == MouseWheelUnit::Point {
                    1.0
                } else {
                    POINTS_PER_WHEEL_LINE
                };
            Some(if moved.x.abs() > 2.0 * moved.y.abs() {
                CameraAction::Turn(
                    Axes::Screen,
                    sideways,
                    moved.x * 0.3 * RADIANS_PER_POINT * settings.rotation_speed,
                )
            } else if walks && !modifiers.command {
                return None;
            } else {
                CameraAction::Zoom(
                    (moved.y * ZOOM_PER_POINT * settings.zoom_speed).exp(),
                    anchor,
                )
            })
        }
        _ => None,
    };
    let gestures: Vec<CameraAction> =
        ui.input(|input| input.events.iter().filter_map(gesture).collect());
    let has_swiped = gestures
        .iter()
        .any(|it| matches!(it, CameraAction::Turn(..)));
    cx.actions.extend(gestures.into_iter().map(Action::from));
    has_swiped
}
