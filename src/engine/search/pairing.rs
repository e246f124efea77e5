//! The mirror strategy in misère: whoever always answers in the opposite cell is never the first to
//! make a line.

use super::analysis::{Analysis, Value};
use crate::{
    engine::board::grid::Grid,
    rules::{Cell, Player, Technique},
};

/// The move that makes each side's pieces the mirror image of the other's, which is at least a
/// draw.
pub(crate) fn pairing_move(grid: &mut Grid) -> Option<Cell> {
    if !grid.board().rules().allows(Technique::Mirror) {
        return None;
    }
    let is_free = |cell: &Cell| grid.free().contains(cell.index());
    let cell = match grid.board().shape().centre().filter(is_free) {
        Some(centre) => centre,
        None => {
            let theirs = grid.cells_owned(grid.mover().opponent());
            theirs.map(|cell| grid.opposite(cell)).find(is_free)?
        }
    };
    grid.after(cell, |grid| is_paired(grid)).then_some(cell)
}

/// The mirror wins outright on the boards that cannot be filled without a line. Banning the centre
/// changes nothing, since it leaves no line through the centre to either side anyway.
pub(crate) fn verdict(grid: &mut Grid, fallback: Cell) -> Option<Analysis> {
    let shape = grid.board().shape();
    let must_end_in_line = shape.width() == 3 && shape.dimensions() >= 3;
    if !must_end_in_line || !grid.board().rules().allows(Technique::Mirror) {
        return None;
    }
    if let Some(cell) = pairing_move(grid) {
        return Some(Analysis::new(Value::Win, Some(cell)));
    }
    is_paired(grid).then(|| Analysis::new(Value::Loss, Some(fallback)))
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
