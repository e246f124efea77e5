//! Any empty cell may be played.

use super::rule::{LegalCells, PlacementRule};
use crate::rules::Technique;

pub(super) const RULE: PlacementRule = PlacementRule {
    name: "free",
    file_format: 1,
    feature: None,
    techniques: &[
        Technique::Runs,
        Technique::Solver,
        Technique::Mirror,
        Technique::AllSymmetries,
    ],
    legal_cells: LegalCells::All,
    check_board: |_, _| Ok(()),
    check_move: |_, _| Ok(()),
    check_piece: |_, _| Ok(()),
    landing: None,
    flat_named_by: None,
    keeps_symmetry: |_, _| true,
};
