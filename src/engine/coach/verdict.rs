//! What a review may say of one move, and the searches that must back it.

use super::{
    appraisal::Appraisal,
    missed_win::PuzzleLength,
    survey::{Look, Survey},
};
use crate::{
    engine::search::{analysis::Value, limits::Halt},
    rules::Cell,
};

/// How far a first look's guess must fall with a move, for the move to have a second.
const SUSPICIOUS_FALL: f32 = 0.3;
/// How much better another move's guess must then be, for the move to be called doubtful.
const CLEAR_PREFERENCE: f32 = 0.35;
/// How many moves in turn may be tried as the one that would have held.
const ALTERNATIVES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The move is proven to lose, and the better one is proven not to.
    Losing,
    /// The better move is proven to win. The move is proven not to, or passed over a win on the
    /// spot.
    MissedWin,
    /// The move allows a win in 1 or 2 that the better one does not. The game may have been lost
    /// already.
    GaveWin,
    /// The engine prefers the better move, and has found nothing against that.
    Doubtful,
}

/// A move that has a verdict.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Slip {
    /// How many moves came before it.
    pub ply: usize,
    pub verdict: Verdict,
    pub played: Appraisal,
    pub better: Appraisal,
    /// Whether its player was not proven lost before it, and was from then to the end.
    pub decided_the_game: bool,
    /// `Some` if the better move wins.
    pub puzzle: Option<PuzzleLength>,
}

/// Searches harder wherever a verdict on this move would rest on an unknown value. Later moves must
/// have had their turn, since their proofs may settle this one.
pub(super) fn look_closer(survey: &mut Survey, ply: usize, look: Look) -> Result<(), Halt> {
    let before = survey.look(ply, Look::First)?;
    match (before.value, survey.value(ply + 1)) {
        // The move loses. Did every other?
        (Value::Unknown, Value::Win) if survey.value(ply) != Value::Loss => {
            let mut before = survey.look(ply, look)?;
            for _ in 0..ALTERNATIVES {
                let Some(best) = before.best.filter(|_| before.value == Value::Unknown) else {
                    break;
                };
                if survey.look_after(ply, best, look)?.value == Value::Unknown {
                    break;
                }
                before = survey.look_again(ply, look)?;
            }
        }
        // There was a win or a draw. Is there still?
        (Value::Win | Value::Draw, Value::Unknown) if before.plies.is_some() => {
            survey.look(ply + 1, Look::Second)?;
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn judge(
    survey: &mut Survey,
    ply: usize,
    decided_the_game: bool,
) -> Result<Option<Slip>, Halt> {
    let Some((verdict, better)) = charge(survey, ply)? else {
        return Ok(None);
    };
    let slip = slip(survey, ply, verdict, better)?;
    let verdict = match (verdict, slip.played.value, slip.better.value) {
        // The appraisals have searched further, and may have overturned an opinion.
        (Verdict::Doubtful, Value::Win, _) | (Verdict::Doubtful, _, Value::Loss) => {
            return Ok(None);
        }
        (Verdict::Doubtful, Value::Draw, Value::Draw | Value::Unknown) => return Ok(None),
        (Verdict::Doubtful, Value::Unknown, Value::Win) if slip.better.length.is_none() => {
            return Ok(None);
        }
        // A win that is short enough to count is the lesson, unless the move also lost the game.
        (Verdict::Losing, _, Value::Win) if slip.better.length.is_some() && !decided_the_game => {
            Verdict::MissedWin
        }
        _ => verdict,
    };
    Ok(Some(Slip {
        verdict,
        decided_the_game,
        ..slip
    }))
}

/// A move in a lost position that is proven to lose sooner than another.
pub(super) fn judge_defence(survey: &mut Survey, ply: usize) -> Result<Option<Slip>, Halt> {
    let [before, after] = [ply, ply + 1].map(|ply| survey.analysis(ply));
    let (Some(best), Some(longest), Some(left)) = (before.best, before.plies, after.plies) else {
        return Ok(None);
    };
    if before.value != Value::Loss || !before.plies_are_exact || left + 1 >= longest {
        return Ok(None);
    }
    slip(survey, ply, Verdict::Doubtful, best).map(Some)
}

fn slip(survey: &mut Survey, ply: usize, verdict: Verdict, better: Cell) -> Result<Slip, Halt> {
    Ok(Slip {
        ply,
        verdict,
        played: survey.appraise(ply, survey.played(ply), Look::Second)?,
        better: survey.appraise(ply, better, Look::Second)?,
        decided_the_game: false,
        puzzle: None,
    })
}

/// The strongest verdict that is known to hold, and the better move.
fn charge(survey: &mut Survey, ply: usize) -> Result<Option<(Verdict, Cell)>, Halt> {
    let played = survey.played(ply);
    let before = survey.analysis(ply);
    let result = survey.value(ply + 1).reversed();
    let is_over = survey.position(ply + 1).outcome().is_some();
    let has_win_on_the_spot = before.value == Value::Win && before.plies == Some(1);

    let verdict = match (before.value, result) {
        _ if has_win_on_the_spot && !is_over => Verdict::MissedWin,
        (Value::Win | Value::Draw, Value::Loss) => Verdict::Losing,
        (Value::Win, Value::Draw) => Verdict::MissedWin,
        (_, Value::Loss) => {
            if let Some(better) = longer_defence(survey, ply)? {
                return Ok(Some((Verdict::GaveWin, better)));
            }
            if survey.value(ply) == Value::Loss {
                return Ok(None);
            }
            Verdict::Doubtful
        }
        (Value::Win, Value::Unknown) if before.plies.is_some() => Verdict::Doubtful,
        (Value::Unknown, Value::Unknown) if is_clearly_worse(survey, ply)? => Verdict::Doubtful,
        _ => return Ok(None),
    };
    let better = survey.best(ply)?.filter(|&best| best != played);
    Ok(better.map(|better| (verdict, better)))
}

/// If the move played allows a win in 1 or 2, a move that does not allow one as short.
fn longer_defence(survey: &mut Survey, ply: usize) -> Result<Option<Cell>, Halt> {
    if !survey.has_solver() || survey.analysis(ply + 1).plies.is_none_or(|plies| plies > 4) {
        return Ok(None);
    }
    let Some(moves) = survey.quick_win_after(ply, survey.played(ply), 2)? else {
        return Ok(None);
    };
    match survey.best(ply)? {
        Some(best) if survey.quick_win_after(ply, best, moves)?.is_none() => Ok(Some(best)),
        _ => survey.defence(ply, moves),
    }
}

/// By equal searches of the move played and of the engine's own.
fn is_clearly_worse(survey: &mut Survey, ply: usize) -> Result<bool, Halt> {
    let played = survey.played(ply);
    let before = survey.analysis(ply);
    let fall = before.score + survey.analysis(ply + 1).score;
    let Some(best) = before
        .best
        .filter(|&best| best != played && fall > SUSPICIOUS_FALL)
    else {
        return Ok(false);
    };
    let after_played = survey.look_after(ply, played, Look::Second)?;
    let after_best = survey.look_after(ply, best, Look::Second)?;
    Ok(after_played.score - after_best.score > CLEAR_PREFERENCE)
}
