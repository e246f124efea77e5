//! The view's geometry, scenes and colours, on the CPU.

pub mod colour;
mod layout;
mod scene;
mod turning;

use glam::Vec2;
use hypertac::{
    rules::Shape,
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

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
