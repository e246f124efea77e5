//! Moving the camera.

use std::f32::consts::FRAC_PI_2;

use crate::{
    modes::{Action, CameraAction, Command, Mode, Services},
    view::{Flick, View},
};

/// Returns what the mode is to hear of it.
pub(super) fn perform(action: CameraAction, mode: &Mode, services: &mut Services) -> Vec<Action> {
    let board = &mut services.board;
    board.call_off_presentation();
    let view = board.camera.view();
    let camera = &mut board.camera;
    match action {
        CameraAction::Turn(axes, plane, radians) => {
            camera.turn(axes, plane, radians);
            let is_through_w = plane.involves_w() && camera.can_turn(plane);
            let through_w = if is_through_w { radians } else { 0.0 };
            return vec![Command::Turned(through_w).into()];
        }
        CameraAction::QuarterTurn(plane, is_forward) => {
            camera.quarter_turn(plane, is_forward);
            if camera.can_turn(plane) {
                let news = format!("Turned a quarter in the {} plane.", plane.name());
                services.notices.announce(news);
                let through_w = if plane.involves_w() { FRAC_PI_2 } else { 0.0 };
                return vec![Command::Turned(through_w).into()];
            }
        }
        CameraAction::Settle(_) if mode.keeps_angle() => {}
        CameraAction::Settle(flick) => camera.settle(flick),
        CameraAction::Zoom(factor, anchor) => camera.zoom_by(factor, anchor),
        CameraAction::Pan(share) => camera.pan_by(share),
        CameraAction::Reveal(point) => camera.reveal(point),
        CameraAction::Show(view) => show_view(view, mode, services),
        CameraAction::Step { flatter } => {
            show_view(view.stepped(board.shape, flatter), mode, services);
        }
        CameraAction::GoTo(preset) => {
            camera.go_to_preset(preset);
            board.set_focus(None);
        }
        CameraAction::Openness(openness) => camera.set_openness(openness),
        CameraAction::ToggleOpenness => {
            camera.set_view(if view == View::Flat {
                View::Whole
            } else {
                view
            });
            camera.toggle_openness();
        }
        CameraAction::Untangle => camera.untangle(),
        CameraAction::Present(line) => {
            board.set_focus(None);
            board.present(mode.position().board().cells_of(line));
        }
        CameraAction::Spin(spin) => {
            camera.spin = spin;
            if services.settings.settle_after_drag {
                camera.settle(Flick::NONE);
            }
        }
        CameraAction::Count(side) => board.counted = side,
        CameraAction::Focus(layer) => board.set_focus(layer),
    }
    Vec::new()
}

fn show_view(view: View, mode: &Mode, services: &mut Services) {
    let shape = services.board.shape;
    services.board.camera.set_view(view);
    let news = format!("View: {}", view.label(shape));
    services.notices.announce(news);
    if !matches!(mode, Mode::Lesson(_) | Mode::Explore(_)) {
        // A smaller board's fullest view stands for the whole view, so that the next 4D game opens
        // in 4D.
        let is_fullest = view == View::Whole.on(shape);
        services.settings.view = if is_fullest { View::Whole } else { view };
    }
}
