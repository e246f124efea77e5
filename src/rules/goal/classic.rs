//! The first line wins. A full board without one is a draw.

use super::rule::{GoalRule, LineEffect, leader};
use crate::rules::{Outcome, Technique};

pub(super) const RULE: GoalRule = GoalRule {
    name: "classic",
    other_spellings: &[],
    file_format: 1,
    feature: None,
    techniques: &[Technique::Runs, Technique::Solver, Technique::AllSymmetries],
    line_effect: LineEffect::Wins,
    outcome,
};

fn outcome(scores: [usize; 2], is_full: bool) -> Option<Outcome> {
    match leader(scores) {
        Some(leader) => Some(Outcome::Win(leader)),
        None if is_full => Some(Outcome::Draw),
        None => None,
    }
}
