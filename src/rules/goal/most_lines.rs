//! The board is filled, and whoever has more lines wins.

use super::rule::{GoalRule, LineEffect, leader};
use crate::rules::{Outcome, Technique};

pub(super) const RULE: GoalRule = GoalRule {
    name: "most-lines",
    other_spellings: &[],
    file_format: 1,
    feature: None,
    techniques: &[Technique::AllSymmetries],
    line_effect: LineEffect::Scores,
    outcome,
};

fn outcome(scores: [usize; 2], is_full: bool) -> Option<Outcome> {
    if !is_full {
        return None;
    }
    match leader(scores) {
        Some(leader) => Some(Outcome::Win(leader)),
        None => Some(Outcome::Draw),
    }
}
