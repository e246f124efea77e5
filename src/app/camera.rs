//! Moving the camera.

use std::f32::consts::FRAC_PI_2;

use crate::{
    modes::{CameraAction, Command, Mode, Shared},
    view::View,
};

pub(super) fn perform(action: CameraAction, mode: &mut Mode, shared: &mut Shared) {
    let (view, board) = (shared.board.camera.view(), &mut shared.board);
    board.call_off_presentation();
    let camera = &mut board.camera;
    match action {
        CameraAction::Turn(axes, plane, radians) => {
            camera.turn(axes, plane, radians);
            let through_w = if plane.involves_w() && camera.can_turn(plane) {
                radians
            } else {
                0.0
            };
            mode.obey(Command::Turned(through_w), shared);
        }
        CameraAction::Zoom(factor, anchor) => camera.zoom_by(factor, anchor),
        CameraAction::Pan(share) => camera.pan_by(share),
        CameraAction::Reveal(point) => camera.reveal(point),
        CameraAction::Show(view) => show_view(view, mode, shared),
        CameraAction::Step { flatter } => {
            show_view(view.stepped(board.shape, flatter), mode, shared)
        }
        CameraAction::GoTo(preset) => camera.go_to_preset(preset),
        CameraAction::QuarterTurn(plane, is_forward) => {
            camera.quarter_turn(plane, is_forward);
            if camera.can_turn(plane) {
                shared.announcement = format!("Turned a quarter in the {} plane.", plane.name());
                mode.obey(
                    Command::Turned(if plane.involves_w() { FRAC_PI_2 } else { 0.0 }),
                    shared,
                );
            }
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
            camera.set_view(View::Whole);
            board.set_focus(None);
            board.present(mode.position().board().cells_of(line));
        }
        CameraAction::Spin(spin) => camera.spin = spin,
        CameraAction::Drag(mode) => board.drag_mode = mode,
        CameraAction::Focus(layer) => board.set_focus(layer),
    }
}

fn show_view(view: View, mode: &Mode, shared: &mut Shared) {
    shared.board.camera.set_view(view);
    shared.announcement = format!("View: {}", view.label(shared.board.shape));
    if !matches!(mode, Mode::Lesson(_)) {
        // A smaller board's fullest view stands for the whole view, so that the next 4D game opens
        // in 4D.
        shared.settings.view = if view == View::Whole.on(shared.board.shape) {
            View::Whole
        } else {
            view
        };
    }
}
