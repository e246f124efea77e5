//! A puzzle being solved. The engine judges each move, so any solution is accepted.

mod panel;
mod programme;
mod topics;

use std::time::Duration;

pub use programme::{Exercise, Origin, Programme};
pub use topics::TOPICS;

use super::{
    Action, Activity, Command, Cx, FileAction, Mode, Shared,
    parts::{Explanation, Guidance, Variation},
    train::TrainTab,
};
use crate::{
    engine::puzzles::{Kind, Verdict},
    game::Time,
    platform::Cue,
    platform::{Answer, Job, Question},
    rules::{Cell, Line, Player, Position},
    view::Marks,
};

/// Long enough to see one's own move land.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Fresh,
    /// The last move is being judged, and the verdict waits until this time.
    Checking(Time),
    OnTrack,
    Refuted {
        loses: bool,
    },
    Solved,
}

/// How a puzzle went, which the first hint, wrong try or solution settles.
#[derive(Clone, Copy)]
pub struct Credit {
    is_clean: bool,
    is_rated: bool,
}

pub struct Attempt {
    pub exercise: Exercise,
    pub standing: Standing,
    programme: Programme,
    credit: Option<Credit>,
    position: Position,
    /// What the last right move did, and the lines that this speaks of.
    reason: Option<(String, Vec<(Player, Line)>)>,
    refutation: Option<Variation>,
    hint: Option<Guidance>,
    job: Option<Job<Answer>>,
}

impl Attempt {
    /// Starts the programme's next puzzle. When it has none left, the choice of programmes opens.
    pub fn start(programme: Programme, shared: &Shared) -> Action {
        let tab = if matches!(programme, Programme::Strategy(..)) {
            TrainTab::Lessons
        } else {
            TrainTab::default()
        };
        let chosen = programme.choose(shared);
        chosen.map_or(FileAction::OpenTraining(tab).into(), |exercise| {
            Self::start_with(programme, exercise, None)
        })
    }

    /// With a `credit`, this is a second go at the puzzle, which changes no record.
    pub fn start_with(programme: Programme, exercise: Exercise, credit: Option<Credit>) -> Action {
        Action::enter(move |shared| {
            let (exercise, standing, position) = (
                exercise.clone(),
                Standing::Fresh,
                exercise.problem.position.clone(),
            );
            shared.set_board(position.board().shape(), shared.settings.view);
            (shared.announcement, shared.shows_panels, shared.flash) =
                (exercise.problem.task(), true, None);
            let (reason, refutation, hint, job) = (None, None, None, None);
            Mode::Puzzle(Box::new(Self {
                exercise,
                standing,
                programme,
                credit,
                position,
                reason,
                refutation,
                hint,
                job,
            }))
        })
    }

    /// Both sides' moves since the puzzle's start.
    fn played(&self) -> Vec<Cell> {
        self.position.moves()[self.exercise.problem.position.moves().len()..].to_vec()
    }

    fn is_streak_alive(&self) -> bool {
        matches!(self.programme, Programme::Streak(..))
            && self.credit.is_none_or(|credit| credit.is_clean)
    }

    fn settle(&mut self, is_clean: bool, shared: &mut Shared) {
        if self.credit.is_none() {
            let is_rated = self
                .programme
                .note_first_result(&self.exercise, is_clean, shared);
            self.credit = Some(Credit { is_clean, is_rated });
        }
    }

    fn explain(&self, position: &Position, cell: Cell) -> Explanation {
        match self.exercise.problem.kind {
            Kind::Win => Explanation::of(position, cell),
            Kind::Defend => Explanation::of_defence(position, cell),
        }
    }

