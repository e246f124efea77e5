//! The tutorial, and the other short courses.

mod figures;
mod panel;
mod steps;

pub use self::steps::{Course, RELAY_COURSE, TUTORIAL};
use self::{
    figures::Figure,
    steps::{Step, Task},
};
use super::{
    Action, Activity, Command, Cx, Dialog, Mode, Shared,
    local::Local,
    parts::{Explanation, GameForm, Guidance},
};
use crate::{
    game::Time,
    platform::Cue,
    record::Record,
    rules::{Board, Cell, Placement, Player, Position, Rules},
    view::{
        Marks, Preset,
        insight::{handed_over, threats},
    },
};

/// How far the board must be turned through w, in radians.
const TURN_WANTED: f32 = 0.9;
const SETTLING_TIME: Time = Time::from_millis(400);

pub struct Lesson {
    course: &'static Course,
    index: usize,
    position: Position,
    is_done: bool,
    turned: f32,
    hint: Option<Guidance>,
    figure: Figure,
    /// A board that has been dragged askew then goes back to a clean view.
    settles_at: Time,
}

impl Lesson {
    pub fn start(course: &'static Course, index: usize) -> Action {
        Action::enter(move |shared| {
            let step = &course.steps[index];
            let board = Board::of(
                3,
                step.dimensions,
                Rules::default().with_placement(course.placement),
            );
            let position = Record::from_moves(board, step.moves)
                .expect("a step's moves are legal")
                .position()
                .clone();
            shared.set_board(board.shape(), step.views[0]);
            shared.board.camera.go_to_preset(Preset::Default);
            (shared.settings.offer_tutorial, shared.shows_panels) = (false, true);
            shared.announcement = format!("{}. {}", step.title, step.prompt);
            Mode::Lesson(Box::new(Self {
                course,
                index,
                position,
                is_done: false,
                turned: 0.0,
                hint: None,
                figure: Figure::new(shared),
                settles_at: shared.now,
            }))
        })
    }

    pub fn answer(&self) -> Option<Cell> {
        self.position
            .legal_moves()
            .find(|&cell| self.solved_by(cell).is_some())
    }

    fn step(&self) -> &'static Step {
        &self.course.steps[self.index]
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.course.steps.len()
    }

    fn is_relay(&self) -> bool {
        self.course.placement == Placement::Relay
    }

    fn finish(&mut self, shared: &mut Shared) {
        (self.is_done, self.hint) = (true, None);
        shared.board.camera.set_view(self.step().views[1]);
        shared.announcement = format!("Well done. {}", self.step().praise);
    }

    /// The step's own words are the idea, so its hints begin with the region.
    fn give_hint(&mut self, shared: &mut Shared) {
        let Some(cell) = self.answer() else { return };
        let begin = || {
            Guidance::begin(
                &self.position,
                cell,
                Explanation::of(&self.position, cell),
                "",
                shared,
            )
        };
        self.hint.get_or_insert_with(begin).go_on(shared);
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
            Task::Send(board) => {
                self.position.board().shape().coords(cell)[..2] == board.map(|coord| coord - 1)
            }
            Task::KeepSafe => is_safe(&self.position, cell),
            Task::Corner => {
                is_safe(&self.position, cell)
                    && !after.legal_moves().any(|reply| is_safe(&after, reply))
            }
            Task::DrawOut | Task::Shadows | Task::Close | Task::TurnThroughW => false,
        };
        is_solved.then_some(after)
    }
}

fn is_safe(position: &Position, cell: Cell) -> bool {
    handed_over(position, &threats(position), cell).is_none()
}

impl Activity for Lesson {
    fn position(&self) -> &Position {
        &self.position
    }

    fn headline(&self) -> (Option<Player>, String) {
        (
            Some(Player::X),
            format!("{}: {}", self.course.name, self.step().title),
        )
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.step().task {
            _ if self.is_done => Err("This step is done. Press Enter to go on."),
            task if task.correction().is_some() => Ok(()),
            _ => Err("No move is needed in this step."),
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        if matches!(command, Command::Turned(_)) {
            self.settles_at = shared.now + SETTLING_TIME;
        }
        match (command, self.step().task) {
            (Command::Next, Task::DrawOut) if !self.is_done => {
                self.is_done = self.figure.draw_out();
                shared.announcement = self.figure.caption().join(". ");
            }
            (Command::Turned(radians), Task::Shadows) => self.figure.turn(radians),
            (Command::Pause, Task::Shadows) => self.figure.is_turning ^= true,
            (Command::Play(cell), task) => match self.solved_by(cell) {
                Some(after) => {
                    self.position = after;
                    self.finish(shared);
                }
                None => shared.refuse(format!(
                    "{} Try again, or ask for a hint.",
                    task.correction().unwrap_or("")
                )),
            },
            (Command::Turned(radians), Task::TurnThroughW) if !self.is_done => {
                self.turned += radians.abs();
                if self.turned >= TURN_WANTED {
                    self.finish(shared);
                    shared.sound(Cue::Win);
                }
            }
            (Command::Hint, _) if !self.is_done => self.give_hint(shared),
            (Command::Restart, _) => shared.follow_ups.push(Self::start(self.course, self.index)),
            (Command::Next, _) if !self.is_last() => shared
                .follow_ups
                .push(Self::start(self.course, self.index + 1)),
            (Command::Next, _) if self.is_relay() => {
                shared.follow_ups.push(Local::start_relay(shared))
            }
            (Command::Next, _) => shared.follow_ups.extend([
                Action::Leave,
                Dialog::NewGame(GameForm::like(shared.saved())).into(),
            ]),
            _ => {}
        }
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn update(&mut self, shared: &mut Shared) {
        let (task, now, camera) = (self.step().task, shared.now, &mut shared.board.camera);
        if shared.is_pointer_down {
            self.settles_at = now + SETTLING_TIME;
        }
        if camera.is_tangled() && now >= self.settles_at {
            // Only the step about turning may leave the axes exchanged, or the others' words would
            // be wrong.
            if task == Task::TurnThroughW {
                camera.untangle()
            } else {
                camera.go_to_preset(Preset::Default)
            }
        }
        let (is_tangled, is_closed) = (
            camera.is_tangled(),
            camera.pose().is_some_and(|pose| pose.openness < 0.1),
        );
        if task == Task::Close && is_closed && !self.is_done {
            self.finish(shared);
        }
        if self.hides_board() && self.figure.advance(task, shared) {
            shared.wake_at(now);
        } else if is_tangled {
            shared.wake_at(self.settles_at);
        }
    }

    fn hides_board(&self) -> bool {
        matches!(self.step().task, Task::DrawOut | Task::Shadows)
    }

    fn stand_in(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        self.figure.show(ui, cx, self.step().task);
    }

    /// In the tutorial, marking the winning cell would give the task away. In Relay the marks are
    /// what is taught.
    fn mark(&self, marks: &mut Marks) {
        marks.threats = self.is_done || self.is_relay();
        marks.probe = marks.pointed.filter(|_| !self.is_done && !self.is_relay());
        self.hint.iter().for_each(|hint| hint.mark(marks));
    }

    fn awaits_next(&self) -> bool {
        self.is_done || self.hides_board()
    }
}
