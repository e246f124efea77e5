//! The tutorial, and the other short courses.

mod figures;
mod panel;

use self::figures::Figure;
use super::study_request::Visit;
use super::{
    Action, Activity, CameraAction, Command, Cx, Presence, Services, Start,
    catalogue::{COURSES, Course, RELAY_COURSE, Step, Task},
    coach::Guidance,
};
use crate::{
    game::{Names, Time},
    platform::Cue,
    record::{Record, cell_name, parse_cell},
    rules::{Board, Cell, Player, Position, Rules},
    store::{SavedActivity, SavedLesson},
    ui::explanation::Explanation,
    ui::widgets::for_hand,
    view::{
        Camera, Marks, Plane, Preset, View,
        insight::{handed_over, threats},
    },
};

/// How far the board must be turned through w, in radians.
const TURN_WANTED: f32 = 0.9;
const SETTLING_TIME: Time = Time::from_millis(400);
/// A view that is less open than this is looking along w.
const CLOSED: f32 = 0.1;

pub struct Lesson {
    course: &'static Course,
    index: usize,
    position: Position,
    is_done: bool,
    /// The move that finished the step.
    played: Option<Cell>,
    turned: f32,
    hint: Option<Guidance>,
    figure: Figure,
    /// A board that has been turned then goes back.
    settles_at: Time,
}

impl Lesson {
    pub(super) fn new(course: &'static Course, index: usize, services: &mut Services) -> Self {
        let step = &course.steps[index];
        let rules = Rules::default().with_placement(course.placement);
        let board = Board::of(3, step.dimensions, rules);
        let record = Record::from_moves(board, step.moves).expect("a step's moves are legal");

        services.set_board(board.shape(), step.views[0]);
        services.board.camera.go_to_preset(Preset::Default);
        services.settings.offer_tutorial = false;
        let introduction = format!(
            "{}. {}",
            step.title,
            for_hand(services.has_fingers(), step.prompt)
        );
        services.notices.announce(introduction);
        Self {
            course,
            index,
            position: record.position().clone(),
            is_done: false,
            played: None,
            turned: 0.0,
            hint: None,
            figure: Figure::new(services.timer.now(), services.settings.reduced_motion),
            settles_at: services.timer.now(),
        }
    }

    pub(super) fn resume(saved: &SavedLesson, services: &mut Services) -> Option<Self> {
        let course = COURSES.into_iter().find(|it| it.key == saved.course)?;
        course.steps.get(saved.step)?;
        let mut lesson = Self::new(course, saved.step, services);
        if let Some(name) = &saved.answer {
            let cell = parse_cell(lesson.position.board().shape(), name).ok()?;
            lesson.try_move(cell, services);
        } else if saved.is_done {
            lesson.figure.draw_out_whole();
            if lesson.step().task == Task::Close {
                look_along_w(&mut services.board.camera);
            }
            lesson.finish(services);
        }
        Some(lesson)
    }

    pub fn answer(&self) -> Option<Cell> {
        let mut moves = self.position.legal_moves();
        moves.find(|&cell| self.solved_by(cell).is_some())
    }

    fn step(&self) -> &'static Step {
        &self.course.steps[self.index]
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.course.steps.len()
    }

    /// Whether the task is put in words such as "right" or "top left", which a turn would make false.
    fn names_places(&self) -> bool {
        let step = self.step();
        let is_about_slices = step.task == Task::CompleteLine && step.views[0] != View::Whole;
        !self.is_done && (is_about_slices || matches!(step.task, Task::Send(_)))
    }

    fn is_relay(&self) -> bool {
        self.course.placement.sends_to_flat()
    }

    fn finish(&mut self, services: &mut Services) {
        self.is_done = true;
        self.hint = None;
        if self.is_last() {
            services.training.note_solved(&self.course.id());
        }
        // A turn is praised in the view in which it was made, and may still be going on.
        if self.step().task != Task::TurnThroughW {
            services.board.camera.set_view(self.step().views[1]);
        }
        let praise = for_hand(services.has_fingers(), self.step().praise);
        services.notices.announce(format!("Well done. {praise}"));
    }

    fn try_move(&mut self, cell: Cell, services: &mut Services) {
        let Some(after) = self.solved_by(cell) else {
            let correction = self.step().task.correction().unwrap_or_default();
            let why = format!("{correction} Try again, or ask for a hint.");
            return services.notices.refuse(why);
        };
        self.position = after;
        self.played = Some(cell);
        self.finish(services);
    }

    /// The step's own words are the idea, so its hints begin with the region.
    fn give_hint(&mut self, services: &mut Services) {
        let Some(cell) = self.answer() else { return };
        let notices = &mut services.notices;
        let hint = self.hint.get_or_insert_with(|| {
            let explanation = Explanation::of(&self.position, cell);
            Guidance::begin(
                &self.position,
                cell,
                explanation,
                "",
                &Names::sides(),
                notices,
            )
        });
        if let Task::Send([z, w]) = self.course.steps[self.index].task {
            let name = cell_name(self.position.board().shape(), cell);
            hint.give_reason(format!("{name} sends O to the board z={z} w={w}."));
        }
        hint.go_on(notices);
    }

    fn solved_by(&self, cell: Cell) -> Option<Position> {
        let mut after = self.position.clone();
        after.play(cell).ok()?;
        let is_solved = match self.step().task {
            Task::CompleteLine => after.score(Player::X) > 0,
            Task::DoubleThreat => {
                let threats = threats(&after);
                threats.iter().all(|threat| threat.player == Player::X)
                    && threats.iter().any(|other| other.cell != threats[0].cell)
            }
            Task::Send([z, w]) => after.board().shape().coords(cell)[..2] == [z - 1, w - 1],
            Task::KeepSafe => is_safe(&self.position, cell),
            Task::Corner => {
                let has_safe_reply = after.legal_moves().any(|reply| is_safe(&after, reply));
                is_safe(&self.position, cell) && !has_safe_reply
            }
            Task::DrawOut | Task::Shadows | Task::Close | Task::TurnThroughW => false,
        };
        is_solved.then_some(after)
    }

    fn turn(&mut self, radians: f32, services: &mut Services) {
        self.settles_at = services.timer.now() + SETTLING_TIME;
        match self.step().task {
            Task::Shadows => self.figure.turn(radians),
            Task::TurnThroughW if !self.is_done => {
                self.turned += radians.abs();
                if self.turned >= TURN_WANTED {
                    self.finish(services);
                    services.sound(Cue::Win);
                }
            }
            _ => {}
        }
    }

    /// The praise is about the closed tesseract, so the step is done only while that is showing.
    fn watch_closing(&mut self, services: &mut Services) {
        if !is_closed(&services.board.camera) {
            self.is_done = false;
        } else if !self.is_done {
            self.finish(services);
        }
    }

    /// The next step. The tutorial leads to Relay's lesson, and that to a game.
    fn next(&self, services: &Services) -> Vec<Action> {
        if !self.is_last() {
            vec![Start::Lesson(self.course, self.index + 1).into()]
        } else if self.is_relay() {
            vec![Start::relay_after(services.saved.table()).into()]
        } else {
            vec![Start::Lesson(&RELAY_COURSE, 0).into()]
        }
    }
}

