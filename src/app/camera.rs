//! Moving the camera.

use crate::{
    modes::{CameraAction, Command, Mode, Shared},
    view::{View, present_line, untangle},
};

pub(super) fn perform(action: CameraAction, mode: &mut Mode, shared: &mut Shared) {
    let (view, board) = (shared.board.camera.view(), &mut shared.board);
    let camera = &mut board.camera;
    match action {
        CameraAction::Turn(axes, plane, radians) => {
            camera.turn(axes, plane, radians);
            if plane.involves_w() && camera.can_turn(plane) {
                mode.obey(Command::Turned(radians), shared);
            }
        }
        CameraAction::Zoom(factor, anchor) => camera.zoom_by(factor, anchor),
        CameraAction::Reveal(point) => camera.reveal(point),
        CameraAction::Show(view) => show_view(view, mode, shared),
        CameraAction::Step { flatter } => show_view(view.stepped(board.shape, flatter), mode, shared),
        CameraAction::GoTo(preset) => camera.go_to_preset(preset),
        CameraAction::Untangle => _ = camera.subject().map(|(shape, at)| camera.go_to_pose(view, untangle(shape, at))),
        CameraAction::Present(line) => {
            let cells = mode.position().board().cells_of(line);
            camera.set_view(View::Whole);
            _ = camera.subject().map(|(shape, at)| camera.go_to_pose(camera.view(), present_line(shape, at, cells)));
            board.set_focus(None);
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
        // A smaller board's fullest view stands for the whole view, so that the next 4D game opens in 4D.
        shared.settings.view = if view == View::Whole.on(shared.board.shape) { View::Whole } else { view };
    }
}
