//! A second try at a position that a review has spoken of. It leaves the game as it was.

use crate::{
    engine::coach::Appraisal,
    game::Names,
    modes::services::{Notices, Services, poll_engine},
    platform::{Answer, Job, Question},
    review::{Finding, Grade, Trial},
    rules::{Cell, Player, Position},
    ui::explanation::Explanation,
    view::{Arrows, Marks},
};

pub struct Retry {
    finding: Finding,
    /// With the move that is tried, once it is made.
    pub position: Position,
    pub trial: Option<Trial>,
    start: Position,
    names: Names,
    job: Option<Job<Answer>>,
}

impl Retry {
    pub(super) fn new(finding: Finding, start: Position, names: Names) -> Self {
        Self {
            finding,
            position: start.clone(),
            trial: None,
            start,
            names,
            job: None,
        }
    }

    pub fn mover(&self) -> &str {
        self.names.of(self.start.turn())
    }

    pub fn has_moved(&self) -> bool {
        self.position != self.start
    }

    pub(super) fn headline(&self) -> (Option<Player>, String) {
        (self.position.to_move(), "A second try".to_owned())
    }

    pub(super) fn play(&mut self, cell: Cell, services: &mut Services) {
        if self.has_moved() || self.position.play(cell).is_err() {
            return;
        }
        match self.finding.appraisal_of(cell) {
            Some(known) => self.judge(known.clone(), &mut services.notices),
            None => {
                self.job = Some(
                    services
                        .platform
                        .ask(Question::Appraise(self.start.clone(), cell)),
                )
            }
        }
    }

    fn judge(&mut self, tried: Appraisal, notices: &mut Notices) {
        let trial = Trial::new(&self.finding, tried, &self.start, &self.names);
        notices.announce(&trial.sentence);
        self.trial = Some(trial);
    }

    pub(super) fn take_back(&mut self) {
        self.position.clone_from(&self.start);
        self.trial = None;
        self.job = None;
    }

    pub(super) fn update(&mut self, notices: &mut Notices) {
        match poll_engine(&mut self.job, notices) {
            Some(Answer::Appraisal(tried)) => self.judge(tried, notices),
            Some(_) => self.take_back(),
            None => {}
        }
    }

    /// A move that fails shows the start of its punishment.
    pub(super) fn mark(&self, marks: &mut Marks) {
        let Some(Trial { tried, grade, .. }) = &self.trial else {
            return;
        };
        if *grade == Grade::Wrong {
            marks.fault = Some(tried.cell);
            if let Some(&reply) = tried.sequel.first() {
                marks.reasons = Explanation::of(&self.position, reply).lines;
            }
        } else if self.position.outcome().is_none() {
            marks.reasons = Explanation::of(&self.start, tried.cell).lines;
        }
        marks.arrows = Arrows::after(&self.position, &tried.sequel);
    }
}