/// Whether the tesseract is seen straight along w, as a cube within a cube.
fn is_closed(camera: &Camera) -> bool {
    camera.view() == View::Whole && camera.pose().openness < CLOSED
}

/// From whichever view the player has chosen meanwhile.
fn look_along_w(camera: &mut Camera) {
    camera.set_view(View::Whole);
    camera.go_to(Preset::Nested.pose());
}

fn is_safe(position: &Position, cell: Cell) -> bool {
    handed_over(position, &threats(position), cell).is_none()
}

impl Activity for Lesson {
    fn position(&self) -> &Position {
        &self.position
    }

    fn headline(&self) -> (Option<Player>, String) {
        let headline = format!("{}: {}", self.course.name, self.step().title);
        (Some(Player::X), headline)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        if self.is_done {
            Err("This step is done. Choose the lit button to go on.")
        } else if self.step().task.correction().is_none() {
            Err("No move is needed in this step.")
        } else {
            Ok(())
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        let task = self.step().task;
        match command {
            Command::Next if task == Task::DrawOut && !self.is_done => {
                self.is_done = self.figure.draw_out();
                services.notices.announce(self.figure.caption().join(". "));
            }
            Command::Next if task == Task::Close && !self.is_done => {
                look_along_w(&mut services.board.camera);
            }
            Command::Next if task == Task::TurnThroughW && !self.is_done => {
                services.board.camera.set_view(View::Whole);
                return vec![CameraAction::QuarterTurn(Plane::Xw, true).into()];
            }
            Command::Next => return self.next(services),
            Command::Restart => return vec![Start::Lesson(self.course, self.index).into()],
            Command::Pause if task == Task::Shadows => {
                self.figure.is_turning = !self.figure.is_turning;
            }
            Command::Play(cell) => self.try_move(cell, services),
            Command::Study => return vec![Visit::to_position(self.position()).into()],
            Command::Turned(radians) => self.turn(radians, services),
            Command::Hint if !self.is_done => self.give_hint(services),
            _ => {}
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let task = self.step().task;
        let now = services.timer.now();
        let camera = &mut services.board.camera;
        if presence.is_pointer_down {
            self.settles_at = now + SETTLING_TIME;
        }
        let is_astray = camera.is_turned() || camera.pose().openness < 1.0;
        if camera.is_moving() {
            self.settles_at = now + SETTLING_TIME;
        } else if is_astray && self.names_places() {
            if now >= self.settles_at {
                camera.go_to(Preset::Default.pose());
                let why = "This step speaks of where things are, so the board goes back.";
                services.notices.say(why);
            } else {
                services.timer.wake_at(self.settles_at);
            }
        }
        if task == Task::Close {
            self.watch_closing(services);
        }
        let reduced_motion = services.settings.reduced_motion;
        if self.hides_board() && self.figure.advance(task, now, reduced_motion) {
            services.timer.wake_at_once();
        }
        Vec::new()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    /// In the tutorial, marking the winning cell would give the task away. In Relay the marks are
    /// what is taught.
    fn mark(&self, marks: &mut Marks) {
        marks.threats = self.is_done || self.is_relay();
        marks.probe = if marks.threats { None } else { marks.pointed };
        if let Some(hint) = &self.hint {
            hint.mark(marks);
        }
    }

    fn awaits_next(&self) -> bool {
        self.is_done || self.step().task.correction().is_none()
    }

    fn is_stepping(&self) -> bool {
        self.step().task == Task::DrawOut && !self.is_done
    }

    fn to_saved(&self) -> Option<SavedActivity> {
        let shape = self.position.board().shape();
        Some(SavedActivity::Lesson(SavedLesson {
            course: self.course.key.to_owned(),
            step: self.index,
            is_done: self.is_done,
            answer: self.played.map(|cell| cell_name(shape, cell)),
        }))
    }

    fn hides_board(&self) -> bool {
        matches!(self.step().task, Task::DrawOut | Task::Shadows)
    }

    fn stand_in(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        self.figure.show(ui, cx, self.step().task);
    }
}
