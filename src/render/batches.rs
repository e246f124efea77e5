//! Regroups a mesh's triangles so that plain fills, which cover the most pixels, can be drawn
//! without a texture.

use egui::{Mesh, Rect};

/// Vertex indices. Drawing the fills and then the glyphs looks the same as drawing them in their
/// first order.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Batch {
    pub(super) fills: Vec<u32>,
    pub(super) glyphs: Vec<u32>,
}

pub(super) fn batches(mesh: &Mesh) -> Vec<Batch> {
    let vertex = |index: u32| &mesh.vertices[index as usize];
    // Only a glyph reads the atlas. A fill's texture coordinates are 0, or negative in a corner.
    let is_fill = |triangle: &[u32; 3]| {
        triangle
            .iter()
            .all(|&index| vertex(index).uv.to_vec2().max_elem() <= 0.0)
    };
    let mut done: Vec<Batch> = Vec::new();
    let mut batch = Batch::default();
    let mut glyph_bounds: Vec<Rect> = Vec::new();
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    for run in triangles.chunk_by(|a, b| is_fill(a) == is_fill(b)) {
        let indices = run.as_flattened();
        let mut bounds = Rect::NOTHING;
        for &index in indices {
            bounds.extend_with(vertex(index).pos);
        }
        if is_fill(&run[0]) {
            if glyph_bounds.iter().any(|glyphs| glyphs.intersects(bounds)) {
                done.push(std::mem::take(&mut batch));
                glyph_bounds.clear();
            }
            batch.fills.extend(indices);
        } else {
            batch.glyphs.extend(indices);
            glyph_bounds.push(bounds);
        }
    }
    done.push(batch);
    done
}

#[cfg(test)]
mod tests {
    use egui::{Color32, pos2};

    use super::*;

    #[test]
    fn a_fill_is_drawn_early_only_if_it_covers_no_earlier_glyph() {
        let mut mesh = Mesh::default();
        let square = |x: f32| Rect::from_min_max(pos2(x, 0.0), pos2(x + 1.0, 1.0));
        for (glyph_at, fill_at) in [(0.0, 5.0), (10.0, 0.5)] {
            mesh.add_rect_with_uv(square(glyph_at), square(0.0), Color32::WHITE);
            mesh.add_colored_rect(square(fill_at), Color32::WHITE);
        }
        let quad = |number: usize| mesh.indices[6 * number..][..6].to_vec();
        let expected = [
            Batch {
                fills: quad(1),
                glyphs: [quad(0), quad(2)].concat(),
            },
            Batch {
                fills: quad(3),
                glyphs: vec![],
            },
        ];
        assert_eq!(batches(&mesh), expected);
    }
}
