//! Running puzzles. The engine judges each move, so any solution is accepted.

use std::time::Duration;

use super::{App, job::Job};
use crate::{
    engine::{
        Limits,
        puzzles::{self, Puzzle, Verdict},
    },
    rules::Cell,
    sound::Cue,
    state::{Activity, Attempt, Dialog, PuzzleAction, Standing},
    store::Progress,
};

/// Long enough to see one's own move land.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

pub(super) enum PuzzleReport {
    Judged(Option<Verdict>),
    Hint(Option<Cell>),
}

impl App {
    pub(super) fn run_puzzle(&mut self, action: PuzzleAction) {
        match (action, &self.state.activity) {
            (PuzzleAction::Browse, _) => {
                let loaded = self.report("Puzzle progress could not be read", Progress::load(&self.progress_path));
                self.state.progress.solved.extend(loaded.unwrap_or_default().solved);
                let shown = self.state.position().board().shape();
                let has_puzzles = puzzles::all().iter().any(|puzzle| puzzle.position.board().shape() == shown);
                self.state.dialog = Some(Dialog::Puzzles(if has_puzzles { shown } else { Default::default() }));
            }
            (PuzzleAction::Start(puzzle), _) => self.start_puzzle(Some(puzzle)),
            (PuzzleAction::Daily, _) => {
                let today = jiff::ZonedDateTime::now().date();
                self.start_puzzle(puzzles::daily(today.duration_since(jiff::civil::date(2000, 1, 1)).as_hours() / 24));
            }
            (PuzzleAction::Next, Activity::Puzzle(attempt)) => {
                self.start_puzzle(attempt.next(|puzzle| !self.state.progress.solved.contains(&puzzle.id)));
            }
            (PuzzleAction::Hint, Activity::Puzzle(attempt)) if attempt.accepts_moves().is_ok() => {
                let (puzzle, played) = (attempt.puzzle, attempt.played().to_vec());
                self.state.variation = None;
                self.puzzle_job = Some(Job::spawn(&self.ctx, move |reporter| {
                    reporter
                        .send(PuzzleReport::Hint(puzzle.hint(&played, Limits::new().until(&|| reporter.is_stopped()))));
                }));
            }
            (PuzzleAction::Next | PuzzleAction::Hint, _) => {}
        }
    }

    pub(super) fn answer_puzzle(&mut self, cell: Cell) {
        let Activity::Puzzle(attempt) = &mut self.state.activity else { return };
        let (puzzle, played) = (attempt.puzzle, attempt.played().to_vec());
        if attempt.position.play(cell).is_ok() {
            attempt.standing = Standing::Checking;
            self.show_move();
            self.puzzle_job = Some(Job::spawn(&self.ctx, move |reporter| {
                let verdict = puzzle.judge(&played, cell, Limits::new().until(&|| reporter.is_stopped()));
                if verdict != Some(Verdict::Solved) {
                    std::thread::sleep(REPLY_PAUSE);
                }
                reporter.send(PuzzleReport::Judged(verdict));
            }));
        }
    }

    pub(super) fn follow_puzzle(&mut self) {
        let Activity::Puzzle(attempt) = &mut self.state.activity else {
            self.puzzle_job = None;
            return;
        };
        match Job::finish(&mut self.puzzle_job) {
            None | Some(PuzzleReport::Hint(None)) => {}
            Some(PuzzleReport::Hint(Some(cell))) => self.point_to(cell),
            Some(PuzzleReport::Judged(Some(Verdict::Solved))) => {
                attempt.standing = Standing::Solved;
                self.state.progress.solved.insert(attempt.puzzle.id.clone());
                if attempt.position.outcome().is_none() {
                    self.sound(Cue::Win);
                }
                self.say("Solved.");
                let saved = self.state.progress.save(&self.progress_path);
                self.report("Puzzle progress could not be saved", saved);
            }
            Some(PuzzleReport::Judged(Some(Verdict::Correct { reply }))) => {
                attempt.standing = Standing::OnTrack;
                attempt.position.play(reply).ok();
                self.state.announcement = self.state.describe_turn();
                self.show_move();
            }
            Some(PuzzleReport::Judged(verdict)) => {
                attempt.standing = Standing::Refuted;
                let mut moves: Vec<Cell> = attempt.position.undo().into_iter().collect();
                if let Some(Verdict::Wrong { refutation }) = verdict {
                    moves.extend(refutation);
                }
                let start = attempt.position.clone();
                self.show_variation("Why that fails", &start, moves);
                self.step_variation(true);
            }
        }
    }

    fn start_puzzle(&mut self, puzzle: Option<&'static Puzzle>) {
        let Some(puzzle) = puzzle.filter(|_| self.make_room_for_local_play()) else { return };
        self.puzzle_job = None;
        self.begin(Activity::Puzzle(Attempt::new(puzzle)), self.state.stage.camera.view());
        self.state.announcement = puzzle.task();
    }
}
