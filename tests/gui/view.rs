//! Geometry and colour, on the CPU.

use glam::{Mat3, Vec2, Vec3, Vec4};
use hypertac::{
    record::Record,
    rules::{Board, Cell, Player, Shape},
    view::{
        Axes, Camera, Form, Framing, Marks, Optics, Plane, Preset, Projection, Scene, Theme, View,
        cell_pitch, insight, lattice_point,
    },
};

const SQUARE: Vec2 = Vec2::splat(800.0);

fn project(camera: &Camera) -> Projection {
    Projection::new(&camera.framing(Optics::default()), SQUARE)
}

fn tumbled(shape: Shape, view: View, random: &mut fastrand::Rng) -> Camera {
    let mut camera = Camera::new(shape, view, Preset::Default);
    Plane::ALL
        .into_iter()
        .for_each(|plane| camera.turn(Axes::Screen, plane, 6.3 * random.f32()));
    camera
}

fn in_room(camera: &Camera, room: Vec2) -> Projection {
    Projection::new(&camera.framing(Optics::default()), room)
}

fn opening(width: usize) -> Camera {
    Camera::new(Shape::new(width, 4).unwrap(), View::Whole, Preset::Default)
}

fn settled(mut camera: Camera, change: impl FnOnce(&mut Camera)) -> Camera {
    change(&mut camera);
    camera.advance(0.0, true);
    camera
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    point.distance(from.lerp(
        to,
        ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
    ))
}

fn is_straight(projection: &Projection, cells: &[Cell]) -> bool {
    let [from, to] = [cells[0], cells[cells.len() - 1]].map(|cell| projection.centre(cell));
    cells
        .iter()
        .all(|&cell| distance_to_segment(projection.centre(cell), from, to) < 0.01)
}

/// Each flat board's outline, corner by corner.
fn outlines(projection: &Projection) -> Vec<[Vec2; 4]> {
    let (shape, edge) = (projection.shape, 1.0 + cell_pitch(projection.shape) / 2.0);
    let corners = [(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)];
    let outline =
        |at: Vec4| corners.map(|(x, y)| projection.to_screen(at.with_x(x).with_y(y)).position);
    shape
        .cells()
        .step_by(shape.width().pow(2))
        .map(|cell| outline(lattice_point(shape, cell)))
        .collect()
}

/// How far `other` is beyond the edge of `outline` that parts them best.
fn clearance(outline: &[Vec2; 4], other: &[Vec2; 4]) -> f32 {
    let beyond = |edge: usize| {
        let outwards = (outline[(edge + 1) % 4] - outline[edge]).perp().normalize();
        other
            .iter()
            .map(|&corner| outwards.dot(corner - outline[edge]))
            .fold(f32::MAX, f32::min)
    };
    (0..4).map(beyond).fold(f32::MIN, f32::max)
}

#[test]
fn the_open_view_keeps_cells_apart_lines_straight_and_the_near_cube_large() {
    for (width, closest, ratio) in [(3, 36.0, 1.4), (4, 20.0, 1.3), (5, 12.0, 1.15)] {
        let projection = in_room(&opening(width), Vec2::new(1000.0, 720.0));
        let (board, boards) = (Board::classic(projection.shape), outlines(&projection));
        let size = |w: usize| boards[w * width][0].distance(boards[w * width + width - 1][2]);
        assert!(
            projection.closest_cells() >= closest,
            "{width}: {}",
            projection.closest_cells()
        );
        assert!(
            size(width - 1) / size(0) >= ratio,
            "{width}: {}",
            size(width - 1) / size(0)
        );
        assert!(
            board
                .lines()
                .all(|line| is_straight(&projection, board.cells_of(line)))
        );
    }
}

