//! The view's geometry, scenes and colours, on the CPU.

pub mod colour;
mod families;
mod layout;
mod marks;
mod scene;
mod sections;
mod solids;
mod turning;

use glam::Vec2;
use hypertac::{
    rules::{Board, Shape},
    view::{Camera, Optics, Preset, Projection, View},
};

const SQUARE: Vec2 = Vec2::splat(800.0);

fn project(camera: &Camera) -> Projection {
    in_room(camera, SQUARE)
}

fn in_room(camera: &Camera, room: Vec2) -> Projection {
    Projection::new(&camera.framing(Optics::default()), room)
}

/// The opening view of a 4D board.
fn opening(width: usize) -> Camera {
    Camera::new(Shape::new(width, 4).unwrap(), View::Whole, Preset::Default)
}

fn board(shape: &str, rules: &str) -> Board {
    Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap()
}

fn assert_lines_are_straight(projection: &Projection) {
    let board = Board::classic(projection.shape);
    for line in board.lines() {
        let cells = board.cells_of(line);
        let from = projection.centre(cells[0]);
        let to = projection.centre(cells[cells.len() - 1]);
        for &cell in cells {
            let bend = distance_to_segment(projection.centre(cell), from, to);
            assert!(bend < 0.01, "{cells:?} on {board:?} bends by {bend}");
        }
    }
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
