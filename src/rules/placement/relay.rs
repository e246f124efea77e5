//! A move's x and y name the flat board in which the opponent must play. If that board has no
//! playable cell, the move is free.

use super::rule::{LegalCells, Occupancy, PlacementRule, Symmetry};
use crate::rules::{Cell, IllegalMove, Shape, Technique, error::Misfit};

pub(super) const RULE: PlacementRule = PlacementRule {
    name: "relay",
    file_format: 2,
    feature: Some("relay"),
    techniques: &[Technique::Solver],
    legal_cells: LegalCells::InNamedFlat,
    check_board,
    check_move,
    check_piece: |_, _| Ok(()),
    landing: None,
    flat_named_by: Some(Shape::flat_named_by),
    keeps_symmetry,
};

fn check_board(shape: Shape, _no_centre: bool) -> Result<(), Misfit> {
    if shape.dimensions() < 4 {
        return Err(Misfit::RelayWithoutW(shape));
    }
    Ok(())
}

fn check_move(occupancy: &Occupancy<'_>, cell: Cell) -> Result<(), IllegalMove> {
    match occupancy.sent_to {
        Some(flat) if flat != occupancy.shape.flat_of(cell) => {
            let [z, w] = occupancy.shape.flat_coords(flat);
            Err(IllegalMove::WrongBoard { z, w })
        }
        _ => Ok(()),
    }
}

/// The image of every reply must lie in the flat board that the image of the move names.
fn keeps_symmetry(shape: Shape, image: Symmetry<'_>) -> bool {
    shape.cells().all(|cell| {
        let named = shape.flat_named_by(image(cell));
        let mut replies = shape.cells_in(shape.flat_named_by(cell));
        replies.all(|reply| shape.flat_of(image(reply)) == named)
    })
}
