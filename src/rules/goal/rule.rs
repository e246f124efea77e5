//! The questions that every goal answers.

use std::cmp::Ordering;

use crate::rules::{Outcome, Player, Technique};

/// No field has a default, so a new goal does not compile until it has answered them all.
pub(in crate::rules) struct GoalRule {
    /// Its name in files, in the protocol and on the command line.
    pub name: &'static str,
    /// Names that are read too, but never written.
    pub other_spellings: &'static [&'static str],
    /// The first game file format that could name it. A new goal needs a new format, so that an
    /// older program refuses the file as too new.
    pub file_format: u32,
    /// The protocol feature that a client must announce. `None` only for what every client knows.
    pub feature: Option<&'static str>,
    /// The search techniques that are sound under it.
    pub techniques: &'static [Technique],
    pub line_effect: LineEffect,
    /// The result, given how many lines X and O have completed and whether the board is full.
    pub outcome: fn([usize; 2], bool) -> Option<Outcome>,
}

/// What completing a line does. The engine's searches and the aids on the board go by this, so a
/// goal that fits none of these exactly needs a new one. The compiler then lists what must learn
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineEffect {
    /// Whoever completes the first line wins.
    Wins,
    /// Whoever completes the first line loses.
    Loses,
    /// Each line scores 1, and the higher score wins when the board is full.
    Scores,
}

/// The side that has completed more lines.
pub(super) fn leader([x, o]: [usize; 2]) -> Option<Player> {
    match x.cmp(&o) {
        Ordering::Greater => Some(Player::X),
        Ordering::Less => Some(Player::O),
        Ordering::Equal => None,
    }
}
