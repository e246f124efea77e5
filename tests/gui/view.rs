//! Geometry and colour, on the CPU.

use glam::{Mat3, Vec2, Vec3};
use hypertac::{
    record::Record,
    rules::{Board, Player, Shape},
    view::{
        Axes, Camera, Framing, Optics, Plane, Preset, Projection, Theme, View, distance_to_segment, insight,
        lattice_point, present_line, untangle,
    },
};

const SQUARE: Vec2 = Vec2::splat(800.0);

fn project(camera: &Camera) -> Projection {
    Projection::new(&camera.framing(Optics::default()), SQUARE)
}

fn tumbled(shape: Shape, view: View, random: &mut fastrand::Rng) -> Camera {
    let mut camera = Camera::new(shape, view, Preset::Default);
    Plane::ALL.into_iter().for_each(|plane| camera.turn(Axes::Screen, plane, 6.3 * random.f32()));
    camera
}

#[test]
fn every_board_opens_well_separated_in_every_view() {
    let closest = |shape, view, preset| project(&Camera::new(shape, view, preset)).closest_cells();
    for shape in Shape::all() {
        for &view in View::offered(shape) {
            let least = if view == View::Whole { [40.0, 30.0, 25.0][shape.width() - 3] } else { 15.0 };
            let found = closest(shape, view, Preset::Default);
            assert!(found >= least, "{shape} {view:?}: {found}");
        }
        assert!(closest(shape, View::Whole, Preset::Spread) >= closest(shape, View::Whole, Preset::Default), "{shape}");
    }
    assert!(closest(Shape::default(), View::Whole, Preset::Spread) >= 55.0);
    assert!(closest(Shape::default(), View::Whole, Preset::Nested) >= 22.0);
}

#[test]
fn no_rotation_or_lens_puts_a_cell_behind_the_eye_or_off_the_screen() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let shape = random.choice(Shape::all().collect::<Vec<_>>()).unwrap();
        let optics =
            Optics { camera_distance: 0.01 + random.f32(), w_eye_distance: 0.01 + random.f32(), ..Optics::default() };
        let view = random.choice([View::Whole, View::Cubes]).unwrap();
        let unfolding = View::Whole.on(shape).unfolding().max(2.0 * random.f32());
        let viewport = Vec2::new(100.0 + 2000.0 * random.f32(), 100.0 + 2000.0 * random.f32());
        let projection =
            Projection::new(&Framing { unfolding, ..tumbled(shape, view, &mut random).framing(optics) }, viewport);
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
    let framing = tumbled(Shape::default(), View::Whole, &mut fastrand::Rng::with_seed(2)).framing(Optics::default());
    let at = |step: u16| Projection::new(&Framing { unfolding: f32::from(step) / 200.0, ..framing }, SQUARE);
    for step in 0..400 {
        let (before, after) = (at(step), at(step + 1));
        assert!(
            framing.shape.cells().all(|cell| before.centre(cell).distance(after.centre(cell)) < 20.0),
            "step {step}"
        );
    }
}

#[test]
fn untangling_separates_any_view_and_leaves_a_good_one_alone() {
    let (shape, mut random) = (Shape::default(), fastrand::Rng::with_seed(3));
    assert_eq!(untangle(shape, Preset::Default.pose(shape)), Preset::Default.pose(shape));
    for _ in 0..12 {
        let mut camera = tumbled(shape, View::Whole, &mut random);
        camera.go_to_pose(View::Whole, untangle(shape, camera.subject().unwrap().1));
        camera.advance(0.0, true);
        assert!(project(&camera).closest_cells() >= 28.0, "{}", project(&camera).closest_cells());
    }
}

#[test]
fn a_presented_line_is_long_and_clear_of_other_cells() {
    let board = Board::default();
    for cells in board.lines().step_by(17).map(|line| board.cells_of(line)) {
        let mut camera = Camera::new(board.shape(), View::Whole, Preset::Default);
        camera.go_to_pose(View::Whole, present_line(board.shape(), camera.subject().unwrap().1, cells));
        camera.advance(0.0, true);
        let projection = project(&camera);
        let [from, to] = [cells[0], cells[2]].map(|cell| projection.centre(cell));
        let others = board.shape().cells().filter(|cell| !cells.contains(cell));
        let clearance =
            others.map(|cell| distance_to_segment(projection.centre(cell), from, to)).fold(f32::MAX, f32::min);
        assert!(
            from.distance(to) > 300.0 && clearance > 12.0,
            "{cells:?}: {} long, {clearance} clear",
            from.distance(to)
        );
    }
}

#[test]
fn only_lines_that_can_still_be_completed_are_live() {
    let record: Record = "1111 2222 1211 2111".parse().unwrap();
    let position = record.position();
    let live: Vec<_> = insight::live_lines(position, position.moves()[0]).collect();
    assert_eq!(live.len(), 15 - 2);
    let threats: Vec<_> =
        insight::threats(position).iter().map(|t| (t.player, insight::explain(position.board(), t.line))).collect();
    let expected =
        [(Player::X, "x stays, y rises, z stays, w stays"), (Player::O, "x stays, y rises, z rises, w rises")];
    assert_eq!(threats, expected.map(|(player, words)| (player, words.to_owned())));
}

pub fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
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
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];
    for palette in Theme::ALL.map(Theme::palette) {
        let [x, o] = Player::BOTH.map(|player| palette.player(player));
        for ink in [x, o, palette.text, palette.muted, palette.good, palette.bad] {
            for ground in [palette.ground, palette.glow, palette.surface] {
                assert!(contrast(ink.0, ground.0) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
        for rows in deficiencies {
            let [x, o] =
                [x, o].map(|ink| (Mat3::from_cols_array(&rows).transpose() * linear(ink.0)).saturate().powf(1.0 / 2.2));
            assert!(x.distance(o) > 0.5, "{x} and {o}");
        }
    }
}
