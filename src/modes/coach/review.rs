//! The review of a finished game.

use super::{retry::Retry, variation::Variation};
use crate::{
    engine::coach::Review,
    game::{Game, Names, Table},
    modes::services::{Notices, Training, poll_engine},
    platform::{Answer, Job, Platform, Question},
    record::Record,
    review::{Finding, findings, given_moves},
    rules::{Cell, Player, Position},
    store::journal::JournalEvent,
    ui::explanation::Explanation,
    view::{Arrows, Marks},
};

pub struct Reviewing {
    moves: Vec<Cell>,
    job: Option<Job<Answer>>,
    /// From 0 to 1, until the review is in.
    pub progress: f32,
    pub review: Option<Review>,
    pub findings: Vec<Finding>,
    /// The finding that was last asked for. Two may be about one position.
    chosen: Option<usize>,
    /// The sides whose missed wins have gone in the journal, once they have.
    puzzles_for: Option<Vec<Player>>,
}

impl Reviewing {
    pub(super) fn begin(game: &Game, platform: &dyn Platform) -> Self {
        let question = Question::Review(game.last_position(), given_moves(game));
        Self {
            moves: game.moves().to_vec(),
            job: Some(platform.ask(question)),
            progress: 0.0,
            review: None,
            findings: Vec::new(),
            chosen: None,
            puzzles_for: None,
        }
    }

    /// Returns whether it should be kept: it is still of this game, and has not failed.
    pub(super) fn update(&mut self, table: &Table, notices: &mut Notices) -> bool {
        let game = &table.game;
        if self.moves != game.moves() || game.result().is_none() {
            return false;
        }
        while let Some(answer) = poll_engine(&mut self.job, notices) {
            match answer {
                Answer::Progress(share) => self.progress = share,
                Answer::Review(review) => {
                    self.findings = findings(&review, table);
                    self.review = Some(*review);
                }
                _ => return false,
            }
        }
        true
    }

    /// The place of the finding that is about the board after so many moves.
    pub fn shown_at(&self, moves: usize) -> Option<usize> {
        let is_here = |&index: &usize| self.findings[index].step() == moves;
        let mut indices = self.chosen.into_iter().chain(0..self.findings.len());
        indices.find(is_here)
    }

    /// The place of the finding that was last asked for. Until one is, the one that mattered most:
    /// the move that decided the game, or else the last that is proven.
    pub fn foremost(&self) -> usize {
        let weight = |&index: &usize| {
            let finding = &self.findings[index];
            (finding.is_proven(), finding.decided_the_game)
        };
        let weightiest = (0..self.findings.len()).max_by_key(weight);
        self.chosen.or(weightiest).unwrap_or_default()
    }

    /// Once the review is in, the wins that were missed by a side that `is_own` become puzzles.
    pub fn keep_missed_wins(
        &mut self,
        table: &Table,
        is_own: impl Fn(Player) -> bool,
        training: &mut Training,
    ) {
        if self.review.is_none() || self.puzzles_for.is_some() {
            return;
        }
        for finding in &self.findings {
            let position = table.game.position_after(finding.ply);
            if let Some(Ok(moves)) = finding.puzzle
                && is_own(position.turn())
            {
                training.note(JournalEvent::MissedWin {
                    game: Some(table.key().to_string()),
                    position: Record::new(position).to_string(),
                    moves,
                });
            }
        }
        // Some may have been solved in an earlier run.
        training.refresh();
        self.puzzles_for = Some(Player::BOTH.into_iter().filter(|&it| is_own(it)).collect());
    }

    pub fn keeps_puzzles_of(&self, side: Player) -> bool {
        self.puzzles_for.iter().flatten().any(|&own| own == side)
    }

    pub(super) fn choose(&mut self, index: usize) {
        self.chosen = Some(index).filter(|&index| index < self.findings.len());
    }

    pub(super) fn retry(&mut self, index: usize, table: &Table) -> Option<Retry> {
        let finding = self.findings.get(index)?.clone();
        self.choose(index);
        let start = table.game.position_after(finding.ply);
        let names = Names::at(table, finding.ply);
        Some(Retry::new(finding, start, names))
    }

    /// What follows from the engine's move in a finding, or else from the move that was played.
    pub(super) fn line(&self, index: usize, is_best: bool, table: &Table) -> Option<Variation> {
        let finding = self.findings.get(index)?;
        let (title, appraisal) = match &finding.slip {
            Some((_, played)) if !is_best => ("The punishment", played),
            Some(_) => ("The better move", &finding.best),
            None => ("The engine's line", &finding.best),
        };
        let start = table.game.position_after(finding.ply);
        let names = Names::at(table, finding.ply);
        Some(Variation::new(title, &start, appraisal.line(), 1, &names))
    }

    /// `position` is the game's, as it stands on the board.
    pub(super) fn mark(&self, position: &Position, marks: &mut Marks) {
        let Some(index) = self.shown_at(position.moves().len()) else {
            return;
        };
        let finding = &self.findings[index];
        marks.fault = finding.slip.as_ref().map(|(_, played)| played.cell);
        marks.beacons.push(finding.best.cell);
        let subject = finding.subject();
        marks.arrows = if finding.step() > finding.ply {
            Arrows::after(position, &subject.sequel)
        } else {
            Arrows::new(position, &subject.line())
        };
        if let Some(&(first, _)) = marks.arrows.moves.first() {
            marks.reasons = Explanation::of(position, first).lines;
        }
    }
}
