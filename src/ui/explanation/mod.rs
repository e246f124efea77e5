//! What a move does, in words and in lines on the board. It needs no search.
//!
//! `finding` works out what the move does, and `words` says it.

mod finding;
mod words;

use finding::{Effect, Finding, Move};

use crate::{
    game::Names,
    record::cell_name,
    rules::{Cell, Line, LineEffect, Player, Position},
};

const MOST_LINES: usize = 4;

pub struct Explanation {
    effect: Effect,
    /// What to look for, without saying where.
    pub idea: &'static str,
    pub lines: Vec<(Player, Line)>,
}

impl Explanation {
    /// The move must be legal.
    pub fn of(position: &Position, cell: Cell) -> Self {
        Self::in_line(position, cell, None)
    }

    /// Of the wins that the move leaves, it names the `reply` if that is one.
    pub fn in_line(position: &Position, cell: Cell, reply: Option<Cell>) -> Self {
        let played = Move::new(position, cell);
        let finding = match position.board().rules().goal().line_effect() {
            LineEffect::Wins => played
                .win()
                .or_else(|| played.gift(reply))
                .or_else(|| played.attack())
                .or_else(|| played.parry()),
            LineEffect::Scores => played.score(),
            LineEffect::Loses => Some(played.losing_line()),
        };
        Self::from_finding(position, finding.unwrap_or_else(|| played.groundwork()))
    }

    /// For a move that a search has shown to stop a win. If the placement restricts the moves, it
    /// must be the only one that does.
    pub fn of_defence(position: &Position, cell: Cell) -> Self {
        let played = Move::new(position, cell);
        let finding = played
            .parry()
            .or_else(|| played.attack())
            .or_else(|| played.escape())
            .or_else(|| played.spoiler());
        Self::from_finding(position, finding.unwrap_or_else(|| played.groundwork()))
    }

    /// The end of a sentence about the move: "141 *threatens 142, so Bo must block*".
    pub fn words(&self, position: &Position, names: &Names) -> String {
        let them = names.of(position.turn().opponent());
        words::describe(position, self.effect, them)
    }

    /// "X's 141 threatens 142, so O must block."
    pub fn sentence(&self, position: &Position, cell: Cell) -> String {
        self.named_sentence(position, cell, &Names::sides())
    }

    /// "Ann's 141 threatens 142, so Bo must block."
    pub fn named_sentence(&self, position: &Position, cell: Cell, names: &Names) -> String {
        let mover = names.of(position.turn());
        let name = cell_name(position.board().shape(), cell);
        format!("{mover}'s {name} {}.", self.words(position, names))
    }

    fn from_finding(position: &Position, finding: Finding) -> Self {
        let mut lines = Vec::new();
        for line in finding.lines {
            if lines.len() < MOST_LINES && !lines.contains(&line) {
                lines.push(line);
            }
        }
        Self {
            effect: finding.effect,
            idea: words::idea(position, finding.effect),
            lines,
        }
    }
}
