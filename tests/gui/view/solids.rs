//! What is in sight in the middle of a turn, and what a click there finds.

use glam::Vec2;
use hypertac::{
    rules::{Board, Cell, Position},
    view::{Axes, Camera, Plane, Preset, Projection, View, lattice_point},
};

use super::{board, in_room, opening};

/// How much of a tile's top a click would find it on.
fn share_in_sight(projection: &Projection, empty: &Position, centres: &[Vec2], cell: Cell) -> f32 {
    const SAMPLES: [f32; 5] = [-0.8, -0.4, 0.0, 0.4, 0.8];
    let shape = projection.shape;
    let tile = projection.tile_at(lattice_point(shape, cell));
    let centre = centres[cell.index()];
    let mut near: Vec<Cell> = shape.cells().collect();
    near.retain(|other| centres[other.index()].distance(centre) < 5.0 * tile.x_axis.length());
    let mut seen = 0.0;
    for x in SAMPLES {
        for y in SAMPLES {
            let at = centre + tile * Vec2::new(x, y);
            seen += f32::from(projection.pick(at, empty, near.iter().copied()) == Some(cell));
        }
    }
    seen / 25.0
}

#[test]
fn sixty_tiles_are_more_than_half_in_sight_at_every_degree_of_a_turn_through_w() {
    let empty = Position::new(Board::default());
    // The board's room in the usual window, and a square picture.
    for room in [Vec2::new(1037.0, 704.0), Vec2::splat(800.0)] {
        for plane in [Plane::Xw, Plane::Yw, Plane::Zw] {
            let mut fewest = (usize::MAX, 0);
            for degrees in 0..=90u8 {
                let mut camera = opening(3);
                camera.turn(Axes::Board, plane, f32::from(degrees).to_radians());
                let projection = in_room(&camera, room);
                let cells = projection.shape.cells();
                let centres: Vec<Vec2> = cells.clone().map(|it| projection.centre(it)).collect();
                let is_seen = |&it: &Cell| share_in_sight(&projection, &empty, &centres, it) > 0.5;
                fewest = fewest.min((cells.filter(is_seen).count(), degrees));
            }
            let (count, degrees) = fewest;
            let report = format!("{} in {room}: {count} at {degrees}°", plane.name());
            println!("{report}");
            assert!(count >= 60, "{report}");
        }
    }
}

#[test]
fn a_click_anywhere_on_a_rod_or_its_base_finds_its_column() {
    for shape in ["4^3", "4^4"] {
        let board = board(shape, "gravity");
        let empty = Position::new(board);
        let camera = Camera::for_board(board, View::Whole, Preset::Default);
        let projection = in_room(&camera, Vec2::new(1037.0, 704.0));
        for cell in board.shape().cells() {
            let beside = Vec2::new(0.3, 0.5) * projection.piece_radius;
            let on_base = Vec2::Y * projection.piece_radius * 1.2;
            let is_lowest = board.shape().coords(cell)[2] == 0;
            for offset in [
                beside,
                -beside,
                if is_lowest { on_base } else { Vec2::ZERO },
            ] {
                let at = projection.centre(cell) + offset;
                let picked = projection.pick(at, &empty, board.shape().cells());
                let landing = picked.and_then(|it| empty.landing(it));
                assert_eq!(landing, empty.landing(cell), "{shape} {cell:?} {offset}");
            }
        }
    }
}

#[test]
fn lines_between_the_rods_that_stand_behind_each_other_do_not_merge() {
    for shape in ["4^3", "4^4"] {
        let board = board(shape, "gravity");
        let shape = board.shape();
        let camera = Camera::for_board(board, View::Whole, Preset::Default);
        let projection = in_room(&camera, Vec2::new(1037.0, 704.0));
        for cell in shape.cells() {
            // From this cell to the next along each line on which x and w stay.
            let mut steps = Vec::new();
            for &line in board.lines_through(cell) {
                let cells = board.cells_of(line);
                let step = lattice_point(shape, cells[1]) - lattice_point(shape, cells[0]);
                if step.x == 0.0 && step.w == 0.0 {
                    steps.push(projection.centre(cells[1]) - projection.centre(cells[0]));
                }
            }
            for (index, a) in steps.iter().enumerate() {
                for b in &steps[..index] {
                    let apart = a.perp_dot(*b).abs() / a.length().min(b.length());
                    assert!(apart > 7.0, "{shape} {cell:?}: {apart}");
                }
            }
        }
    }
}
