//! A piece falls along z, to the lowest empty cell of its column.

use super::rule::{LegalCells, Occupancy, PlacementRule, Symmetry};
use crate::rules::{Cell, DiagramError, IllegalMove, Shape, Technique, error::Misfit};

pub(super) const RULE: PlacementRule = PlacementRule {
    name: "gravity",
    file_format: 2,
    feature: Some("gravity"),
    techniques: &[Technique::Solver],
    legal_cells: LegalCells::LowestInColumn,
    check_board,
    check_move,
    check_piece,
    landing: Some(landing),
    flat_named_by: None,
    keeps_symmetry,
};

fn check_board(shape: Shape, no_centre: bool) -> Result<(), Misfit> {
    if shape.dimensions() < 3 {
        return Err(Misfit::GravityWithoutZ(shape));
    }
    if no_centre {
        return Err(Misfit::GravityOverHole);
    }
    Ok(())
}

fn check_move(occupancy: &Occupancy<'_>, cell: Cell) -> Result<(), IllegalMove> {
    if !is_supported(occupancy, cell) {
        return Err(IllegalMove::Unsupported);
    }
    Ok(())
}

fn check_piece(occupancy: &Occupancy<'_>, cell: Cell) -> Result<(), DiagramError> {
    if !is_supported(occupancy, cell) {
        return Err(DiagramError::Floating(occupancy.shape, cell));
    }
    Ok(())
}

/// Whether a cell is on the floor, or just above a piece.
fn is_supported(occupancy: &Occupancy<'_>, cell: Cell) -> bool {
    let width = occupancy.shape.width();
    let area = width * width;
    let z = cell.index() / area % width;
    z == 0 || (occupancy.is_taken)(Cell::from_index(cell.index() - area))
}

fn landing(occupancy: &Occupancy<'_>, cell: Cell) -> Option<Cell> {
    let mut column = occupancy.shape.column_of(cell);
    column.find(|&cell| !(occupancy.is_taken)(cell))
}

/// A symmetry that leaves every cell at its height also takes columns to columns.
fn keeps_symmetry(shape: Shape, image: Symmetry<'_>) -> bool {
    let height = |cell| shape.coords(cell)[2];
    shape
        .cells()
        .all(|cell| height(image(cell)) == height(cell))
}
