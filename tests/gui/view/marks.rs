//! The labels, under every clean turn, view and layout.

use glam::{Vec2, Vec4};
use hypertac::{
    rules::{Board, Cell},
    view::{AxisLabel, Camera, Plane, Preset, Projection, View, lattice_point},
};

use super::{board, in_room};

const ROOM: Vec2 = Vec2::new(1037.0, 704.0);

/// All that quarter turns can reach.
fn clean_turns(board: Board, view: View) -> Vec<Camera> {
    let mut found = vec![Camera::for_board(board, view, Preset::Default)];
    let mut next = 0;
    while next < found.len() {
        for plane in Plane::ALL {
            let mut camera = found[next].clone();
            camera.quarter_turn(plane, true);
            camera.advance(0.0, true);
            if !found.iter().any(|old| old.pose().looks_like(camera.pose())) {
                found.push(camera);
            }
        }
        next += 1;
    }
    found
}

/// Half the size of a label's two characters.
fn half_size(projection: &Projection, label: &AxisLabel) -> Vec2 {
    let share = if label.is_slice { 0.82 } else { 0.68 };
    Vec2::new(0.62, 0.4) * share * projection.label_height
}

/// With its frame, if it has one.
fn is_on_cell(projection: &Projection, at: Vec2, cell: Cell) -> bool {
    let point = lattice_point(projection.shape, cell);
    let centre = projection.to_screen(point);
    let radius = projection.piece_radius * centre.magnification;
    if projection.on_rods == 1.0 {
        return at.distance(centre.position) < radius;
    }
    let on_tile = projection.tile_at(point).inverse() * (at - centre.position);
    on_tile.abs().max_element() < 1.08
}

/// The cells that a label stands in line with must be the ones that it names.
fn assert_is_true(projection: &Projection, labels: &[AxisLabel], axis: usize, what: &str) {
    let own: Vec<&AxisLabel> = labels.iter().filter(|it| it.axis == axis).collect();
    let along = projection.axis_on_screen(Vec4::AXES[axis]);
    for pair in own.windows(2) {
        assert_eq!(pair[1].index, pair[0].index + 1, "{what}");
        let step = pair[1].centre - pair[0].centre;
        assert!(step.angle_to(along).abs() < 0.4, "{what}");
    }
}

#[test]
fn every_label_is_true_and_in_the_clear() {
    for (shape, rules, turns) in [
        ("3^4", "classic", 192),
        ("3^4", "relay", 192),
        ("4^4", "gravity", 192),
        ("4^3", "gravity", 24),
        ("4^3", "classic", 24),
    ] {
        let board = board(shape, rules);
        let dimensions = board.shape().dimensions();
        for &view in View::offered(board.shape()) {
            let cameras = clean_turns(board, view);
            assert_eq!(cameras.len(), turns);
            for camera in cameras {
                let projection = in_room(&camera, ROOM);
                let labels = projection.labels();
                let what = format!("{shape} {rules} {view:?} {:?}", projection.roles);
                assert_eq!(labels.len(), dimensions * board.shape().width(), "{what}");
                for axis in 0..dimensions {
                    assert_is_true(&projection, &labels, axis, &what);
                }
                for (index, label) in labels.iter().enumerate() {
                    let half = half_size(&projection, label);
                    for corner in [half, -half, half.with_x(-half.x), half.with_y(-half.y)] {
                        let at = label.centre + corner;
                        let is_inside = at.cmpgt(Vec2::ZERO).all() && at.cmplt(ROOM).all();
                        let mut cells = board.shape().cells();
                        let is_covered = cells.any(|cell| is_on_cell(&projection, at, cell));
                        assert!(is_inside && !is_covered, "{label:?} in {what}");
                    }
                    for other in &labels[..index] {
                        let apart = (label.centre - other.centre).abs();
                        let is_clear = apart.cmpgt(half + half_size(&projection, other)).any();
                        assert!(is_clear, "{label:?} and {other:?} in {what}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_axis_is_named_on_a_phone() {
    for (shape, rules) in [("4^4", "gravity"), ("5^4", "classic")] {
        let camera = Camera::for_board(board(shape, rules), View::Whole, Preset::Default);
        let labels = in_room(&camera, Vec2::new(360.0, 340.0)).labels();
        for axis in 0..4 {
            assert!(labels.iter().any(|it| it.axis == axis), "{shape}: {axis}");
        }
    }
}

#[test]
fn rods_that_would_lie_on_their_sides_give_way_to_tiles() {
    let board = board("4^4", "gravity");
    let upright = in_room(
        &Camera::for_board(board, View::Whole, Preset::Default),
        ROOM,
    );
    for camera in clean_turns(board, View::Whole) {
        let projection = in_room(&camera, ROOM);
        let stands_up = projection.roles.up == Vec4::Z;
        assert_eq!(projection.on_rods, f32::from(stands_up));
        assert!(projection.closest_cells() > 0.8 * upright.closest_cells());
    }
}
