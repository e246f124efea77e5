//! The first line loses. A full board without one is a draw.

use super::rule::{GoalRule, LineEffect, leader};
use crate::rules::{Outcome, Technique};

pub(super) const RULE: GoalRule = GoalRule {
    name: "misere",
    other_spellings: &["misère"],
    file_format: 1,
    feature: None,
    techniques: &[
        Technique::Solver,
        Technique::Mirror,
        Technique::AllSymmetries,
    ],
    line_effect: LineEffect::Loses,
    outcome,
};

fn outcome(scores: [usize; 2], is_full: bool) -> Option<Outcome> {
    match leader(scores) {
        Some(leader) => Some(Outcome::Win(leader.opponent())),
        None if is_full => Some(Outcome::Draw),
        None => None,
    }
}
