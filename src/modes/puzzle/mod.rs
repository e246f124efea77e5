//! A puzzle being solved. The engine judges each move, so any solution is accepted.

mod panel;

use std::time::Duration;

use super::{
    Action, Activity, Command, Cx, Presence, Services, Start,
    coach::{Guidance, Variation},
    programme::{Exercise, Programme},
    services::poll_engine,
    study_request::Visit,
};
use crate::{
    engine::puzzles::{Kind, Verdict},
    game::{Names, Time},
    platform::{Answer, Cue, Job, Question},
    record::{cell_name, parse_cell},
    rules::{Cell, Line, Player, Position},
    store::{Credit, SavedActivity, SavedPuzzle},
    ui::explanation::Explanation,
    view::{Marks, View},
};

const MOST_CELLS_ON_PHONE: usize = 125;

/// Long enough to see one's own move land.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Fresh,
    /// The last move is being judged, and the verdict waits until this time.
    Checking(Time),
    OnTrack,
    Refuted {
        loses: bool,
    },
    Solved,
}

pub struct Attempt {
    pub exercise: Exercise,
    pub progress: Progress,
    programme: Programme,
    credit: Option<Credit>,
    position: Position,
    reason: Option<Reason>,
    refutation: Option<Variation>,
    hint: Option<Guidance>,
    job: Option<Job<Answer>>,
}

/// What the last right move did.
struct Reason {
    sentence: String,
    lines: Vec<(Player, Line)>,
}

impl Attempt {
    pub(super) fn new(
        programme: Programme,
        exercise: Exercise,
        credit: Option<Credit>,
        services: &mut Services,
    ) -> Self {
        let position = exercise.problem.position.clone();
        let shape = position.board().shape();
        // Only flat boards leave so many tiles large enough for a finger.
        let is_crowded = services.is_phone && shape.cell_count() > MOST_CELLS_ON_PHONE;
        let view = if is_crowded {
            View::Flat
        } else {
            services.settings.view
        };
        services.set_board(shape, view);
        services.notices.clear_flash();
        services.notices.announce(exercise.problem.task());
        Self {
            exercise,
            progress: Progress::Fresh,
            programme,
            credit,
            position,
            reason: None,
            refutation: None,
            hint: None,
            job: None,
        }
    }

    pub(super) fn resume(saved: &SavedPuzzle, services: &mut Services) -> Option<Self> {
        let programme = Programme::from_saved(&saved.programme)?;
        let exercise = Exercise::from_saved(&saved.source)?;
        let shape = exercise.problem.position.board().shape();
        services.training.refresh();

        let mut attempt = Self::new(programme, exercise, saved.credit, services);
        for name in &saved.played {
            attempt.position.play(parse_cell(shape, name).ok()?).ok()?;
            attempt.progress = Progress::OnTrack;
        }
        if saved.is_solved {
            attempt.progress = Progress::Solved;
        } else if let Some(name) = &saved.checking {
            let cell = parse_cell(shape, name).ok()?;
            attempt.position.check(cell).ok()?;
            attempt.try_move(cell, services);
        }
        Some(attempt)
    }

    /// Both sides' moves since the puzzle's start.
    fn played(&self) -> &[Cell] {
        &self.position.moves()[self.exercise.problem.position.moves().len()..]
    }

    fn is_checking(&self) -> bool {
        matches!(self.progress, Progress::Checking(_))
    }

    fn is_streak_alive(&self) -> bool {
        let is_clean = self.credit.is_none_or(|credit| credit.is_clean);
        matches!(self.programme, Programme::Streak { .. }) && is_clean
    }

    fn next(&self) -> Action {
        let is_clean = self.credit.is_some_and(|credit| credit.is_clean);
        Action::NextPuzzle(self.programme.after(&self.exercise, is_clean))
    }

    fn settle(&mut self, is_clean: bool, services: &mut Services) {
        if self.credit.is_none() {
            let training = &mut services.training;
            let is_rated = self
                .programme
                .note_first_result(&self.exercise, is_clean, training);
            self.credit = Some(Credit { is_clean, is_rated });
        }
    }

    fn explain(&self, cell: Cell) -> Explanation {
        match self.exercise.problem.kind {
            Kind::Win => Explanation::of(&self.position, cell),
            Kind::Defend => Explanation::of_defence(&self.position, cell),
        }
    }

    fn try_move(&mut self, cell: Cell, services: &Services) {
        let problem = self.exercise.problem.clone();
        let question = Question::Judge(problem, self.played().to_vec(), cell);
        self.job = Some(services.platform.ask(question));
        self.progress = Progress::Checking(services.timer.now() + REPLY_PAUSE);
        self.hint = None;
        self.reason = None;
        _ = self.position.play(cell);
    }

    fn give_hint(&mut self, services: &mut Services) {
        self.refutation = None;
        self.settle(false, services);
        if let Some(hint) = &mut self.hint {
            return hint.go_on(&mut services.notices);
        }
        let problem = self.exercise.problem.clone();
        let question = Question::PuzzleHint(problem, self.played().to_vec());
        self.job = Some(services.platform.ask(question));
    }

    fn take_hint(&mut self, cell: Cell, services: &mut Services) {
        let explanation = self.explain(cell);
        let notices = &mut services.notices;
        self.hint = Some(Guidance::begin(
            &self.position,
            cell,
            explanation,
            "",
            &Names::sides(),
            notices,
        ));
        self.reason = None;
    }

