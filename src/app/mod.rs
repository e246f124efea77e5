//! Owns the state, carries out actions, and runs everything that happens between them.

mod camera;
mod coach;
mod computer;
mod export;
mod files;
mod job;
mod launch;
mod lesson;
mod online;
mod play;
mod puzzle;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use egui::ViewportCommand;

use self::{
    coach::CoachJobs, computer::Thought, export::ExportReport, files::Chosen, job::Job, online::Connection,
    puzzle::PuzzleReport,
};
use crate::{
    rules::Cell,
    sound::Speaker,
    state::{Action, Activity, Attention, Flash, State},
    store::{Autosave, Library, Settings, SettingsFile},
    ui,
    view::{Pose, Theme, View},
};
pub use launch::Launch;

const FLASH_TIME: Duration = Duration::from_secs(5);
/// A slider changes a setting many times a second.
const SETTINGS_SAVE_DELAY: Duration = Duration::from_millis(300);
const MOST_NOTICES: usize = 4;
/// A slower frame than this slows an animation down rather than skipping it.
const LONGEST_FRAME: f32 = 0.25;

pub struct App {
    state: State,
    ctx: egui::Context,
    autosave: Autosave,
    library: Library,
    settings_file: SettingsFile,
    progress_path: PathBuf,
    speaker: Speaker,
    /// When the game was last saved, and whether that failed.
    last_save: (Duration, bool),
    settings_due: Option<Duration>,
    styled_for: Option<(Theme, bool)>,
    pose_search: Option<Job<(View, Pose)>>,
    file_dialog: Option<Job<Chosen>>,
    export: Option<Job<ExportReport>>,
    connection: Option<Connection>,
    thought: Option<Thought>,
    coach_jobs: CoachJobs,
    puzzle_job: Option<Job<PuzzleReport>>,
}

impl App {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// One step of everything. It needs no drawing, so a hidden window can run it too.
    pub fn update(&mut self, ui: &mut egui::Ui) {
        self.advance_to(Duration::from_secs_f64(ui.input(|input| input.time)));
        self.collect_reports();
        self.refresh_scene();
        let actions = ui::show(ui, &self.state);
        if !actions.is_empty() {
            actions.into_iter().for_each(|action| self.perform(action));
            self.collect_reports();
            self.refresh_scene();
            self.ctx.request_repaint();
        }
        self.apply_style();
        self.schedule();
    }

    pub fn perform(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::Hover(cell) => state.stage.attend(cell.map_or(Attention::Nowhere, Attention::Pointer)),
            Action::MoveCursor { axis, upwards } if axis < state.stage.shape.dimensions() => {
                state.stage.move_cursor(axis, upwards);
                state.announcement = state.describe_cell(state.stage.cursor);
            }
            Action::MoveCursor { .. } => {}
            Action::Place(cell) => self.place(cell),
            Action::PlaceAtCursor => self.place_at_cursor(),
            Action::Cancel => {
                state.stage.clear_marks();
                state.variation = None;
            }
            Action::Camera(action) => self.move_camera(action),
            Action::Game(action) => self.run_game(action),
            Action::File(action) => self.run_file(action),
            Action::Lesson(action) => self.run_lesson(action),
            Action::Online(action) => self.run_online(action),
            Action::Coach(action) => self.run_coach(action),
            Action::Puzzle(action) => self.run_puzzle(action),
            Action::ReturnToGame => self.return_to_game(),
            Action::Open(dialog) => state.dialog = Some(dialog),
            Action::CloseDialog => state.dialog = None,
            Action::Configure(settings) => self.configure(|old| *old = settings),
            Action::TogglePanels => state.shows_panels ^= true,
            Action::ToggleFullScreen => {
                let is_full = self.ctx.input(|input| input.viewport().fullscreen == Some(true));
                self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            Action::ShowTab(tab) => state.tab = tab,
            Action::DismissNotice(index) => drop((index < state.notices.len()).then(|| state.notices.remove(index))),
            Action::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Saves what is only saved from time to time: running clocks and changed settings.
    pub fn shut_down(&mut self) {
        self.leave_room_if_done();
        if self.state.table.running_clock().is_some() || self.last_save.1 {
            self.save_game();
        }
        self.save_settings();
    }

    fn advance_to(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.state.now, now));
        self.state.stage.advance(elapsed.as_secs_f32().min(LONGEST_FRAME), self.state.settings.reduced_motion);
        self.state.flash.take_if(|flash| flash.until <= now);
        self.run_clock(elapsed);
        if self.settings_due.is_some_and(|due| due <= now) {
            self.save_settings();
        }
    }

