//! The engine, in workers. A search cannot be interrupted there, so one that is no longer wanted is
//! terminated.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::bridge::{self, Inbox};
use crate::{
    engine::Limits,
    platform::{Answer, Question, Reporter},
};

/// What a worker does with each message.
#[wasm_bindgen]
pub fn answer(posted: &str) -> Result<(), JsError> {
    let question = Question::from_json(posted).map_err(|error| JsError::new(&error.to_string()))?;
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
        let spare = self.spare.take();
        let Some(worker) = spare.or_else(|| bridge::start_worker(wake).ok()) else {
            return;
        };
        worker.send(&question.to_json());
        self.busy.push((worker, reporter));
    }

    /// Passes on what has been found, and ends the searches that nobody awaits.
    pub fn tend(&mut self) {
        for (worker, reporter) in std::mem::take(&mut self.busy) {
            match pass_on_answers(&worker, &reporter) {
                Progress::Finished => {
                    if let Some(surplus) = self.spare.replace(worker) {
                        surplus.end();
                    }
                }
                Progress::Searching if !reporter.is_stopped() => self.busy.push((worker, reporter)),
                Progress::Searching | Progress::Failed => worker.end(),
            }
        }
    }
}

enum Progress {
    Searching,
    Finished,
    Failed,
}

fn pass_on_answers(worker: &Inbox, reporter: &Reporter<Answer>) -> Progress {
    while let Some((text, _)) = worker.take() {
        let Some(text) = text else {
            return Progress::Failed;
        };
        let Ok(answer) = serde_json::from_str::<Answer>(&text) else {
            return Progress::Failed;
        };
        let is_last = answer.is_last();
        reporter.send(answer);
        if is_last {
            return Progress::Finished;
        }
    }
    Progress::Searching
}
