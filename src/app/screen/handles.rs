//! The handles that turn the board: a ridged wheel for each of three planes, and the way home.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{
    Align2, CursorIcon, Id, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use glam::Mat4;

use super::{
    keys::QUARTER_TURNS,
    turning::{self, Gearing},
};
use crate::{
    modes::{CameraAction, Cx},
    ui::widgets::{CORNER, button_height, colour, icons, regular, strong},
    view::{Axes, Colour, Palette, Plane, Preset},
};

pub(super) const WHEEL_WIDTH: f32 = 88.0;
/// A quarter turn takes this many points.
const QUARTER_TURN_DRAG: f32 = 130.0;
const RIDGES_A_QUARTER: f32 = 9.0;
/// How far round a wheel shows, either way from its middle, in radians.
const WHEEL_ARC: f32 = 1.15;
/// A click on this share of a wheel, at its left, turns it back.
const BACK_SHARE: f32 = 0.3;

/// A 4D board is turned through w. A cube has only its own three planes, and a flat board none.
pub(super) fn planes(cx: &Cx<'_>) -> &'static [Plane] {
    match cx.services.board.shape.dimensions() {
        4 => &[Plane::Xw, Plane::Yw, Plane::Zw],
        3 => &[Plane::Xy, Plane::Zx, Plane::Yz],
        _ => &[],
    }
}

/// It is always in its place, so that nothing moves when the board is turned.
pub(super) fn home_button(ui: &mut Ui, cx: &mut Cx<'_>, width: f32) {
    let board = &cx.services.board;
    let is_at_home = board.camera.is_at_home() && board.focus.is_none();
    let is_away = !is_at_home && !cx.mode.hides_board();
    let button = cx.button(icons::RESET, "Reset view").labelled(false);
    let button = button.shortcut("Home").width(width).enabled(is_away);
    cx.emit_if(button.clicked(ui), CameraAction::GoTo(Preset::Default));
}

/// Not while it is in the hand, or spinning.
pub(super) fn is_left_tangled(ui: &Ui, cx: &Cx<'_>) -> bool {
    let camera = &cx.services.board.camera;
    camera.is_tangled() && !camera.is_moving() && ui.ctx().dragged_id().is_none()
}

pub(super) fn untangle_button(ui: &mut Ui, cx: &mut Cx<'_>, width: f32) {
    let button = cx.button(icons::UNTANGLE, "Untangle").labelled(false);
    let button = button.primary().shortcut("U").width(width);
    cx.emit_if(button.clicked(ui), CameraAction::Untangle);
}

pub(super) fn wheel(ui: &mut Ui, cx: &mut Cx<'_>, plane: Plane, width: f32) {
    ui.add_enabled_ui(!cx.mode.hides_board(), |ui| {
        let (_, rect) = ui.allocate_space(vec2(width, button_height(ui)));
        let id = Id::unique("wheel").with(plane.name());
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let name = format!("Turn in {}", plane.name());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &name));
        paint(ui, cx, &response, plane);

        let gear = FRAC_PI_2 / QUARTER_TURN_DRAG;
        let gearing = Gearing {
            axes: Axes::Board,
            // Against the side of a screen there is only room to drag up or down.
            planes: [(plane, Vec2::X * gear), (plane, Vec2::Y * -gear)],
        };
        let response = response.on_hover_cursor(CursorIcon::Grab);
        turning::drag(ui, cx, &response, gearing);
        turning::let_go(ui, cx, &response);
        if response.clicked() {
            let is_on_left = |at: egui::Pos2| at.x < rect.left() + BACK_SHARE * rect.width();
            let is_back = response.interact_pointer_pos().is_some_and(is_on_left)
                || ui.input(|input| input.modifiers.shift);
            cx.emit(CameraAction::QuarterTurn(plane, !is_back));
        }
        if let Some((_, key)) = QUARTER_TURNS.iter().find(|&&(other, _)| other == plane) {
            let (plane, key) = (plane.name(), key.name());
            response.on_hover_text(format!(
                "Drag to turn the board in {plane}, or click for a quarter turn  ({key})"
            ));
        }
    });
}

/// How far the board has turned in a plane, whatever turned it. So a wheel rolls with the keys too,
/// and as the board settles.
fn rolled(ui: &Ui, cx: &Cx<'_>, response: &Response, plane: Plane) -> f32 {
    let turn = cx.services.board.camera.shown_turn();
    let [from, to] = plane.axes();
    ui.data_mut(|data| {
        let id = response.id.with("rolled");
        let (before, radians): &mut (Mat4, f32) = data.get_temp_mut_or(id, (turn, 0.0));
        let change = before.transpose() * turn;
        let sine = change.col(from)[to] - change.col(to)[from];
        *radians = (*radians + (sine / 2.0).clamp(-1.0, 1.0).asin()) % PI;
        *before = turn;
        *radians
    })
}

fn paint(ui: &Ui, cx: &Cx<'_>, response: &Response, plane: Plane) {
    let palette = cx.palette;
    let rect = response.rect;
    let painter = ui.painter();
    let is_in_hand = response.hovered() || response.dragged();
    let warmth = if is_in_hand { 0.3 } else { 0.16 };
    let body = palette.surface.mix(palette.accent, warmth);
    let outline = Stroke::new(1.0, colour(body.mix(palette.accent, 0.35)));
    painter.rect(rect, CORNER, colour(body), outline, StrokeKind::Inside);
    ridges(
        painter,
        palette,
        rect,
        body,
        rolled(ui, cx, response, plane),
    );

    let ink = colour(palette.text);
    let centre = Align2::CENTER_CENTER;
    painter.text(rect.center(), centre, plane.name(), strong(14.0), ink);
    let to_arrow = vec2(rect.width() / 2.0 - 9.0, 0.0);
    for (icon, at) in [(icons::BACK, -to_arrow), (icons::FORWARD, to_arrow)] {
        painter.text(rect.center() + at, centre, icon, regular(12.0), ink);
    }
}

/// Along the top and the bottom. They crowd and fade towards the ends, as on a cylinder.
fn ridges(painter: &Painter, palette: &Palette, rect: Rect, body: Colour, rolled: f32) {
    let apart = FRAC_PI_2 / RIDGES_A_QUARTER;
    let radius = (rect.width() / 2.0 - 6.0) / WHEEL_ARC.sin();
    let length = 0.19 * rect.height();
    let mut angle = (rolled + WHEEL_ARC).rem_euclid(apart) - WHEEL_ARC;
    while angle < WHEEL_ARC {
        let facing = 1.0 - (angle / WHEEL_ARC).powi(2);
        let stroke = Stroke::new(1.2, colour(body.mix(palette.accent, 0.9 * facing)));
        let x = rect.center().x + radius * angle.sin();
        painter.vline(x, rect.top() + 1.0..=rect.top() + length, stroke);
        painter.vline(x, rect.bottom() - length..=rect.bottom() - 1.0, stroke);
        angle += apart;
    }
}
