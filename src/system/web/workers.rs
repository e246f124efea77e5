//! The engine, in workers. A search cannot be interrupted there, so one that is no longer wanted is
//! terminated.

use std::time::Duration;

use js_sys::Function;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::bridge::{self, Inbox};
use crate::{
    engine::{
        Level, Limits,
        puzzles::{Kind, Problem},
    },
    platform::{Answer, Question, Reporter},
    record::Record,
    rules::{Cell, Position},
};

/// A [`Question`], with its position as a game file.
#[derive(Serialize, Deserialize)]
enum Posted {
    Move(String, u8, Duration),
    Hint(String),
    Values(String),
    ForcedWin(String),
    Review(String),
    Judge((Kind, usize, String), Vec<Cell>, Cell),
    PuzzleHint((Kind, usize, String), Vec<Cell>),
}

impl Posted {
    fn new(question: Question) -> Self {
        let game = |position: Position| Record::new(position).to_string();
        let task = |Problem {
                        kind,
                        moves,
                        position,
                    }| (kind, moves, game(position));
        match question {
            Question::Move(position, level, time) => {
                Self::Move(game(position), level.number(), time)
            }
            Question::Hint(position) => Self::Hint(game(position)),
            Question::Values(position) => Self::Values(game(position)),
            Question::ForcedWin(position) => Self::ForcedWin(game(position)),
            Question::Review(position) => Self::Review(game(position)),
            Question::Judge(puzzle, played, cell) => Self::Judge(task(puzzle), played, cell),
            Question::PuzzleHint(puzzle, played) => Self::PuzzleHint(task(puzzle), played),
        }
    }

    fn open(self) -> Option<Question> {
        let position = |game: String| Some(game.parse::<Record>().ok()?.position().clone());
        let problem = |(kind, moves, game)| {
            Some(Problem {
                kind,
                moves,
                position: position(game)?,
            })
        };
        Some(match self {
            Self::Move(game, level, time) => {
                Question::Move(position(game)?, Level::new(level)?, time)
            }
            Self::Hint(game) => Question::Hint(position(game)?),
            Self::Values(game) => Question::Values(position(game)?),
            Self::ForcedWin(game) => Question::ForcedWin(position(game)?),
            Self::Review(game) => Question::Review(position(game)?),
            Self::Judge(task, played, cell) => Question::Judge(problem(task)?, played, cell),
            Self::PuzzleHint(task, played) => Question::PuzzleHint(problem(task)?, played),
        })
    }
}

/// What a worker does with each message.
#[wasm_bindgen]
pub fn answer(posted: &str) -> Result<(), JsError> {
    let question = serde_json::from_str::<Posted>(posted)?
        .open()
        .ok_or_else(|| JsError::new("not a question"))?;
    let deadline = bridge::seconds() + question.time_allowed().as_secs_f64();
    let say = |answer: Answer| bridge::reply(&serde_json::to_string(&answer).unwrap_or_default());
    question.answer(Limits::new().until(&|| bridge::seconds() >= deadline), &say);
    Ok(())
}

#[derive(Default)]
pub(super) struct Workers {
    busy: Vec<(Inbox, Reporter<Answer>)>,
    /// It has read the strategies already.
    spare: Option<Inbox>,
}

impl Workers {
    /// If no worker starts, the reporter is dropped, and the job is seen to have failed.
    pub fn ask(&mut self, question: Question, reporter: Reporter<Answer>, wake: &Function) {
        if let Some(worker) = self
            .spare
            .take()
            .or_else(|| bridge::start_worker(wake).ok())
        {
            worker.send(&serde_json::to_string(&Posted::new(question)).unwrap_or_default());
            self.busy.push((worker, reporter));
        }
    }

    /// Passes on what has been found, and ends the searches that nobody awaits.
    pub fn tend(&mut self) {
        for (worker, reporter) in std::mem::take(&mut self.busy) {
            match relay(&worker, &reporter) {
                Some(true) => self.spare.replace(worker).iter().for_each(Inbox::end),
                Some(false) if !reporter.is_stopped() => self.busy.push((worker, reporter)),
                _ => worker.end(),
            }
        }
    }
}

/// Whether the last answer has come, or `None` if the worker has failed.
fn relay(worker: &Inbox, reporter: &Reporter<Answer>) -> Option<bool> {
    while let Some((text, _)) = worker.take() {
        let answer: Answer = serde_json::from_str(&text?).ok()?;
        let is_last = answer.is_last();
        reporter.send(answer);
        if is_last {
            return Some(true);
        }
    }
    Some(false)
}
