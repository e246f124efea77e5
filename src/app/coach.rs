//! Hints, analysis and reviews, each worked out on another thread.

use std::time::Duration;

use super::{App, computer::search_for, job::Job};
use crate::{
    engine::coach::{self, CellValue, Hint, Review},
    rules::{Cell, Position},
    state::{Activity, Coach, CoachAction, GameAction, LessonAction, PuzzleAction, ReviewState, Variation},
};

const HINT_TIME: Duration = Duration::from_secs(1);
/// Analysis then rests, so that a window left open goes idle.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

enum Found {
    Hint(Option<Hint>),
    ForcedWin(Option<Vec<Cell>>),
}

enum ReviewReport {
    Progress(f32),
    Done(Review),
}

#[derive(Default)]
pub(super) struct CoachJobs {
    /// The position that the first two are about.
    position: Option<Position>,
    looking: Option<Job<Found>>,
    analysis: Option<Job<Vec<CellValue>>>,
    /// With the game that it is about.
    review: Option<(Position, Job<ReviewReport>)>,
}

impl App {
    pub(super) fn run_coach(&mut self, action: CoachAction) {
        self.follow_coach();
        let position = self.state.table.position().clone();
        match action {
            CoachAction::StepOn => self.step_variation(true),
            CoachAction::StepBack => self.step_variation(false),
            CoachAction::CloseVariation => self.state.variation = None,
            CoachAction::Hint if matches!(self.state.activity, Activity::Lesson(_)) => {
                self.run_lesson(LessonAction::Hint)
            }
            CoachAction::Hint if matches!(self.state.activity, Activity::Puzzle(_)) => {
                self.run_puzzle(PuzzleAction::Hint)
            }
            _ if !self.state.allows_engine() => self.refuse("Engine aids are off while you are playing online."),
            CoachAction::Hint | CoachAction::ShowForcedWin if self.state.table.outcome().is_some() => {
                self.refuse("The game is over.")
            }
            CoachAction::Hint => {
                self.coach_jobs.looking = Some(Job::spawn(&self.ctx, move |reporter| {
                    let hint = search_for(reporter, HINT_TIME, |mut engine, limits| {
                        coach::hint(&mut engine, &position, limits)
                    });
                    reporter.send(Found::Hint(hint));
                }));
            }
            CoachAction::ShowForcedWin => {
                self.coach_jobs.looking = Some(Job::spawn(&self.ctx, move |reporter| {
                    let line = search_for(reporter, 4 * ANALYSIS_TIME, |mut engine, limits| {
                        coach::winning_line(&mut engine, &position, limits)
                    });
                    reporter.send(Found::ForcedWin(line));
                }));
            }
            CoachAction::Analyse(is_on) => self.state.coach.is_analysing = is_on,
            CoachAction::Review => self.start_review(),
            CoachAction::TryAgain(step) => {
                self.run_game(GameAction::Seek(step));
                self.run_game(GameAction::ContinueFromHere);
            }
        }
    }

    /// Drops whatever is about another position, starts what is wanted, and takes in answers.
    pub(super) fn follow_coach(&mut self) {
        let (state, jobs) = (&mut self.state, &mut self.coach_jobs);
        if !state.allows_engine() {
            (state.coach, *jobs) = (Coach::default(), CoachJobs::default());
            return;
        }
        let position = state.table.position();
        if jobs.position.as_ref() != Some(position) {
            (jobs.position, jobs.looking, jobs.analysis) = (Some(position.clone()), None, None);
            (state.coach.hint, state.coach.values) = (None, Vec::new());
        }
        if jobs.review.take_if(|(game, _)| game != state.table.whole().position()).is_some() {
            state.coach.review = None;
        }
        self.follow_analysis();
        self.follow_review();
        match Job::finish(&mut self.coach_jobs.looking) {
            Some(Found::Hint(Some(hint))) => {
                self.state.coach.hint = Some(hint);
                self.state.stage.beacons = vec![hint.cell];
                self.say(self.state.describe_hint(hint));
            }
            Some(Found::ForcedWin(Some(moves))) => {
                self.show_variation("A forced win", &self.state.table.position().clone(), moves)
            }
            Some(Found::ForcedWin(None)) => self.refuse("No forced win could be traced from here."),
            Some(Found::Hint(None)) | None => {}
        }
        self.state.coach.is_looking = self.coach_jobs.looking.is_some();
    }

    pub(super) fn show_variation(&mut self, title: &str, start: &Position, moves: Vec<Cell>) {
        self.state.variation = Some(Variation::new(title.to_owned(), start, moves));
        self.state.announcement = self.state.describe_turn();
        self.show_move();
    }

    pub(super) fn step_variation(&mut self, is_forward: bool) {
        let Some(variation) = &mut self.state.variation else { return };
        if !is_forward {
            variation.step_back();
        } else if variation.step_on() {
            self.show_move();
        }
        self.state.announcement = self.state.describe_turn();
    }

    fn follow_analysis(&mut self) {
        let (state, slot) = (&mut self.state, &mut self.coach_jobs.analysis);
        if !state.coach.is_analysing || state.table.outcome().is_some() {
            (*slot, state.coach.values) = (None, Vec::new());
            return;
        }
        let job = slot.get_or_insert_with(|| {
            let position = state.table.position().clone();
            Job::spawn(&self.ctx, move |reporter| {
                search_for(reporter, ANALYSIS_TIME, |mut engine, limits| {
                    coach::cell_values(&mut engine, &position, limits, |round| reporter.send(round.to_vec()))
                });
            })
        });
        while let Some(values) = job.poll() {
            state.coach.values = values;
        }
    }

    fn start_review(&mut self) {
        let game = self.state.table.whole().position().clone();
        let reviewed = game.clone();
        let job = Job::spawn(&self.ctx, move |reporter| {
            let progress =
                |done: usize, total: usize| reporter.send(ReviewReport::Progress(done as f32 / total as f32));
            let review = search_for(reporter, Duration::MAX, |mut engine, limits| {
                coach::review(&mut engine, &reviewed, limits, progress)
            });
            review.into_iter().for_each(|review| reporter.send(ReviewReport::Done(review)));
        });
        self.state.coach.review = Some(ReviewState::Running(0.0));
        self.coach_jobs.review = Some((game, job));
    }

    fn follow_review(&mut self) {
        while let Some(report) = self.coach_jobs.review.as_ref().and_then(|(_, job)| job.poll()) {
            self.state.coach.review = Some(match report {
                ReviewReport::Progress(share) => ReviewState::Running(share),
                ReviewReport::Done(review) => ReviewState::Done(review),
            });
        }
    }
}
