//! The wheel as a way of stepping through things.

use egui::{Event, Id, MouseWheelUnit, Ui};

use crate::modes::{Command, Cx, Walk};

/// How far a touchpad is moved for one step.
const POINTS_PER_STEP: f32 = 40.0;

/// Down goes forward. With Ctrl the wheel is left to zoom.
pub fn walk_by_wheel(ui: &Ui, cx: &mut Cx<'_>) {
    let turn = |event: &Event| match *event {
        Event::MouseWheel {
            unit,
            delta,
            modifiers,
            ..
        } if !modifiers.command && delta.x.abs() <= 2.0 * delta.y.abs() => Some(match unit {
            // A browser gives a wheel's one notch as a hundred points or so.
            MouseWheelUnit::Point => (delta.y / POINTS_PER_STEP).clamp(-1.0, 1.0),
            MouseWheelUnit::Line | MouseWheelUnit::Page => delta.y.clamp(-1.0, 1.0),
        }),
        _ => None,
    };
    let turned: f32 = ui.input(|input| input.events.iter().filter_map(turn).sum());
    let steps = ui.data_mut(|data| {
        let owed: &mut f32 = data.get_temp_mut_or_default(Id::unique("wheel steps"));
        let total = *owed + turned;
        *owed = total.fract();
        total.trunc()
    });
    let walk = if steps > 0.0 {
        Walk::Back
    } else {
        Walk::Forward
    };
    for _ in 0..steps.abs() as usize {
        cx.emit(Command::Walk(walk));
    }
}
