//! The moves that are expected to follow one.

use super::line::follow;
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{purpose::Purpose, searcher::Searcher},
        search::{
            analysis::{Analysis, Value},
            bitboard::bitboard_of,
            limits::{Limits, NodeBudget},
            transpositions::{Bound, TranspositionTable},
        },
    },
    rules::{Cell, Position},
};

/// So many plies from a position whose value is a guess. They are the last search's, as far as its
/// table recalls them, and after that a glance chooses.
pub(super) fn guessed(position: &Position, table: &TranspositionTable, plies: usize) -> Vec<Cell> {
    // Its own table, or so shallow a search would overwrite the deep one's moves.
    let mut glancer = Searcher::new(position.board(), 0, 1, 0);
    let mut game = position.clone();
    while game.outcome().is_none() && game.moves().len() < position.moves().len() + plies {
        let next = recalled(&game, table).or_else(|| {
            let limits = Limits::new().depth(2).nodes(budgets::LINES_GLANCE);
            glancer.search(&game, &mut NodeBudget::new(limits)).best
        });
        if next.is_none_or(|cell| game.play(cell).is_err()) {
            break;
        }
    }
    game.moves()[position.moves().len()..].to_vec()
}

fn recalled(position: &Position, table: &TranspositionTable) -> Option<Cell> {
    let grid = Grid::new(position);
    let key = bitboard_of(position).map_or(grid.key(), |bitboard| bitboard.key());
    let entry = table.get(key).filter(|it| it.bound != Bound::AtMost)?;
    Some(entry.best).filter(|cell| grid.sensible_moves().contains(cell.index()))
}

/// From a position whose value is proven, for as long as moves that keep it are quick to find.
pub(super) fn proven(
    searcher: &mut Searcher,
    position: &Position,
    proof: Analysis,
    limits: Limits,
) -> Vec<Cell> {
    let limits = limits.nodes(budgets::LINES_SEQUEL);
    let assess = |searcher: &mut Searcher, position: &Position| {
        searcher.assess(position, Purpose::Survey, &mut NodeBudget::new(limits))
    };
    let most = proof.plies.unwrap_or(usize::MAX);
    let found = assess(searcher, position);
    if found.value == proof.value
        && let Some(line) = follow(searcher, position, found, limits)
        && line.len() <= most
    {
        return line;
    }

    let mut game = position.clone();
    let mut value = proof.value;
    let mut moves = Vec::new();
    while moves.len() < most {
        let found = assess(searcher, &game);
        // Every move of the loser's keeps the value.
        let next = (found.best).filter(|_| found.value == value || value == Value::Loss);
        let Some(cell) = next.filter(|&cell| game.play(cell).is_ok()) else {
            break;
        };
        moves.push(cell);
        value = value.reversed();
    }
    moves
}
