//! Pieces as true 4D objects, in piece radii.

use std::f32::consts::TAU;

use glam::Vec4;

use crate::rules::Player;

const RING_SEGMENTS: usize = 14;

/// A piece's strokes: each one's two ends, and its weight.
///
/// X is the eight long diagonals of a hypercube. O is four great circles of a 3-sphere. Both have
/// fewer strokes on a board with fewer axes.
pub(super) fn strokes(player: Player, dimensions: usize) -> Vec<([Vec4; 2], f32)> {
    match player {
        Player::X => (0..1usize << (dimensions - 1))
            .map(|signs| {
                let coord = |axis: usize| {
                    if axis < dimensions {
                        1.0 - 2.0 * (signs >> axis & 1) as f32
                    } else {
                        0.0
                    }
                };
                let corner = 0.66 * Vec4::from_array(std::array::from_fn(coord));
                ([corner, -corner], 1.05)
            })
            .collect(),
        Player::O => {
            let tilted = (Vec4::new(0.8, 0.0, 0.0, 0.6), Vec4::new(0.0, 0.6, 0.8, 0.0));
            let circles = [
                (Vec4::X, Vec4::Y, 1.1),
                (Vec4::X, Vec4::Z, 1.4),
                (Vec4::Y, Vec4::Z, 0.6),
                (tilted.0, tilted.1, 0.8),
            ];
            let circle = |&(across, up, weight): &(Vec4, Vec4, f32)| {
                let point = move |step: usize| {
                    let (sin, cos) = (TAU * step as f32 / RING_SEGMENTS as f32).sin_cos();
                    0.92 * (across * cos + up * sin)
                };
                (0..RING_SEGMENTS).map(move |step| ([point(step), point(step + 1)], weight))
            };
            circles[..if dimensions == 2 { 1 } else { dimensions }]
                .iter()
                .flat_map(circle)
                .collect()
        }
    }
}
