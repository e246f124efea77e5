//! The verdict on a second try at a position that a review has spoken of.

use super::{finding::Finding, phrases::Phrases};
use crate::{
    engine::{
        Value,
        coach::{Appraisal, Verdict},
    },
    game::Names,
    rules::Position,
};

/// A guess this near the engine's own move's counts as being as good.
const AS_GOOD: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Right,
    /// Nothing that was found tells which.
    Unclear,
    Wrong,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub tried: Appraisal,
    pub grade: Grade,
    pub sentence: String,
}

impl Trial {
    /// `position` is the finding's.
    pub fn new(finding: &Finding, tried: Appraisal, position: &Position, names: &Names) -> Self {
        let phrases = Phrases { position, names };
        let name = phrases.name(tried.cell);
        let result = phrases.result(&tried);
        let (grade, sentence) = match (tried.value, finding.best.value) {
            _ if finding
                .slip
                .as_ref()
                .is_some_and(|(_, played)| played.cell == tried.cell) =>
            {
                (
                    Grade::Wrong,
                    format!("{name} is the move from the game. Look for another."),
                )
            }
            (Value::Unknown, _) if tried.cell == finding.best.cell => (
                Grade::Right,
                format!("{name} is the engine's own choice, and {result}."),
            ),
            (Value::Win, _) if passes_over_win(finding, &tried) => (
                Grade::Unclear,
                format!("{name} {result}, but another move wins on the spot."),
            ),
            (Value::Win, _) | (Value::Draw, Value::Draw | Value::Unknown) => {
                (Grade::Right, format!("{name} {result}."))
            }
            (Value::Draw, _) => (
                Grade::Wrong,
                format!("{name} only draws, and there is a win."),
            ),
            (Value::Loss, _) if holds_out(finding, &tried) => (
                Grade::Right,
                format!("{name} fights on, though it still loses against best play."),
            ),
            (Value::Loss, _) => (Grade::Wrong, format!("{name} {result}.")),
            (Value::Unknown, Value::Win) => (
                Grade::Unclear,
                format!("The engine finds no win after {name}, but another move has one."),
            ),
            (Value::Unknown, _)
                if holds_out(finding, &tried) || tried.score + AS_GOOD >= finding.best.score =>
            {
                (
                    Grade::Right,
                    format!("{name} {result}, and in its opinion is a good move."),
                )
            }
            (Value::Unknown, _) => (
                Grade::Unclear,
                format!("{name} {result}, but it prefers another move."),
            ),
        };
        Self {
            tried,
            grade,
            sentence,
        }
    }
}

fn passes_over_win(finding: &Finding, tried: &Appraisal) -> bool {
    let is_on_the_spot = |appraisal: &Appraisal| {
        appraisal.value == Value::Win
            && appraisal.sequel.is_empty()
            && appraisal.length.is_some_and(|length| length.moves == 1)
    };
    is_on_the_spot(&finding.best) && !is_on_the_spot(tried)
}

/// Where the best move is not known to save the game, it is enough to stop the win that was given,
/// or to last as long as that move.
fn holds_out(finding: &Finding, tried: &Appraisal) -> bool {
    let moves_to_loss = |appraisal: &Appraisal| match (appraisal.value, appraisal.length) {
        (Value::Loss, Some(length)) => length.moves,
        _ => usize::MAX,
    };
    match (&finding.slip, finding.best.value) {
        (Some((Verdict::GaveWin, played)), Value::Loss) => {
            moves_to_loss(tried) > moves_to_loss(played)
        }
        (_, Value::Loss) => moves_to_loss(tried) >= moves_to_loss(&finding.best),
        _ => false,
    }
}
