//! From a drag or a swipe to a turn, and what happens when it is let go.

use std::time::Duration;

use egui::{CursorIcon, Event, Id, Response, Ui, Vec2};

use crate::{
    modes::{CameraAction, Cx},
    view::{Axes, Flick, Plane},
};

/// A hand that has been still for this long lets go without a flick.
const STILL_SECONDS: f64 = 0.08;
/// A swipe has no release, so it is over after this long.
const SWIPE_PAUSE: Duration = Duration::from_millis(350);

/// The planes that a drag turns, each with its radians for a point to the right and a point down.
#[derive(Clone, Copy)]
pub(super) struct Gearing {
    pub axes: Axes,
    pub planes: [(Plane, Vec2); 2],
}

/// The drag's speed when it last moved, and when that was.
#[derive(Clone, Copy)]
struct LastMove {
    flick: Flick,
    time: f64,
}

pub(super) fn drag(ui: &Ui, cx: &mut Cx<'_>, response: &Response, gearing: Gearing) {
    if is_press_cancelled(ui) || !response.dragged() {
        return;
    }
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    if response.drag_delta() == Vec2::ZERO {
        return;
    }
    let speed = cx.services.settings.rotation_speed;
    let geared = |by: Vec2| {
        gearing
            .planes
            .map(|(plane, gear)| (plane, speed * gear.dot(by)))
    };
    for (plane, radians) in geared(response.drag_delta()) {
        let turn = CameraAction::Turn(gearing.axes, plane, radians);
        cx.emit_if(radians != 0.0, turn);
    }
    let (velocity, time) = ui.input(|input| (input.pointer.velocity(), input.time));
    let flick = Flick {
        axes: gearing.axes,
        rates: geared(velocity),
    };
    ui.data_mut(|data| data.insert_temp(response.id, Some(LastMove { flick, time })));
}

/// Once a drag that turned the board is over.
pub(super) fn let_go(ui: &Ui, cx: &mut Cx<'_>, response: &Response) {
    if !response.drag_stopped() {
        return;
    }
    let last: Option<Option<LastMove>> = ui.data_mut(|data| data.remove_temp(response.id));
    if let Some(last) = last.flatten() {
        let is_still = ui.input(|input| input.time) - last.time > STILL_SECONDS;
        settle(ui, cx, if is_still { Flick::NONE } else { last.flick });
    }
}

/// To be called on every frame, with whether a swipe has just turned the board.
pub(super) fn follow_swipe(ui: &Ui, cx: &mut Cx<'_>, has_swiped: bool) {
    let id = Id::unique("last swipe");
    let now = ui.input(|input| input.time);
    if has_swiped {
        ui.data_mut(|data| data.insert_temp(id, now));
    }
    let Some(last) = ui.data(|data| data.get_temp::<f64>(id)) else {
        return;
    };
    if now - last < SWIPE_PAUSE.as_secs_f64() {
        ui.ctx().request_repaint_after(SWIPE_PAUSE / 4);
    } else {
        ui.data_mut(|data| data.remove::<f64>(id));
        settle(ui, cx, Flick::NONE);
    }
}

fn settle(ui: &Ui, cx: &mut Cx<'_>, flick: Flick) {
    let stays = ui.input(|input| input.modifiers.alt) || !cx.services.settings.settle_after_drag;
    cx.emit_if(!stays, CameraAction::Settle(flick));
}

/// Whether the window has lost the focus since the last press, whose release may then never arrive.
fn is_press_cancelled(ui: &Ui) -> bool {
    let verdict = |event: &Event| match event {
        Event::WindowFocused(false) => Some(true),
        Event::PointerButton { pressed: true, .. } => Some(false),
        _ => None,
    };
    let latest = ui.input(|input| input.events.iter().rev().find_map(verdict));
    ui.data_mut(|data| {
        let is_cancelled: &mut bool = data.get_temp_mut_or_default(Id::unique("press cancelled"));
        *is_cancelled = latest.unwrap_or(*is_cancelled);
        *is_cancelled
    })
}