    fn take_verdict(&mut self, answer: Answer, services: &mut Services) {
        let (Some(tried), Answer::Verdict(verdict)) = (self.position.undo(), answer) else {
            self.progress = Progress::Fresh;
            return;
        };
        let explanation = self.explain(tried);
        let reason = Reason {
            sentence: explanation.sentence(&self.position, tried),
            lines: explanation.lines,
        };
        match verdict {
            Verdict::Solved => {
                self.progress = Progress::Solved;
                _ = self.position.play(tried);
                // A move that ends the game has made its own sound.
                if self.position.outcome().is_none() {
                    services.sound(Cue::Win);
                }
                services.notices.say(format!("Solved. {}", reason.sentence));
                self.settle(true, services);
                self.programme
                    .note_solved(&self.exercise, &mut services.training);
                self.reason = Some(reason);
            }
            Verdict::Correct { reply } => {
                self.progress = Progress::OnTrack;
                _ = self.position.play(tried);
                _ = self.position.play(reply);
                self.reason = Some(reason);
            }
            Verdict::Wrong { refutation } => {
                self.refute([vec![tried], refutation].concat());
                self.settle(false, services);
            }
        }
    }

    fn refute(&mut self, moves: Vec<Cell>) {
        let shown = Variation::new("Why that fails", &self.position, moves, 2, &Names::sides());
        let loses = shown.ends_the_game();
        // A last move that merely fails to win needs no reply to show it.
        let is_last = self.played().len() / 2 + 1 >= self.exercise.problem.moves;
        self.refutation = (loses || !is_last).then_some(shown);
        self.progress = Progress::Refuted { loses };
    }
}

impl Activity for Attempt {
    fn position(&self) -> &Position {
        match &self.refutation {
            Some(refutation) => &refutation.position,
            None => &self.position,
        }
    }

    fn headline(&self) -> (Option<Player>, String) {
        if let Some(refutation) = &self.refutation {
            return refutation.headline();
        }
        let problem = &self.exercise.problem;
        let task = problem.task().trim_end_matches('.').to_owned();
        (Some(problem.solver()), task)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.progress {
            Progress::Checking(_) => Err("Wait for the reply."),
            Progress::Solved => Err("This puzzle is solved. Choose Next."),
            _ => Ok(()),
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        if Variation::handle(&mut self.refutation, command, &mut services.notices) {
            return Vec::new();
        }
        match command {
            // A click on a refutation is the next try.
            Command::Point => self.refutation = None,
            Command::Play(cell) => self.try_move(cell, services),
            Command::Hint if self.is_streak_alive() => {
                services.notices.refuse("A streak has no hints.");
            }
            Command::Hint if self.accepts_moves().is_ok() => self.give_hint(services),
            Command::Cancel => self.hint = None,
            // A move that is being judged cannot be taken back.
            _ if self.is_checking() => {}
            Command::Study if self.is_streak_alive() && self.progress != Progress::Solved => {
                services.notices.refuse("A streak has no hints.");
            }
            // The engine would give the answer, so it counts as a hint.
            Command::Study => {
                self.settle(false, services);
                return vec![Visit::to_position(self.position()).into()];
            }
            Command::Restart => {
                let again = Start::Puzzle {
                    programme: self.programme,
                    exercise: self.exercise.clone(),
                    credit: self.credit,
                };
                return vec![again.into()];
            }
            Command::Next => return vec![self.next()],
            _ => {}
        }
        Vec::new()
    }

    fn update(&mut self, _: Presence, services: &mut Services) -> Vec<Action> {
        if let Progress::Checking(due) = self.progress
            && services.timer.now() < due
        {
            services.timer.wake_at(due);
            return Vec::new();
        }
        match poll_engine(&mut self.job, &mut services.notices) {
            Some(answer) if self.is_checking() => self.take_verdict(answer, services),
            Some(Answer::Move(cell)) => self.take_hint(cell, services),
            _ => {}
        }
        Vec::new()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn mark(&self, marks: &mut Marks) {
        // Marking the threats would give a one-move task away.
        if self.exercise.problem.moves == 1 && !self.awaits_next() {
            marks.threats = false;
        }
        if let Some(reason) = &self.reason
            && self.position.outcome().is_none()
        {
            marks.reasons.clone_from(&reason.lines);
        }
        if let Some(hint) = &self.hint {
            hint.mark(marks);
        }
        if let Some(refutation) = &self.refutation {
            refutation.mark(marks);
        }
    }

    fn awaits_next(&self) -> bool {
        self.progress == Progress::Solved || self.refutation.is_some()
    }

    fn is_stepping(&self) -> bool {
        self.refutation.is_some()
    }

    fn to_saved(&self) -> Option<SavedActivity> {
        let shape = self.position.board().shape();
        let names = self.played().iter().map(|&cell| cell_name(shape, cell));
        let mut played: Vec<String> = names.collect();
        let checking = played.pop_if(|_| self.is_checking());
        Some(SavedActivity::Puzzle(SavedPuzzle {
            programme: self.programme.to_saved(),
            source: self.exercise.to_saved(),
            played,
            checking,
            is_solved: self.progress == Progress::Solved,
            credit: self.credit,
        }))
    }
}