    fn collect_reports(&mut self) {
        if let Some((view, pose)) = Job::finish(&mut self.pose_search) {
            self.state.stage.camera.go_to_pose(view, pose);
        }
        if let Some(chosen) = Job::finish(&mut self.file_dialog) {
            self.use_chosen(chosen);
        }
        self.follow_export();
        self.follow_room();
        self.run_computer();
        self.follow_coach();
        self.follow_puzzle();
    }

    fn refresh_scene(&mut self) {
        let (position, marks) = (self.state.position().clone(), self.state.marks());
        self.state.stage.show(position, marks);
    }

    fn apply_style(&mut self) {
        let Settings { theme, reduced_motion, interface_scale, .. } = self.state.settings;
        if self.styled_for.replace((theme, reduced_motion)) != Some((theme, reduced_motion)) {
            ui::apply_style(&self.ctx, theme.palette(), reduced_motion);
        }
        // Rescaling in mid-drag would move the slider from under the pointer.
        if !self.ctx.input(|input| input.pointer.any_down()) {
            self.ctx.set_zoom_factor(ui::zoom_factor(
                self.ctx.content_rect().size() * self.ctx.zoom_factor(),
                interface_scale,
            ));
        }
    }

    /// Asks to be run again when something is next due. An idle app asks for nothing.
    fn schedule(&self) {
        let state = &self.state;
        if state.stage.is_animating() {
            self.ctx.request_repaint();
        }
        let next_second = state.countdowns().map(|left| Duration::from_nanos(u64::from(left.subsec_nanos()) + 1));
        let deadlines = [state.flash.as_ref().map(|flash| flash.until), self.settings_due];
        for wait in deadlines.into_iter().flatten().map(|due| due.saturating_sub(state.now)).chain(next_second) {
            // egui wakes one predicted frame early, which would be too soon to find anything due.
            self.ctx.request_repaint_after(wait + Duration::from_secs_f32(self.ctx.input(|input| input.predicted_dt)));
        }
    }

    /// Puts a lesson or a puzzle on the board. On the same board as the last one, the camera carries on.
    fn begin(&mut self, activity: Activity, view: View) {
        let state = &mut self.state;
        let was_in_game = state.is_in_game();
        (state.activity, state.variation) = (activity, None);
        (state.dialog, state.flash, state.shows_panels) = (None, None, true);
        if was_in_game || state.stage.shape != state.position().board().shape() {
            self.reset_stage(view);
        } else {
            state.stage.clear_marks();
            state.stage.camera.set_view(view);
        }
    }

    fn point_to(&mut self, cell: Cell) {
        self.state.stage.beacons = vec![cell];
        self.say(format!("Try {}.", self.state.cell_name(cell)));
    }

    fn return_to_game(&mut self) {
        if !self.state.is_in_game() {
            self.state.activity = Activity::Game;
            self.reset_stage(self.state.settings.view);
        }
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.state.settings.clone();
        change(&mut self.state.settings);
        if self.state.settings != before {
            self.settings_due = Some(self.state.now + SETTINGS_SAVE_DELAY);
        }
    }

    fn save_settings(&mut self) {
        if self.settings_due.take().is_some() {
            self.report("Settings could not be saved", self.settings_file.save(&self.state.settings));
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.flash(text.into(), false);
    }

    fn refuse(&mut self, why: impl Into<String>) {
        self.flash(why.into(), true);
    }

    fn flash(&mut self, text: String, is_refusal: bool) {
        self.state.announcement.clone_from(&text);
        self.state.flash = Some(Flash { text, is_refusal, until: self.state.now + FLASH_TIME });
    }

    fn notify(&mut self, notice: String) {
        let notices = &mut self.state.notices;
        notices.retain(|old| *old != notice);
        notices.drain(..notices.len().saturating_sub(MOST_NOTICES - 1));
        self.state.announcement.clone_from(&notice);
        notices.push(notice);
    }

    /// Turns a failure into a notice.
    fn report<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.notify(format!("{what}: {error:#}."))).ok()
    }
}
