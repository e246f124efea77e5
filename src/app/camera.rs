//! Moving the camera.

use super::{App, job::Job};
use crate::{
    rules::{Cell, Line, Shape},
    state::CameraAction,
    view::{Pose, View, present_line, untangle},
};

impl App {
    pub(super) fn move_camera(&mut self, action: CameraAction) {
        let stage = &mut self.state.stage;
        match action {
            CameraAction::Turn(axes, plane, radians) if stage.camera.can_turn(plane) => {
                stage.camera.turn(axes, plane, radians);
                self.pose_search = None;
                if plane.involves_w() {
                    self.turned_through_w(radians);
                }
            }
            CameraAction::Turn(..) => {}
            CameraAction::Zoom(factor, anchor) => stage.camera.zoom_by(factor, anchor),
            CameraAction::Reveal(point) => stage.camera.reveal(point),
            CameraAction::Show(view) => self.show_view(view),
            CameraAction::Step { flatter } => {
                self.show_view(self.state.stage.camera.view().stepped(self.state.stage.shape, flatter))
            }
            CameraAction::GoTo(preset) => {
                stage.camera.go_to_preset(preset);
                self.pose_search = None;
            }
            CameraAction::Untangle => self.search_for_pose(untangle),
            CameraAction::Present(line) => self.present(line),
            CameraAction::Spin(spin) => stage.camera.spin = spin,
            CameraAction::Drag(mode) => stage.drag_mode = mode,
            CameraAction::Focus(layer) => stage.set_focus(layer),
        }
    }

    fn show_view(&mut self, view: View) {
        self.state.stage.camera.set_view(view);
        self.state.announcement = format!("View: {}", view.label(self.state.stage.shape));
        if self.state.is_in_game() {
            // A smaller board's fullest view stands for the whole view, so that the next 4D game opens in 4D.
            let is_fullest = view == View::Whole.on(self.state.stage.shape);
            self.configure(|settings| settings.view = if is_fullest { View::Whole } else { view });
        }
    }

    fn present(&mut self, line: Line) {
        let cells: &'static [Cell] = self.state.position().board().cells_of(line);
        self.state.stage.set_focus(None);
        self.show_view(View::Whole.on(self.state.stage.shape));
        self.search_for_pose(move |shape, pose| present_line(shape, pose, cells));
    }

    /// On the largest board a search takes a good part of a second.
    fn search_for_pose(&mut self, search: impl FnOnce(Shape, Pose) -> Pose + Send + 'static) {
        let view = self.state.stage.camera.view();
        if let Some((shape, pose)) = self.state.stage.camera.subject() {
            self.pose_search = Some(Job::spawn(&self.ctx, move |reporter| reporter.send((view, search(shape, pose)))));
        }
    }
}
