//! A look back over a game.

use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{engine::Engine, searcher::Purpose},
        puzzles::problem::{Kind, Problem},
        search::{
            analysis::{Analysis, Value},
            limits::{Limits, NodeBudget},
        },
    },
    rules::{Cell, Player, Position},
};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    /// Who stood better after each number of moves, from none to all: 1 is a proven win for X, and
    /// -1 for O.
    pub standings: Vec<f32>,
    /// One for each move.
    pub moves: Vec<MoveReview>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct MoveReview {
    pub played: Cell,
    /// What the engine would have played.
    pub best: Cell,
    /// `best` won by force within this many of the player's moves, and the move played let that go:
    /// it is no longer proven to win, or it passed over a win on the spot.
    pub missed_win: Option<usize>,
    /// From this move on, its player was proven lost to the end. At most one move in a game, and
    /// none if the loser never had a choice.
    pub is_losing_move: bool,
    /// The opponent's own moves to a win after this one, if that is known.
    pub loses_in: Option<usize>,
    /// The opponent's best answer, unless the move ended the game.
    pub reply: Option<Cell>,
    /// The length of the missed win, if it makes a proven puzzle.
    pub puzzle: Option<usize>,
}

/// `None` if it is stopped. A node limit applies to each position, and `on_progress` is given those
/// done and the total.
pub fn review(
    engine: &mut Engine,
    game: &Position,
    limits: Limits,
    mut on_progress: impl FnMut(usize, usize),
) -> Option<Review> {
    let searcher = engine.searcher(game.board());
    let total = game.moves().len() + 1;
    let share = budgets::REVIEW_WORK / (total * game.board().playable_count()) as u64;
    let limits = limits.nodes(limits.nodes.unwrap_or(share.min(budgets::REVIEW_POSITION)));

    // 1. Analyse each position. From the end, so that each search finds the later ones' proofs in
    //    the table.
    let mut position = game.clone();
    let mut analyses: Vec<Analysis> = Vec::with_capacity(total);
    let mut played = None;
    while analyses.len() < total {
        let mut analysis =
            searcher.assess(&position, Purpose::Survey, &mut NodeBudget::new(limits));
        if limits.is_stopped() {
            return None;
        }
        if analysis.value == Value::Unknown
            && let (Some(played), Some(next)) = (played, analyses.last())
            && let Some(proof) = proof_from_next(&position, played, next)
        {
            analysis = proof;
        }
        analyses.push(analysis);
        on_progress(analyses.len(), total);
        played = position.undo();
    }
    analyses.reverse();

    // 2. Judge each move by the analyses before and after it.
    let standings = standings(game, &analyses);
    let last_undecided = last_undecided(&standings);
    let mut moves = Vec::new();
    for (ply, &played) in game.moves().iter().enumerate() {
        let decided_the_game = last_undecided == Some(ply);
        moves.push(review_move(
            played,
            &analyses[ply],
            &analyses[ply + 1],
            decided_the_game,
        ));
    }

    // 3. Make puzzles of the missed wins.
    add_puzzles(game, &mut moves, limits.nodes(budgets::REVIEW_PUZZLE));
    Some(Review { standings, moves })
}

/// A position is won if the move played left the opponent lost. It is lost if that move was forced,
/// and left the opponent won.
fn proof_from_next(position: &Position, played: Cell, next: &Analysis) -> Option<Analysis> {
    let was_forced = || Grid::new(position).sensible_moves().cells().eq([played]);
    let value = match next.value {
        Value::Loss => Value::Win,
        Value::Win if was_forced() => Value::Loss,
        _ => return None,
    };
    Some(Analysis {
        plies: next.plies.map(|plies| plies + 1),
        ..Analysis::new(value, Some(played))
    })
}

fn standings(game: &Position, analyses: &[Analysis]) -> Vec<f32> {
    let for_x = |ply: usize| match game.mover_at(ply) {
        Player::X => analyses[ply].score,
        Player::O => -analyses[ply].score,
    };
    let is_guess = |ply: usize| analyses[ply].value == Value::Unknown;
    let mut standings = vec![for_x(0)];
    for ply in 1..analyses.len() {
        // A guess flatters whoever is to move, which would make the plot a zigzag.
        if is_guess(ply - 1) && is_guess(ply) {
            standings.push(for_x(ply - 1).midpoint(for_x(ply)));
        } else {
            standings.push(for_x(ply));
        }
    }
    standings
}

/// In a game that ends proven won, the last position in which it was not.
fn last_undecided(standings: &[f32]) -> Option<usize> {
    let result = *standings.last()?;
    if result.abs() != 1.0 {
        return None;
    }
    standings.iter().rposition(|&standing| standing != result)
}

fn review_move(
    played: Cell,
    before: &Analysis,
    after: &Analysis,
    decided_the_game: bool,
) -> MoveReview {
    let best = before.best.unwrap_or(played);
    let passed_over_win = before.plies == Some(1) && after.plies != Some(0);
    let is_still_won = after.value == Value::Loss;
    let mut missed_win = None;
    if played != best && (passed_over_win || !is_still_won) {
        missed_win = moves_to_win(before);
    }
    MoveReview {
        played,
        best,
        missed_win,
        is_losing_move: decided_the_game && after.value == Value::Win,
        loses_in: moves_to_win(after),
        reply: after.best,
        puzzle: None,
    }
}

/// For the side to move, if it has a win of known length.
fn moves_to_win(analysis: &Analysis) -> Option<usize> {
    match (analysis.value, analysis.plies) {
        (Value::Win, Some(plies)) => Some(plies.div_ceil(2)),
        _ => None,
    }
}

fn add_puzzles(game: &Position, moves: &mut [MoveReview], limits: Limits) {
    let mut position = game.start();
    // A win that is missed turn after turn makes one puzzle.
    let mut taken: Vec<Cell> = Vec::new();
    for reviewed in moves {
        if reviewed.missed_win.is_some()
            && !taken.contains(&reviewed.best)
            && let Some(problem) = Problem::find(&position, Kind::Win, limits)
        {
            reviewed.puzzle = Some(problem.moves);
            taken.push(reviewed.best);
        }
        position
            .play(reviewed.played)
            .expect("the game has been played");
    }
}