    fn take_verdict(&mut self, answer: Answer, shared: &mut Shared) {
        let (Some(tried), Answer::Verdict(verdict)) = (self.position.undo(), answer) else {
            return self.standing = Standing::Fresh;
        };
        let explanation = self.explain(&self.position, tried);
        let sentence = explanation.sentence(&self.position, tried);
        match verdict {
            Verdict::Solved => {
                (self.standing, _) = (Standing::Solved, self.position.play(tried));
                if self.position.outcome().is_none() {
                    shared.sound(Cue::Win);
                }
                shared.say(format!("Solved. {sentence}"));
                self.settle(true, shared);
                self.programme.note_solved(&self.exercise, shared);
            }
            Verdict::Correct { reply } => {
                self.standing = Standing::OnTrack;
                _ = [tried, reply]
                    .into_iter()
                    .try_for_each(|cell| self.position.play(cell));
            }
            Verdict::Wrong { refutation } => {
                let moves = [vec![tried], refutation].concat();
                let shown = Variation::new("Why that fails", &self.position, moves, 2);
                let loses = shown.ends_the_game();
                // A last move that merely fails to win needs no reply to show it.
                let is_last = self.played().len() / 2 + 1 >= self.exercise.problem.moves;
                (self.standing, self.refutation) = (
                    Standing::Refuted { loses },
                    Some(shown).filter(|_| loses || !is_last),
                );
                return self.settle(false, shared);
            }
        }
        self.reason = Some((sentence, explanation.lines));
    }
}

impl Activity for Attempt {
    fn position(&self) -> &Position {
        self.refutation
            .as_ref()
            .map_or(&self.position, |refutation| &refutation.position)
    }

    fn headline(&self) -> (Option<Player>, String) {
        let problem = &self.exercise.problem;
        let task = || {
            (
                Some(problem.solver()),
                problem.task().trim_end_matches('.').to_owned(),
            )
        };
        self.refutation
            .as_ref()
            .map_or_else(task, Variation::headline)
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.standing {
            Standing::Checking(_) => Err("Wait for the reply."),
            Standing::Solved => Err("This puzzle is solved. Choose Next."),
            _ => Ok(()),
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        let problem = self.exercise.problem.clone();
        match command {
            _ if Variation::obey(&mut self.refutation, command, shared) => {}
            // A click on a refutation is the next try.
            Command::Point => self.refutation = None,
            Command::Play(cell) => {
                self.job = Some(
                    shared
                        .platform
                        .ask(Question::Judge(problem, self.played(), cell)),
                );
                (self.standing, self.hint, self.reason) =
                    (Standing::Checking(shared.now + REPLY_PAUSE), None, None);
                _ = self.position.play(cell);
            }
            Command::Hint if self.is_streak_alive() => shared.refuse("A streak has no hints."),
            Command::Hint if self.accepts_moves().is_ok() => {
                self.refutation = None;
                self.settle(false, shared);
                match &mut self.hint {
                    Some(hint) => hint.go_on(shared),
                    None => {
                        self.job = Some(
                            shared
                                .platform
                                .ask(Question::PuzzleHint(problem, self.played())),
                        )
                    }
                }
            }
            Command::Cancel => self.hint = None,
            // A move that is being judged cannot be taken back.
            _ if matches!(self.standing, Standing::Checking(_)) => {}
            Command::Restart => shared.follow_ups.push(Self::start_with(
                self.programme,
                self.exercise.clone(),
                self.credit,
            )),
            Command::Next => {
                let next = self.programme.after(
                    &self.exercise,
                    self.credit.is_some_and(|credit| credit.is_clean),
                );
                shared.follow_ups.push(Self::start(next, shared));
            }
            _ => {}
        }
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn update(&mut self, shared: &mut Shared) {
        match self.standing {
            Standing::Checking(due) if shared.now < due => shared.wake_at(due),
            Standing::Checking(_) => {
                _ = shared
                    .hear(&mut self.job)
                    .map(|answer| self.take_verdict(answer, shared))
            }
            _ => {
                if let Some(Answer::Move(cell)) = shared.hear(&mut self.job) {
                    let explanation = self.explain(&self.position, cell);
                    self.hint = Some(Guidance::begin(
                        &self.position,
                        cell,
                        explanation,
                        "",
                        shared,
                    ));
                    self.reason = None;
                }
            }
        }
    }

    /// Marking the threats would give a one-move task away.
    fn mark(&self, marks: &mut Marks) {
        marks.threats &= self.exercise.problem.moves > 1
            || self.refutation.is_some()
            || self.standing == Standing::Solved;
        if let Some((_, lines)) = self
            .reason
            .as_ref()
            .filter(|_| self.position.outcome().is_none())
        {
            marks.reasons.clone_from(lines);
        }
        self.hint.iter().for_each(|hint| hint.mark(marks));
        self.refutation
            .iter()
            .for_each(|refutation| refutation.mark(marks));
    }

    fn awaits_next(&self) -> bool {
        self.standing == Standing::Solved || self.refutation.is_some()
    }
}
