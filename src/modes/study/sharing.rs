//! A position that is about to be handed to a friend, and the puzzle that they will be set.

use crate::{
    engine::puzzles::Problem,
    modes::services::{Services, poll_engine},
    platform::{Answer, Job, Question},
    protocol::position_word,
    rules::Position,
};

pub struct Sharing {
    pub(super) position: Position,
    job: Option<Job<Answer>>,
    pub task: Option<String>,
}

impl Sharing {
    pub(super) fn begin(position: &Position, services: &Services) -> Self {
        // The friend gets the pieces and not the moves, so their engine is asked just this.
        let bare = Position::from_diagram(position.board(), &position.diagram());
        let question = bare.ok().map(Question::Task);
        Self {
            position: position.clone(),
            job: question.map(|question| services.platform.ask(question)),
            task: None,
        }
    }

    pub fn is_looking(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn update(&mut self, services: &mut Services) {
        if let Some(Answer::Task(kind, moves)) = poll_engine(&mut self.job, &mut services.notices) {
            let position = self.position.clone();
            let problem = Problem {
                kind,
                moves,
                position,
            };
            self.task = Some(problem.task());
        }
    }

    /// With a link, if a page's address is known.
    pub fn text(&self, services: &Services) -> String {
        let task = self.task.as_deref().unwrap_or("A position to study.");
        let word = position_word(&self.position);
        match services.page_address() {
            Some(page) => format!("{task} {page}#{word}"),
            None => format!("{task} Paste this into Hypertac: {word}"),
        }
    }
}
