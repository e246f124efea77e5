//! What the engine can be asked, as plain data that a thread or a browser's worker can be handed.

use std::time::Duration;

use crate::{
    engine::{
        Engine, Level, Limits,
        coach::{self, CellValue, Hint, Review},
        puzzles::{Problem, Verdict},
    },
    rules::{Cell, Position},
};

/// Searches in the window last seconds, and gain nothing from more.
const MEMORY: usize = 24 << 20;

#[derive(Clone, Debug)]
pub enum Question {
    Move(Position, Level, Duration),
    Hint(Position),
    Values(Position),
    ForcedWin(Position),
    Review(Position),
    /// With the moves so far, and then the one to judge.
    Judge(Problem, Vec<Cell>, Cell),
    PuzzleHint(Problem, Vec<Cell>),
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer {
    Move(Cell),
    Hint(Hint),
    Line(Vec<Cell>),
    Review(Review),
    Verdict(Verdict),
    /// The search has ended, with nothing more to say.
    Done,
    /// More will follow these two.
    Values(Vec<CellValue>),
    Progress(f32),
}

impl Answer {
    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Values(_) | Self::Progress(_))
    }
}

impl Question {
    /// Analysis rests after a while, so that a window left open goes idle.
    pub fn time_allowed(&self) -> Duration {
        match self {
            Self::Move(.., time) => *time,
            Self::Hint(_) => Duration::from_secs(1),
            Self::Values(_) => Duration::from_secs(5),
            Self::ForcedWin(_) => Duration::from_secs(20),
            Self::Review(_) | Self::Judge(..) | Self::PuzzleHint(..) => Duration::MAX,
        }
    }

    pub fn answer(&self, limits: Limits<'_>, say: &dyn Fn(Answer)) {
        let mut engine = Engine::new().memory(MEMORY).seed(fastrand::u64(..));
        let progress =
            |done: usize, total: usize| say(Answer::Progress(done as f32 / total as f32));
        let last = match self {
            Self::Move(position, level, _) => engine
                .level(*level)
                .choose(position, limits)
                .map(Answer::Move),
            Self::Hint(position) => coach::hint(&mut engine, position, limits).map(Answer::Hint),
            Self::Values(position) => {
                coach::cell_values(&mut engine, position, limits, |round| {
                    say(Answer::Values(round.to_vec()))
                });
                None
            }
            Self::ForcedWin(position) => {
                coach::winning_line(&mut engine, position, limits).map(Answer::Line)
            }
            Self::Review(game) => {
                coach::review(&mut engine, game, limits, progress).map(Answer::Review)
            }
            Self::Judge(puzzle, played, cell) => {
                puzzle.judge(played, *cell, limits).map(Answer::Verdict)
            }
            Self::PuzzleHint(puzzle, played) => puzzle.hint(played, limits).map(Answer::Move),
        };
        say(last.unwrap_or(Answer::Done));
    }
}
