//! The computer's turns.

use std::time::{Duration, Instant};

use super::{
    App,
    job::{Job, Reporter},
};
use crate::{
    engine::{Engine, Level, Limits, move_time},
    rules::{Cell, Position},
};

const THINKING_TIME: Duration = Duration::from_millis(1500);
/// An instant reply would land before the player had seen their own move.
const SHORTEST_PAUSE: Duration = Duration::from_millis(450);
/// Searches in the window last seconds, and gain nothing from more.
const MEMORY: usize = 24 << 20;

/// A question, and the search for its answer. An answer is only used while its question still stands.
pub(super) struct Thought {
    question: (Position, Level),
    job: Job<Option<Cell>>,
}

/// Runs `search` with a fresh engine, until the time is up or the job is dropped.
pub(super) fn search_for<T: Send, R>(
    reporter: &Reporter<T>,
    time: Duration,
    search: impl FnOnce(Engine, Limits<'_>) -> R,
) -> R {
    let started = Instant::now();
    let should_stop = || reporter.is_stopped() || started.elapsed() >= time;
    search(Engine::new().memory(MEMORY).seed(fastrand::u64(..)), Limits::new().until(&should_stop))
}

impl App {
    pub(super) fn run_computer(&mut self) {
        let table = &self.state.table;
        let level = table.computer_to_move().filter(|_| self.state.is_in_game() && self.state.room.is_none());
        let Some(question) = level.map(|level| (table.position().clone(), level)) else {
            self.thought = None;
            return;
        };
        match &self.thought {
            Some(thought) if thought.question == question => {
                if let Some(cell) = thought.job.poll().flatten() {
                    self.thought = None;
                    self.play(cell);
                    self.ctx.request_repaint();
                }
            }
            _ => self.thought = Some(self.think(question)),
        }
    }

    fn think(&self, question: (Position, Level)) -> Thought {
        let (position, level) = question.clone();
        let clock = self.state.table.clocks().zip(position.to_move());
        let time = clock.map_or(THINKING_TIME, |(clocks, mover)| {
            move_time(clocks.left(mover), clocks.control.increment(), position.legal_moves().count())
                .min(2 * THINKING_TIME)
        });
        let job = Job::spawn(&self.ctx, move |reporter| {
            let started = Instant::now();
            let cell = search_for(reporter, time, |engine, limits| engine.level(level).choose(&position, limits));
            std::thread::sleep(SHORTEST_PAUSE.min(time).saturating_sub(started.elapsed()));
            reporter.send(cell);
        });
        Thought { question, job }
    }
}
