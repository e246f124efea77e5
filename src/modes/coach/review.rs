//! The review of a finished game, and the slips that it finds.

use std::mem;

use crate::{
    engine::coach::{MoveReview, Review},
    game::{Game, Table},
    modes::{
        services::{Notices, Training, poll_engine},
        wording::{move_number, names_at},
    },
    platform::{Answer, Job, Platform, Question},
    record::{Record, cell_name},
    rules::{Cell, Line, Player},
    store::journal::JournalEvent,
    ui::explanation::Explanation,
    view::Marks,
};

pub struct Reviewing {
    moves: Vec<Cell>,
    job: Option<Job<Answer>>,
    /// From 0 to 1, until the review is in.
    pub progress: f32,
    pub review: Option<Review>,
    pub slips: Vec<Slip>,
    are_wins_noted: bool,
}

impl Reviewing {
    pub(super) fn begin(game: &Game, platform: &dyn Platform) -> Self {
        Self {
            moves: game.moves().to_vec(),
            job: Some(platform.ask(Question::Review(game.last_position()))),
            progress: 0.0,
            review: None,
            slips: Vec::new(),
            are_wins_noted: false,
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
                    self.slips = Slip::all(&review, table);
                    self.review = Some(review);
                }
                _ => return false,
            }
        }
        true
    }

    /// Once the review is in, the wins that were missed by a side that `is_own` become puzzles.
    pub fn keep_missed_wins(
        &mut self,
        game: &Game,
        is_own: impl Fn(Player) -> bool,
        training: &mut Training,
    ) {
        let Some(review) = &self.review else { return };
        if mem::replace(&mut self.are_wins_noted, true) {
            return;
        }
        for (ply, played) in review.moves.iter().enumerate().skip(game.first_step()) {
            if let Some(moves) = played.puzzle
                && is_own(game.position().mover_at(ply))
            {
                let position = Record::new(game.position_after(ply)).to_string();
                training.note(JournalEvent::MissedWin { position, moves });
            }
        }
    }
}

/// A missed win, or the losing move.
pub struct Slip {
    pub ply: usize,
    pub played: MoveReview,
    pub sentence: String,
    lines: Vec<(Player, Line)>,
}

impl Slip {
    fn all(review: &Review, table: &Table) -> Vec<Self> {
        let game = &table.game;
        let mut slips = Vec::new();
        for (ply, &played) in review.moves.iter().enumerate().skip(game.first_step()) {
            if played.is_losing_move || played.missed_win.is_some() {
                slips.push(Self::new(ply, played, table));
            }
        }
        slips
    }

    fn new(ply: usize, played: MoveReview, table: &Table) -> Self {
        let game = &table.game;
        let names = names_at(table, ply);
        let name = |cell: Cell| cell_name(game.setup().board().shape(), cell);
        let before = game.position_after(ply);
        let after = game.position_after(ply + 1);
        let mover = names.of(before.turn());
        let best = name(played.best);

        let (fault, position, cell) = match (played.missed_win, played.reply) {
            (Some(moves), _) => {
                let fault = if played.is_losing_move {
                    format!("lost the game, and missed a win in {moves}: {best}")
                } else {
                    format!("missed a win in {moves}: {best}")
                };
                (fault, &before, played.best)
            }
            (None, Some(reply)) => {
                let answer = format!("now {}'s {}", names.of(after.turn()), name(reply));
                let fault = match played.loses_in {
                    Some(moves @ 2..) => {
                        format!("was the losing move, allowing a win in {moves}: {answer}")
                    }
                    _ => format!("was the losing move: {answer}"),
                };
                (fault, &after, reply)
            }
            (None, None) => {
                let fault = "was the losing move: it".to_owned();
                (fault, &before, played.played)
            }
        };
        let explanation = Explanation::of(position, cell);
        let mut sentence = format!(
            "{mover}'s move {}, {}, {fault} {}.",
            move_number(game, ply),
            name(played.played),
            explanation.words(position, &names),
        );
        if played.missed_win.is_none() && played.best != played.played {
            sentence += &format!(" Better was {best}.");
        }
        Self {
            ply,
            played,
            sentence,
            lines: explanation.lines,
        }
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        marks.fault = Some(self.played.played);
        if self.played.best != self.played.played {
            marks.beacons.push(self.played.best);
        }
        marks.reasons.clone_from(&self.lines);
    }
}
