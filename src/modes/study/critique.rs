//! The engine's review of a study's main line.

use crate::{
    game::{Study, Table},
    modes::{
        services::{Notices, Services, poll_engine},
        study_request::BetterMove,
    },
    platform::{Answer, Job, Question},
    review::{Finding, findings, without_findings},
    rules::Cell,
};

pub struct Critique {
    /// The main line as it was when the review began. A finding stays true however that changes.
    table: Table,
    job: Option<Job<Answer>>,
    /// From 0 to 1, until the review is in.
    pub progress: Option<f32>,
    pub findings: Vec<(Finding, BetterMove)>,
    /// Who stood better, after each number of moves.
    pub standings: Vec<f32>,
    /// What to say if there are none.
    pub summary: &'static str,
}

impl Critique {
    pub(super) fn begin(study: &Study, services: &Services) -> Self {
        let table = Table::open(&study.record());
        let question = Question::Review(table.game.last_position(), 0);
        Self {
            table,
            job: Some(services.platform.ask(question)),
            progress: Some(0.0),
            findings: Vec::new(),
            standings: Vec::new(),
            summary: "",
        }
    }

    pub(super) fn moves(&self) -> &[Cell] {
        self.table.game.moves()
    }

    /// Returns whether it should be kept.
    pub(super) fn update(&mut self, notices: &mut Notices) -> bool {
        while let Some(answer) = poll_engine(&mut self.job, notices) {
            match answer {
                Answer::Progress(share) => self.progress = Some(share),
                Answer::Review(review) => {
                    self.progress = None;
                    self.standings.clone_from(&review.standings);
                    self.summary = without_findings(&review);
                    for finding in findings(&review, &self.table) {
                        let better = BetterMove::new(&finding, self.table.game.moves());
                        self.findings.push((finding, better));
                    }
                }
                _ => return false,
            }
        }
        true
    }
}