#[test]
fn no_flat_board_lies_over_another_and_slices_never_bend_a_line() {
    let rooms = [
        [1000.0, 720.0],
        [800.0, 800.0],
        [500.0, 850.0],
        [2100.0, 400.0],
        [240.0, 240.0],
    ]
    .map(Vec2::from);
    for (shape, room) in Shape::all().flat_map(|shape| rooms.map(|room| (shape, room))) {
        for &view in View::offered(shape) {
            let projection = in_room(&Camera::new(shape, view, Preset::Default), room);
            let (boards, board) = (outlines(&projection), Board::classic(shape));
            for (index, a) in boards.iter().enumerate() {
                let apart = |b| clearance(a, b).max(clearance(b, a));
                assert!(
                    boards[..index].iter().all(|b| apart(b) > 0.5),
                    "{shape} {view:?} in {room}"
                );
            }
            let is_projected_in_parts = view == View::Cubes && shape.dimensions() == 4;
            assert!(
                is_projected_in_parts
                    || board
                        .lines()
                        .all(|line| is_straight(&projection, board.cells_of(line)))
            );
            let reach = boards
                .as_flattened()
                .iter()
                .fold(Vec2::ZERO, |most, &at| most.max((at / room - 0.5).abs()));
            assert!(
                reach.max_element() <= 0.5 && (room.x < 500.0 || reach.max_element() > 0.4),
                "{shape} {view:?} {room}: {reach}"
            );
        }
    }
}

#[test]
fn every_board_opens_well_separated_in_every_view() {
    let closest = |shape, view, preset| project(&Camera::new(shape, view, preset)).closest_cells();
    for shape in Shape::all() {
        for &view in View::offered(shape) {
            assert!(
                closest(shape, view, Preset::Default) >= 15.0,
                "{shape} {view:?}"
            );
        }
        assert!(
            closest(shape, View::Whole, Preset::Spread)
                >= closest(shape, View::Whole, Preset::Default),
            "{shape}"
        );
    }
    assert!(closest(Shape::default(), View::Whole, Preset::Nested) >= 15.0);
}

#[test]
fn the_whole_tile_takes_the_click() {
    for shape in Shape::all() {
        for &view in View::offered(shape) {
            let projection = project(&Camera::new(shape, view, Preset::Default));
            let reach = 0.46 * cell_pitch(shape);
            for (cell, [x, y]) in shape.cells().step_by(7).flat_map(|cell| {
                [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|way| (cell, way))
            }) {
                let corner = projection
                    .to_screen(lattice_point(shape, cell) + Vec4::new(x, y, 0.0, 0.0) * reach);
                assert_eq!(
                    projection.pick(corner.position, shape.cells()),
                    Some(cell),
                    "{shape} {view:?}"
                );
            }
            assert_eq!(projection.pick(Vec2::ZERO, shape.cells()), None);
        }
    }
}

#[test]
fn a_quarter_turn_ends_in_the_same_picture_with_its_labels_exchanged() {
    let before = project(&opening(4));
    for (plane, axes) in
        Plane::ALL
            .into_iter()
            .zip([[0, 3], [1, 3], [2, 3], [0, 2], [1, 2], [0, 1]])
    {
        let after = project(&settled(opening(4), |camera| {
            camera.quarter_turn(plane, true)
        }));
        let cell_at = |at: Vec2| {
            after
                .shape
                .cells()
                .find(|&cell| after.centre(cell).distance(at) < 0.1)
        };
        assert!(
            before
                .shape
                .cells()
                .all(|cell| cell_at(before.centre(cell)).is_some())
                && after.tiling == 1.0
        );
        assert_eq!(before.labels().len(), 16);
        for old in before.labels() {
            let new = after
                .labels()
                .into_iter()
                .find(|new| new.centre.distance(old.centre) < 0.1)
                .unwrap();
            let exchanged = axes
                .iter()
                .position(|&axis| axis == old.axis)
                .map_or(old.axis, |which| axes[1 - which]);
            assert_eq!(new.axis, exchanged, "{plane:?}");
            let named = before
                .shape
                .cells()
                .filter(|&cell| before.shape.coords(cell)[old.axis] == old.index);
            let mut now_there = named.map(|cell| cell_at(before.centre(cell)).unwrap());
            assert!(
                now_there.all(|cell| after.shape.coords(cell)[new.axis] == new.index),
                "{plane:?}"
            );
        }
    }
}

