//! What a board's section is called, as far as its faces and edges tell.

use crate::view::{
    board_axes,
    section::{Cut, Solid},
};

/// Lengths that differ by less cannot be told apart on a screen.
const ALIKE: f32 = 2e-3;

pub fn name_of_section(cut: &Cut) -> &'static str {
    let solid = cut.whole();
    let is_even = has_equal_edges(cut, &solid);
    let slanted_axes = cut.normal.abs().to_array().into_iter();
    let slanted_axes = slanted_axes.filter(|&share| share > ALIKE / 10.0).count();
    let faces_with = |corners: usize| {
        let faces = solid.faces.iter();
        faces.filter(|face| face.corners.len() == corners).count()
    };
    match (cut.shape.dimensions(), corner_count(cut, &solid)) {
        (_, 0 | 1) => "A point",
        (_, 2) => "A line segment",
        (3, 3) => "A triangle",
        (3, 4) if slanted_axes == 3 => "A quadrilateral",
        (3, 4) if is_even => "A square",
        (3, 4) => "A rectangle",
        (3, 5) => "A pentagon",
        (3, _) if is_even && cut.depth.abs() < ALIKE => "A regular hexagon",
        (3, _) => "A hexagon",
        (_, 4) if solid.faces.len() == 1 => "A square",
        (_, 8) if slanted_axes <= 2 && is_even => "A cube",
        (_, 8) if slanted_axes <= 2 => "A square prism",
        // Along an axis that the cut is square to, nothing changes.
        (_, 6) if slanted_axes == 3 => "A triangular prism",
        (_, 8) if slanted_axes == 3 => "A four-sided prism",
        (_, 10) if slanted_axes == 3 => "A pentagonal prism",
        (_, 12) if slanted_axes == 3 => "A hexagonal prism",
        (_, 4) => "A tetrahedron",
        (_, 6) if faces_with(3) == 8 => "An octahedron",
        (_, 12) if [faces_with(3), faces_with(6)] == [4, 4] => "A truncated tetrahedron",
        _ => "A solid with no common name",
    }
}

/// "8 faces, 12 edges, 6 corners"
pub fn parts_of_section(cut: &Cut) -> String {
    let solid = cut.whole();
    match (cut.shape.dimensions(), corner_count(cut, &solid)) {
        (_, 0 | 1) => "The cut only just touches".to_owned(),
        (_, 2) => "2 ends".to_owned(),
        (4, corners) if solid.faces.len() > 1 => {
            let (faces, edges) = (solid.faces.len(), solid.edges().len());
            format!("{faces} faces, {edges} edges, {corners} corners")
        }
        (_, corners) => format!("{corners} sides, {corners} corners"),
    }
}

/// Each axis that the board lacks doubles them.
fn corner_count(cut: &Cut, solid: &Solid) -> usize {
    solid.corners.len() >> (4 - cut.shape.dimensions())
}

fn has_equal_edges(cut: &Cut, solid: &Solid) -> bool {
    let on_board = board_axes(cut.shape);
    let length =
        |[from, to]: [usize; 2]| ((solid.corners[from] - solid.corners[to]) * on_board).length();
    let mut lengths = solid.edges().into_iter().map(length).filter(|&it| it > 0.0);
    let first = lengths.next().unwrap_or_default();
    lengths.all(|length| (length - first).abs() < ALIKE)
}
