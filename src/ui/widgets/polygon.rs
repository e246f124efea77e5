//! A filled polygon that may be as thin as a line.

use egui::{Color32, Mesh, Pos2, Shape};
use glam::Vec2;

/// It must be convex. egui's own polygon grows spikes as it gets thin, where its smooth edge turns
/// a sharp corner. This one has hard edges, to be covered by lines.
pub fn polygon(corners: impl IntoIterator<Item = Pos2>, fill: Color32) -> Shape {
    let mut mesh = Mesh::default();
    for corner in corners {
        mesh.colored_vertex(corner, fill);
    }
    for last in 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(0, last - 1, last);
    }
    mesh.into()
}

/// A point that is measured from `corner`.
pub fn on_screen(corner: Pos2, point: Vec2) -> Pos2 {
    corner + egui::vec2(point.x, point.y)
}