#[test]
fn the_view_closes_continuously_into_a_cube_within_a_cube_with_every_edge_clear() {
    let at = |step: u16| {
        project(&settled(opening(3), |camera| {
            camera.set_openness(f32::from(step) / 200.0)
        }))
    };
    for (before, after) in (0..200).map(|step| (at(step), at(step + 1))) {
        assert!(
            before
                .shape
                .cells()
                .all(|cell| before.centre(cell).distance(after.centre(cell)) < 12.0)
        );
    }
    let (closed, corners) = (
        at(0),
        (0..16).map(|bits: u32| {
            Vec4::from_array([0, 1, 2, 3].map(|bit| (bits >> bit & 1) as f32 * 2.0 - 1.0))
        }),
    );
    let place = |corner: Vec4| closed.to_screen(corner).position;
    let span = |w: f32| {
        let cube = corners.clone().filter(|corner| corner.w == w).map(place);
        (
            cube.clone().fold(Vec2::MAX, Vec2::min),
            cube.fold(Vec2::MIN, Vec2::max),
        )
    };
    assert!(
        span(1.0).0.cmplt(span(-1.0).0 - 50.0).all()
            && span(1.0).1.cmpgt(span(-1.0).1 + 50.0).all()
    );
    let scene = Scene::new(
        Record::from_moves(Board::default(), "").unwrap().position(),
        &Marks::default(),
    );
    let is_outer = |ends: &[Vec4; 2]| ends.iter().all(|end| end.abs() == Vec4::ONE);
    let edges: Vec<_> = scene
        .primitives
        .iter()
        .filter(|it| it.form() == Form::Edge)
        .map(|it| it.cells)
        .filter(is_outer)
        .collect();
    assert_eq!(edges.len(), 32);
    for (edge, corner) in edges
        .iter()
        .flat_map(|edge| corners.clone().map(move |corner| (edge, corner)))
    {
        assert!(
            edge.contains(&corner)
                || distance_to_segment(place(corner), place(edge[0]), place(edge[1])) > 12.0
        );
    }
}

#[test]
fn no_rotation_or_lens_puts_a_cell_behind_the_eye_or_off_the_screen() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let shape = random.choice(Shape::all().collect::<Vec<_>>()).unwrap();
        let optics = Optics {
            camera_distance: 0.01 + random.f32(),
            w_eye_distance: 0.01 + random.f32(),
            ..Optics::default()
        };
        let view = random.choice([View::Whole, View::Cubes]).unwrap();
        let unfolding = View::Whole.on(shape).unfolding().max(2.0 * random.f32());
        let viewport = Vec2::new(100.0 + 2000.0 * random.f32(), 100.0 + 2000.0 * random.f32());
        let projection = Projection::new(
            &Framing {
                unfolding,
                ..tumbled(shape, view, &mut random).framing(optics)
            },
            viewport,
        );
        for cell in shape.cells() {
            let point = projection.to_screen(lattice_point(shape, cell));
            assert!(
                point.magnification > 0.0
                    && point.position.cmpgt(Vec2::ZERO).all()
                    && point.position.cmplt(viewport).all()
            );
        }
    }
}

#[test]
fn unfolding_is_continuous() {
    let framing = tumbled(
        Shape::default(),
        View::Whole,
        &mut fastrand::Rng::with_seed(2),
    )
    .framing(Optics::default());
    let at = |step: u16| {
        Projection::new(
            &Framing {
                unfolding: f32::from(step) / 200.0,
                ..framing
            },
            SQUARE,
        )
    };
    for step in 0..400 {
        let (before, after) = (at(step), at(step + 1));
        assert!(
            framing
                .shape
                .cells()
                .all(|cell| before.centre(cell).distance(after.centre(cell)) < 20.0),
            "step {step}"
        );
    }
}

#[test]
fn untangling_separates_any_view_and_leaves_a_good_one_alone() {
    let (mut random, usual) = (
        fastrand::Rng::with_seed(3),
        project(&opening(3)).closest_cells(),
    );
    let mut nudged = opening(3);
    nudged.turn(Axes::Screen, Plane::Xw, 0.6);
    assert!(nudged.is_tangled() && settled(nudged, Camera::untangle).is_at_home());
    for _ in 0..50 {
        let camera = settled(
            tumbled(Shape::default(), View::Whole, &mut random),
            Camera::untangle,
        );
        assert!(!camera.is_tangled() && (project(&camera).closest_cells() - usual).abs() < 0.1);
    }
}

#[test]
fn a_presented_line_lies_on_as_few_boards_and_cubes_as_it_can() {
    let board = Board::default();
    for cells in board.lines().map(|line| board.cells_of(line)) {
        let projection = project(&settled(opening(3), |camera| camera.present(cells)));
        let step = lattice_point(board.shape(), cells[1]) - lattice_point(board.shape(), cells[0]);
        let crosses =
            [projection.roles.up, projection.roles.across].map(|axis| axis.dot(step) != 0.0);
        assert_eq!(
            crosses,
            [step.length_squared() > 2.5, step.length_squared() > 3.5],
            "{cells:?}"
        );
    }
}

