//! Pieces as true 4D objects, in piece radii. They have fewer strokes on a board with fewer axes.

use std::f32::consts::TAU;

use glam::Vec4;

use crate::{rules::Player, view::pose::tesseract_corner};

const RING_SEGMENTS: usize = 14;

/// Each circle's two axes, and its weight.
const CIRCLES: [(Vec4, Vec4, f32); 4] = [
    (Vec4::X, Vec4::Y, 1.1),
    (Vec4::X, Vec4::Z, 1.4),
    (Vec4::Y, Vec4::Z, 0.6),
    (
        Vec4::new(0.8, 0.0, 0.0, 0.6),
        Vec4::new(0.0, 0.6, 0.8, 0.0),
        0.8,
    ),
];

pub(super) struct Stroke {
    pub ends: [Vec4; 2],
    /// A factor on its thickness.
    pub weight: f32,
}

pub(super) fn strokes(player: Player, dimensions: usize) -> Vec<Stroke> {
    match player {
        Player::X => diagonals(dimensions),
        Player::O => circles(dimensions),
    }
}

/// The long diagonals of a hypercube: eight in 4D.
fn diagonals(dimensions: usize) -> Vec<Stroke> {
    let board_axes: Vec4 = Vec4::AXES[..dimensions].iter().sum();
    let corner_count = 1 << dimensions;
    let mut strokes = Vec::new();
    // The other half of the corners are these ones' opposites.
    for index in 0..corner_count / 2 {
        let corner = 0.66 * tesseract_corner(index) * board_axes;
        strokes.push(Stroke {
            ends: [-corner, corner],
            weight: 1.05,
        });
    }
    strokes
}

/// Great circles of a 3-sphere: four in 4D.
fn circles(dimensions: usize) -> Vec<Stroke> {
    let count = if dimensions == 2 { 1 } else { dimensions };
    let mut strokes = Vec::new();
    for &(across, up, weight) in &CIRCLES[..count] {
        let point = |step: usize| {
            let (sin, cos) = (TAU * step as f32 / RING_SEGMENTS as f32).sin_cos();
            0.92 * (across * cos + up * sin)
        };
        for step in 0..RING_SEGMENTS {
            strokes.push(Stroke {
                ends: [point(step), point(step + 1)],
                weight,
            });
        }
    }
    strokes
}
