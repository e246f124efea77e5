//! A position from a friend, on its way to being a puzzle or a study.

use crate::{
    engine::puzzles::Problem,
    modes::{
        Action, Services, Start,
        programme::{Exercise, Programme},
        services::{Topic, poll_engine},
        study_request::Visit,
    },
    platform::{Answer, Job, Question},
    protocol::BadPosition,
    rules::Position,
};

pub(super) struct SharedPosition {
    position: Position,
    job: Option<Job<Answer>>,
}

impl SharedPosition {
    pub(super) fn receive(
        found: Result<Position, BadPosition>,
        services: &mut Services,
    ) -> Option<Self> {
        let notices = &mut services.notices;
        notices.withdraw(Topic::Opening);
        let found = found.map_err(|why| notices.notify_about(Topic::Opening, why.to_string()));
        let position = found.ok()?;
        notices.say("Opening the position…");
        let job = Some(services.platform.ask(Question::Task(position.clone())));
        Some(Self { position, job })
    }

    /// Opens it, once the engine has found its task or that it has none.
    pub(super) fn update(slot: &mut Option<Self>, services: &mut Services) -> Option<Action> {
        let answer = poll_engine(&mut slot.as_mut()?.job, &mut services.notices)?;
        let position = slot.take()?.position;
        services.notices.clear_flash();
        let Answer::Task(kind, moves) = answer else {
            return Some(Visit::to_position(&position).into());
        };
        let problem = Problem {
            kind,
            moves,
            position,
        };
        Some(Action::from(Start::Puzzle {
            programme: Programme::Shared,
            exercise: Exercise::shared(problem),
            credit: None,
        }))
    }
}