fn lines_in(scene: &Scene) -> usize {
    scene
        .primitives
        .iter()
        .filter(|primitive| primitive.form() == Form::Segment)
        .count()
        / 2
}

#[test]
fn pointing_at_the_centre_draws_only_the_lines_that_matter() {
    let probe = Shape::default().centre();
    let drawn = |moves: &str| {
        let record = Record::from_moves(Board::default(), moves).unwrap();
        lines_in(&Scene::new(
            record.position(),
            &Marks {
                probe,
                ..Marks::default()
            },
        ))
    };
    assert_eq!(
        ["", "1111 2111", "1111 2111 1211 1121 3112 2213 1313 1132"].map(drawn),
        [0, 2, 4]
    );
}

#[test]
fn a_crowded_contest_marks_only_each_sides_best_cells_with_what_they_score() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = "[Rules \"most-lines,no-centre\"]"
        .parse::<Record>()
        .unwrap()
        .position()
        .clone();
    while let Some(cell) = random.choice(Vec::from_iter(position.legal_moves())) {
        let (mover, scene) = (
            position.to_move().unwrap(),
            Scene::new(
                &position,
                &Marks {
                    threats: true,
                    ..Marks::default()
                },
            ),
        );
        let gain = |cell: Cell| {
            let mut after = position.clone();
            after.play(cell).unwrap();
            after.score(mover) - position.score(mover)
        };
        assert!(
            scene.scores.len() <= 6
                && scene
                    .scores
                    .iter()
                    .all(|&(cell, gains)| gains[mover.index()] == gain(cell))
        );
        assert_eq!(
            scene
                .scores
                .iter()
                .map(|&(cell, _)| gain(cell))
                .max()
                .unwrap_or(0),
            position.legal_moves().map(gain).max().unwrap()
        );
        assert!(
            scene
                .primitives
                .iter()
                .all(|primitive| primitive.form() != Form::Diamond)
        );
        position.play(cell).unwrap();
    }
}

#[test]
fn only_lines_that_can_still_be_completed_are_live() {
    let record: Record = "1111 2222 1211 2111".parse().unwrap();
    let position = record.position();
    let live: Vec<_> = insight::live_lines(position, position.moves()[0]).collect();
    assert_eq!(live.len(), 15 - 2);
    let threats: Vec<_> = insight::threats(position)
        .iter()
        .map(|t| (t.player, insight::explain(position.board(), t.line)))
        .collect();
    let expected = [
        (Player::X, "x stays, y rises, z stays, w stays"),
        (Player::O, "x stays, y rises, z rises, w rises"),
    ];
    assert_eq!(
        threats,
        expected.map(|(player, words)| (player, words.to_owned()))
    );
}

pub fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|c| {
        if c <= 0.04045 {
            c / 12.92
        } else {
            ((c + 0.055) / 1.055).powf(2.4)
        }
    })
}

/// As WCAG defines it.
pub fn contrast(a: Vec3, b: Vec3) -> f32 {
    let [a, b] = [a, b].map(|colour| linear(colour).dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn pieces_and_text_stand_out_and_the_sides_differ_under_colour_blindness() {
    // Machado, Oliveira and Fernandes (2009), by rows: protanopia, deuteranopia and tritanopia.
    let deficiencies = [
        [
            0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052,
        ],
        [
            0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969,
        ],
        [
            1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304,
        ],
    ];
    for palette in Theme::ALL.map(Theme::palette) {
        let [x, o] = Player::BOTH.map(|player| palette.player(player));
        for ink in [x, o, palette.text, palette.muted, palette.good, palette.bad] {
            for ground in [palette.ground, palette.tile, palette.surface] {
                assert!(contrast(ink.0, ground.0) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
        for rows in deficiencies {
            let [x, o] = [x, o].map(|ink| {
                (Mat3::from_cols_array(&rows).transpose() * linear(ink.0))
                    .saturate()
                    .powf(1.0 / 2.2)
            });
            assert!(x.distance(o) > 0.5, "{x} and {o}");
        }
    }
}
