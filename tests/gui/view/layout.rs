//! Where the cells fall in each view, before the board is turned.

use glam::{Vec2, Vec4};
use hypertac::{
    rules::{Board, Position, Shape},
    view::{Camera, Preset, Projection, View, cell_pitch, lattice_point},
};

use super::{assert_lines_are_straight, board, in_room, opening, project};

/// A square's corners in order, as x and y.
const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

const ROOMS: [Vec2; 5] = [
    Vec2::new(1000.0, 720.0),
    Vec2::new(800.0, 800.0),
    Vec2::new(500.0, 850.0),
    Vec2::new(2100.0, 400.0),
    Vec2::new(240.0, 240.0),
];

/// Every board in each of its views.
fn every_view() -> Vec<(Shape, View)> {
    let mut views = Vec::new();
    for shape in Shape::all() {
        views.extend(View::offered(shape).iter().map(|&view| (shape, view)));
    }
    views
}

/// Each flat board's outline, corner by corner.
fn outlines(projection: &Projection) -> Vec<[Vec2; 4]> {
    let shape = projection.shape;
    let edge = 1.0 + cell_pitch(shape) / 2.0;
    let mut outlines = Vec::new();
    for first_cell in shape.cells().step_by(shape.width().pow(2)) {
        let on_board = lattice_point(shape, first_cell);
        outlines.push(CORNERS.map(|(x, y)| {
            let corner = on_board.with_x(x * edge).with_y(y * edge);
            projection.to_screen(corner).position
        }));
    }
    outlines
}

/// How far `other` is beyond the edge of `outline` that parts them best.
fn clearance(outline: &[Vec2; 4], other: &[Vec2; 4]) -> f32 {
    let beyond = |edge: usize| {
        let outwards = (outline[(edge + 1) % 4] - outline[edge]).perp().normalize();
        let distances = other.map(|corner| outwards.dot(corner - outline[edge]));
        Vec4::from(distances).min_element()
    };
    Vec4::from([0, 1, 2, 3].map(beyond)).max_element()
}

#[test]
fn the_open_view_keeps_cells_apart_lines_straight_and_the_near_cube_large() {
    for (width, least_distance, least_ratio) in [(3, 41.5, 1.4), (4, 24.5, 1.3), (5, 16.5, 1.15)] {
        let projection = in_room(&opening(width), Vec2::new(1000.0, 720.0));
        let distance = projection.closest_cells();
        assert!(distance >= least_distance, "{width}: {distance}");

        let boards = outlines(&projection);
        let diagonal = |cube: &[[Vec2; 4]]| cube[0][0].distance(cube[width - 1][2]);
        let cubes: Vec<f32> = boards.chunks(width).map(diagonal).collect();
        let ratio = cubes[width - 1] / cubes[0];
        assert!(ratio >= least_ratio, "{width}: {ratio}");
        assert_lines_are_straight(&projection);
    }
}

#[test]
fn no_flat_board_lies_over_another() {
    for (shape, view) in every_view() {
        for room in ROOMS {
            let boards = outlines(&in_room(&Camera::new(shape, view, Preset::Default), room));
            for (index, a) in boards.iter().enumerate() {
                for b in &boards[..index] {
                    let gap = clearance(a, b).max(clearance(b, a));
                    assert!(gap > 0.5, "{shape} {view:?} in {room}");
                }
            }
        }
    }
}

#[test]
fn slices_never_bend_a_line() {
    for (shape, view) in every_view() {
        for room in ROOMS {
            assert_lines_are_straight(&in_room(&Camera::new(shape, view, Preset::Default), room));
        }
    }
}

#[test]
fn the_board_fills_its_room_without_leaving_it() {
    for (shape, view) in every_view() {
        for room in ROOMS {
            let boards = outlines(&in_room(&Camera::new(shape, view, Preset::Default), room));
            // From the middle, as a share of the room.
            let mut reach: f32 = 0.0;
            for &corner in boards.as_flattened() {
                reach = reach.max((corner / room - 0.5).abs().max_element());
            }
            assert!(reach <= 0.5, "{shape} {view:?} {room}: {reach}");
            // Labels take much of a small room.
            if room.x >= 500.0 {
                assert!(reach > 0.4, "{shape} {view:?} {room}: {reach}");
            }
        }
    }
}

#[test]
fn every_board_opens_well_separated_in_every_view() {
    let closest = |shape, view, preset| project(&Camera::new(shape, view, preset)).closest_cells();
    for (shape, view) in every_view() {
        let distance = closest(shape, view, Preset::Default);
        assert!(distance >= 15.0, "{shape} {view:?}");
    }
    for shape in Shape::all() {
        let spread = closest(shape, View::Whole, Preset::Spread);
        let usual = closest(shape, View::Whole, Preset::Default);
        assert!(spread >= usual, "{shape}");
    }
    assert!(closest(Shape::default(), View::Whole, Preset::Nested) >= 15.0);
}

#[test]
fn the_whole_tile_takes_the_click() {
    for (shape, view) in every_view() {
        let projection = project(&Camera::new(shape, view, Preset::Default));
        let empty = Position::new(Board::classic(shape));
        let reach = 0.46 * cell_pitch(shape);
        for cell in shape.cells().step_by(7) {
            for (x, y) in CORNERS {
                let corner = lattice_point(shape, cell) + Vec4::new(x, y, 0.0, 0.0) * reach;
                let picked =
                    projection.pick(projection.to_screen(corner).position, &empty, shape.cells());
                assert_eq!(picked, Some(cell), "{shape} {view:?}");
            }
        }
        assert_eq!(projection.pick(Vec2::ZERO, &empty, shape.cells()), None);
    }
}

#[test]
fn beads_on_rods_are_as_far_apart_as_tiles_would_be() {
    for shape in ["3^3", "4^3", "5^3", "3^4", "4^4", "5^4"] {
        let closest = |rules| {
            let camera = Camera::for_board(board(shape, rules), View::Whole, Preset::Default);
            in_room(&camera, ROOMS[0]).closest_cells()
        };
        let (on_rods, on_tiles) = (closest("gravity"), closest("classic"));
        // The smallest cube's tiles are so large that its beads can afford to be closer.
        let share = if shape == "3^3" { 0.85 } else { 0.98 };
        assert!(
            on_rods >= share * on_tiles,
            "{shape}: {on_rods}, not {on_tiles}"
        );
    }
}
