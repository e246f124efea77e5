//! The mirror strategy in misère: whoever always answers in the opposite cell is never the first to
//! make a line.

use super::analysis::{Analysis, Value};
use crate::{
    engine::board::{grid::Grid, technique::Technique},
    rules::{Cell, Player},
};

/// The move that makes each side's pieces the mirror image of the other's, which is at least a
/// draw.
pub(crate) fn pairing_move(grid: &mut Grid) -> Option<Cell> {
    let shape = grid.board().shape();
    let centre = shape
        .centre()
        .filter(|centre| grid.free().contains(centre.index()));
    let unanswered = grid
        .cells_owned(grid.mover().opponent())
        .map(|cell| grid.opposite(cell));
    let cell = centre.or_else(|| {
        unanswered
            .into_iter()
            .find(|cell| grid.free().contains(cell.index()))
    })?;
    (Technique::Pairing.holds_for(grid.board().rules()) && grid.after(cell, |grid| is_paired(grid)))
        .then_some(cell)
}

/// The mirror wins outright on the boards that cannot be filled without a line. Banning the centre
/// changes nothing, since it leaves no line through the centre to either side anyway.
pub(crate) fn verdict(grid: &mut Grid, fallback: Cell) -> Option<Analysis> {
    if !Technique::Pairing.holds_for(grid.board().rules())
        || grid.width() != 3
        || grid.board().shape().dimensions() < 3
    {
        return None;
    }
    let analysis = match pairing_move(grid) {
        Some(cell) => Analysis::new(Value::Win, Some(cell)),
        None => is_paired(grid).then(|| Analysis::new(Value::Loss, Some(fallback)))?,
    };
    Some(analysis)
}

/// The centre is its own opposite, so it must be out of play.
fn is_paired(grid: &Grid) -> bool {
    let centre = grid.board().shape().centre();
    let is_answered = |player: Player| {
        grid.cells_owned(player)
            .all(|cell| Some(cell) == centre || grid.owns(player.opponent(), grid.opposite(cell)))
    };
    centre.is_none_or(|centre| !grid.free().contains(centre.index()))
        && Player::BOTH.into_iter().all(is_answered)
}
