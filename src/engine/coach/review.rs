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
    // From the end, so that each position's search finds the later ones' proofs in the table.
    let mut position = game.clone();
    let mut analyses: Vec<Analysis> = Vec::with_capacity(total);
    let mut played = None;
    while analyses.len() < total {
        let mut analysis =
            searcher.assess(&position, Purpose::Survey, &mut NodeBudget::new(limits));
        if limits.is_stopped() {
            return None;
        }
        if let Some(next) = analyses.last().filter(|_| analysis.value == Value::Unknown) {
            let was_forced = || Grid::new(&position).sensible_moves().cells().eq(played);
            if next.value == Value::Loss || next.value == Value::Win && was_forced() {
                analysis = Analysis {
                    plies: next.plies.map(|plies| plies + 1),
                    ..Analysis::new(next.value.reversed(), played)
                };
            }
        }
        analyses.push(analysis);
        on_progress(analyses.len(), total);
        played = position.undo();
    }
    analyses.reverse();
    let mut review = summarise(game, &analyses);
    // A win that is missed turn after turn makes one puzzle.
    let mut taken: Vec<Cell> = Vec::new();
    for played in &mut review.moves {
        if played.missed_win.is_some() && !taken.contains(&played.best) {
            played.puzzle =
                Problem::find(&position, Kind::Win, limits.nodes(budgets::REVIEW_PUZZLE))
                    .map(|found| found.moves);
            taken.extend(played.puzzle.map(|_| played.best));
        }
        _ = position.play(played.played);
    }
    Some(review)
}

fn summarise(game: &Position, analyses: &[Analysis]) -> Review {
    let for_x = |(ply, analysis): (usize, &Analysis)| match Player::at_ply(ply) {
        Player::X => analysis.score,
        Player::O => -analysis.score,
    };
    let mut standings: Vec<f32> = analyses.iter().enumerate().map(for_x).collect();
    // A guess flatters whoever is to move, which would make the plot a zigzag.
    for ply in 1..standings.len() {
        if analyses[ply - 1..=ply]
            .iter()
            .all(|analysis| analysis.value == Value::Unknown)
        {
            standings[ply] = for_x((ply - 1, &analyses[ply - 1])).midpoint(standings[ply]);
        }
    }
    let result = standings.last().filter(|result| result.abs() == 1.0);
    let last_undecided =
        result.and_then(|result| standings.iter().rposition(|standing| standing != result));
    let review_move = |(ply, &played): (usize, &Cell)| {
        let (before, after) = (analyses[ply], analyses[ply + 1]);
        let best = before.best.unwrap_or(played);
        let let_go =
            after.value != Value::Loss || before.plies == Some(1) && after.plies != Some(0);
        let missed = before
            .plies
            .filter(|_| before.value == Value::Win && let_go && played != best);
        let is_losing_move = last_undecided == Some(ply) && after.value == Value::Win;
        let missed_win = missed.map(|plies| plies.div_ceil(2));
        let loses_in = after
            .plies
            .filter(|_| after.value == Value::Win)
            .map(|plies| plies.div_ceil(2));
        MoveReview {
            played,
            best,
            missed_win,
            is_losing_move,
            loses_in,
            reply: after.best,
            puzzle: None,
        }
    };
    Review {
        moves: game.moves().iter().enumerate().map(review_move).collect(),
        standings,
    }
}
