//! A look back over a game.

use super::{
    appraisal::Appraisal,
    missed_win::{NoPuzzle, PuzzleLength, puzzle_in},
    survey::{Look, Survey},
    verdict::{Slip, judge, judge_defence, look_closer},
};
use crate::{
    engine::search::{
        analysis::Value,
        limits::{Halt, Limits},
    },
    rules::{Cell, Player, Position},
};

/// Each move has a first look, a closer one, and a verdict.
const PASSES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// Who stood better after each number of moves, from none to all: 1 is a proven win for X, and
    /// -1 for O.
    pub standings: Vec<f32>,
    /// In the order of play.
    pub slips: Vec<Slip>,
    /// The number of moves from which one side has a proven win to the end.
    pub decided_at: Option<usize>,
    /// How that side finished, if the other made no slip and the game ended on the board.
    pub finish: Option<Choice>,
    /// In the last position, unless the game is over on the board.
    pub next: Option<Choice>,
}

/// The engine's move in one position of the game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    /// How many moves come before it.
    pub ply: usize,
    pub best: Appraisal,
    /// `Some` if it is a win that was never played.
    pub puzzle: Option<PuzzleLength>,
}

/// Judges all but the first `given` moves, which nobody chose. `None` if it is stopped.
///
/// A node limit applies to the first look at each position. `on_progress` is given the share done.
pub fn review(
    game: &Position,
    given: usize,
    limits: Limits,
    mut on_progress: impl FnMut(f32),
) -> Option<Review> {
    let mut steps = 0;
    let total = PASSES * (game.moves().len() + 1);
    let on_step = &mut || {
        steps += 1;
        on_progress(steps as f32 / total as f32);
    };
    conduct(&mut Survey::new(game, limits), given, on_step).ok()
}

/// What a legal move leads to, by as hard a search as a review's. `None` if it is stopped.
pub fn appraise(position: &Position, cell: Cell, limits: Limits) -> Option<Appraisal> {
    let survey = &mut Survey::new(position, limits);
    survey.look(survey.plies(), Look::First).ok()?;
    survey
        .appraise(survey.plies(), cell, Look::TurningPoint)
        .ok()
}

fn conduct(survey: &mut Survey, given: usize, on_step: &mut dyn FnMut()) -> Result<Review, Halt> {
    let last = survey.plies();

    // 1. Look at each position. From the end, so that each search finds the later ones' proofs in
    //    the table.
    for ply in (0..=last).rev() {
        survey.look(ply, Look::First)?;
        on_step();
    }

    // 2. Look harder where a verdict is due, and hardest where the game was decided.
    survey.look(last, Look::TurningPoint)?;
    for ply in (given..last).rev() {
        let is_turning_point = decided_at(survey) == Some(ply + 1);
        let look = if is_turning_point {
            Look::TurningPoint
        } else {
            Look::Second
        };
        look_closer(survey, ply, look)?;
        on_step();
    }

    // 3. Give the verdicts.
    let mut slips = Vec::new();
    for ply in given..last {
        let decided_the_game =
            decided_at(survey) == Some(ply + 1) && survey.value(ply + 1) == Value::Win;
        slips.extend(judge(survey, ply, decided_the_game)?);
        on_step();
    }

    // 4. A loser who made no slip may still learn a longer defence, or how the win went.
    let decided_at = decided_at(survey);
    let mut finish = None;
    if let Some(start) = decided_at.map(|ply| ply.max(given)) {
        let loser = winner(survey, last).map(Player::opponent);
        if !slips
            .iter()
            .any(|slip| Some(survey.position(slip.ply).turn()) == loser)
        {
            match first_weak_defence(survey, start)? {
                Some(slip) => slips.push(slip),
                None if survey.position(last).outcome().is_none() => {}
                None => finish = forced_finish(survey, start)?,
            }
        }
    }
    slips.sort_by_key(|slip| slip.ply);

    // 5. Make puzzles of the wins that were not played.
    let mut next = choice(survey, last)?;
    add_puzzles(survey, &mut slips, next.as_mut());
    if survey.limits(Look::First).is_stopped() {
        return Err(Halt);
    }
    Ok(Review {
        standings: standings(survey),
        slips,
        decided_at,
        finish,
        next,
    })
}

/// Whoever has a proven win after this many moves.
fn winner(survey: &Survey, ply: usize) -> Option<Player> {
    let mover = survey.position(ply).turn();
    match survey.value(ply) {
        Value::Win => Some(mover),
        Value::Loss => Some(mover.opponent()),
        Value::Draw | Value::Unknown => None,
    }
}

fn decided_at(survey: &Survey) -> Option<usize> {
    let last = winner(survey, survey.plies())?;
    let plies = (0..=survey.plies()).rev();
    plies
        .take_while(|&ply| winner(survey, ply) == Some(last))
        .last()
}

fn first_weak_defence(survey: &mut Survey, start: usize) -> Result<Option<Slip>, Halt> {
    let mut slips = (start..survey.plies()).map(|ply| judge_defence(survey, ply));
    slips.find_map(Result::transpose).transpose()
}

/// The winner's move after the loser's last real choice, or else its first from `start`.
fn forced_finish(survey: &mut Survey, start: usize) -> Result<Option<Choice>, Halt> {
    let winners = (start..survey.plies()).filter(|&ply| survey.value(ply) == Value::Win);
    let winners: Vec<usize> = winners.collect();
    let follows_choice = |&&ply: &&usize| ply > start && survey.had_choice(ply - 1);
    match winners.iter().rfind(follows_choice).or(winners.first()) {
        Some(&ply) => choice(survey, ply),
        None => Ok(None),
    }
}

fn choice(survey: &mut Survey, ply: usize) -> Result<Option<Choice>, Halt> {
    let Some(best) = survey.best(ply)? else {
        return Ok(None);
    };
    Ok(Some(Choice {
        ply,
        best: survey.appraise(ply, best, Look::Second)?,
        puzzle: None,
    }))
}

fn add_puzzles(survey: &Survey, slips: &mut [Slip], next: Option<&mut Choice>) {
    let slips = slips
        .iter_mut()
        .map(|slip| (slip.ply, &slip.better, &mut slip.puzzle));
    let next = next.map(|next| (next.ply, &next.best, &mut next.puzzle));
    let mut made: Vec<(Player, Cell)> = Vec::new();
    for (ply, best, puzzle) in slips
        .chain(next)
        .filter(|(_, best, _)| best.value == Value::Win)
    {
        let position = survey.position(ply);
        let answer = (position.turn(), best.cell);
        let length = if made.contains(&answer) {
            Err(NoPuzzle::Repeated)
        } else {
            puzzle_in(position, best.length, survey.limits(Look::First))
        };
        made.extend(length.ok().map(|_| answer));
        *puzzle = Some(length);
    }
}

fn standings(survey: &Survey) -> Vec<f32> {
    let for_x = |ply: usize| {
        let score = match survey.value(ply) {
            Value::Win => 1.0,
            Value::Loss => -1.0,
            Value::Draw => 0.0,
            Value::Unknown => survey.analysis(ply).score,
        };
        match survey.position(ply).turn() {
            Player::X => score,
            Player::O => -score,
        }
    };
    let is_guess = |ply: usize| survey.value(ply) == Value::Unknown;
    let mut standings = vec![for_x(0)];
    for ply in 1..=survey.plies() {
        // A guess flatters whoever is to move, which would make the plot a zigzag.
        if is_guess(ply - 1) && is_guess(ply) {
            standings.push(for_x(ply - 1).midpoint(for_x(ply)));
        } else {
            standings.push(for_x(ply));
        }
    }
    standings
}
