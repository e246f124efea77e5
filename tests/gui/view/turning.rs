//! Turning, closing and unfolding the board.

use glam::{Vec2, Vec4};
use hypertac::{
    rules::{Board, Position, Shape},
    view::{
        Axes, Camera, Flick, Form, Layout, Marks, Optics, Plane, Preset, Projection, Scene, View,
        lattice_point,
    },
};

use super::{SQUARE, assert_lines_are_straight, distance_to_segment, opening, project};

fn tumbled(shape: Shape, view: View, random: &mut fastrand::Rng) -> Camera {
    let mut camera = Camera::new(shape, view, Preset::Default);
    for plane in Plane::ALL {
        camera.turn(Axes::Screen, plane, 6.3 * random.f32());
    }
    camera
}

fn settled(mut camera: Camera, change: impl FnOnce(&mut Camera)) -> Camera {
    change(&mut camera);
    camera.advance(0.0, true);
    camera
}

fn with_openness(openness: f32) -> Projection {
    project(&settled(opening(3), |camera| camera.set_openness(openness)))
}

/// The farthest that any cell moves between two pictures.
fn longest_step(before: &Projection, after: &Projection) -> f32 {
    let cells = before.shape.cells();
    let steps = cells.map(|cell| before.centre(cell).distance(after.centre(cell)));
    steps.max_by(f32::total_cmp).unwrap()
}

fn is_corner(point: &Vec4) -> bool {
    point.abs() == Vec4::ONE
}

fn tesseract_corners() -> Vec<Vec4> {
    let shape = Shape::default();
    let points = shape.cells().map(|cell| lattice_point(shape, cell));
    points.filter(is_corner).collect()
}

#[test]
fn a_quarter_turn_ends_in_the_same_picture_with_its_labels_exchanged() {
    let before = project(&opening(4));
    let shape = before.shape;
    assert_eq!(before.labels().len(), 16);
    for (plane, a, b) in [
        (Plane::Xw, 0, 3),
        (Plane::Yw, 1, 3),
        (Plane::Zw, 2, 3),
        (Plane::Zx, 0, 2),
        (Plane::Yz, 1, 2),
        (Plane::Xy, 0, 1),
    ] {
        let camera = settled(opening(4), |camera| camera.quarter_turn(plane, true));
        let after = project(&camera);
        assert_eq!(after.tidiness, 1.0);
        let mut axis_in_place_of = [0, 1, 2, 3];
        axis_in_place_of.swap(a, b);
        let cell_in_place_of = |old| {
            let mut cells = shape.cells();
            let new = cells.find(|&new| after.centre(new).distance(before.centre(old)) < 0.1);
            new.expect("every place still has a cell")
        };
        for old in before.labels() {
            let mut labels = after.labels().into_iter();
            let new = labels.find(|new| new.centre.distance(old.centre) < 0.1);
            let new = new.expect("every place still has a label");
            assert_eq!(new.axis, axis_in_place_of[old.axis], "{plane:?}");
            for cell in shape.cells() {
                if shape.coords(cell)[old.axis] == old.index {
                    let coords = shape.coords(cell_in_place_of(cell));
                    assert_eq!(coords[new.axis], new.index, "{plane:?}");
                }
            }
        }
    }
}

#[test]
fn closing_is_continuous() {
    let at = |step: u16| with_openness(f32::from(step) / 200.0);
    for step in 0..200 {
        assert!(longest_step(&at(step), &at(step + 1)) < 12.0, "step {step}");
    }
}

#[test]
fn unfolding_is_continuous() {
    let mut random = fastrand::Rng::with_seed(2);
    let camera = tumbled(Shape::default(), View::Whole, &mut random);
    let at = |step: u16| {
        let mut framing = camera.framing(Optics::default());
        framing.unfolding = f32::from(step) / 200.0;
        Projection::new(&framing, SQUARE)
    };
    for step in 0..400 {
        assert!(longest_step(&at(step), &at(step + 1)) < 20.0, "step {step}");
    }
}

#[test]
fn the_closed_view_is_a_cube_within_a_cube() {
    let closed = with_openness(0.0);
    let bounds_of_cube = |w: f32| {
        let mut min = Vec2::MAX;
        let mut max = Vec2::MIN;
        for corner in tesseract_corners() {
            if corner.w == w {
                min = min.min(closed.to_screen(corner).position);
                max = max.max(closed.to_screen(corner).position);
            }
        }
        (min, max)
    };
    let (outer_min, outer_max) = bounds_of_cube(1.0);
    let (inner_min, inner_max) = bounds_of_cube(-1.0);
    assert!((inner_min - outer_min).min_element() > 50.0);
    assert!((outer_max - inner_max).min_element() > 50.0);
}

#[test]
fn in_the_closed_view_every_edge_clears_every_other_corner() {
    let closed = with_openness(0.0);
    let place = |point: Vec4| closed.to_screen(point).position;
    let mut edges = Scene::new(&Position::new(Board::default()), &Marks::default()).primitives;
    edges.retain(|edge| edge.form() == Form::Edge && edge.cells.iter().all(is_corner));
    assert_eq!(edges.len(), 32);
    for edge in edges {
        let [from, to] = edge.cells;
        for corner in tesseract_corners() {
            if corner != from && corner != to {
                assert!(distance_to_segment(place(corner), place(from), place(to)) > 12.0);
            }
        }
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
        let mut framing = tumbled(shape, view, &mut random).framing(optics);
        framing.pose.openness = (2.0 * random.f32()).min(1.0);
        if shape.dimensions() > 2 && random.bool() {
            framing.layout = Layout::Rods;
        }
        framing.unfolding = unfolding;
        let projection = Projection::new(&framing, viewport);
        for cell in shape.cells() {
            let point = projection.to_screen(lattice_point(shape, cell));
            assert!(point.magnification > 0.0);
            assert!(point.position.cmpgt(Vec2::ZERO).all());
            assert!(point.position.cmplt(viewport).all());
        }
    }
}

#[test]
fn untangling_separates_any_view_and_takes_a_nudged_one_home() {
    let mut nudged = opening(3);
    nudged.turn(Axes::Screen, Plane::Xw, 0.6);
    assert!(nudged.is_tangled());
    assert!(settled(nudged, Camera::untangle).is_at_home());

    let usual = project(&opening(3)).closest_cells();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50 {
        let tangled = tumbled(Shape::default(), View::Whole, &mut random);
        let camera = settled(tangled, Camera::untangle);
        assert!(!camera.is_tangled());
        assert!((project(&camera).closest_cells() - usual).abs() < 0.1);
    }
}

#[test]
fn a_presented_line_lies_on_as_few_boards_and_cubes_as_it_can() {
    let board = Board::default();
    for line in board.lines() {
        let cells = board.cells_of(line);
        let present = |camera: &mut Camera| {
            if let Some(pose) = camera.plainer_pose(cells) {
                camera.go_to(pose);
            }
        };
        let roles = project(&settled(opening(3), present)).roles;
        let step = lattice_point(board.shape(), cells[1]) - lattice_point(board.shape(), cells[0]);
        let changing_axes = step
            .to_array()
            .iter()
            .filter(|&&along| along != 0.0)
            .count();
        let leaves_its_board = roles.up.dot(step) != 0.0;
        let leaves_its_cube = roles.across.dot(step) != 0.0;
        assert_eq!(leaves_its_board, changing_axes > 2, "{cells:?}");
        assert_eq!(leaves_its_cube, changing_axes > 3, "{cells:?}");
    }
}

#[test]
fn lines_are_straight_in_any_mix_of_planes_and_between_any_two_views() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let mut framing =
            tumbled(Shape::default(), View::Whole, &mut random).framing(Optics::default());
        framing.unfolding = 2.0 * random.f32();
        framing.pose.openness = random.f32();
        assert_lines_are_straight(&Projection::new(&framing, SQUARE));
    }
}

#[test]
fn no_cell_jumps_in_a_turn_in_any_plane() {
    for view in [View::Whole, View::Cubes, View::Flat] {
        for axes in [Axes::Board, Axes::Screen] {
            for plane in Plane::ALL {
                let mut camera = Camera::new(Shape::default(), view, Preset::Default);
                for step in 0..400 {
                    let before = project(&camera);
                    camera.turn(axes, plane, 0.005);
                    let moved = longest_step(&before, &project(&camera));
                    assert!(moved < 14.0, "{view:?} {plane:?} step {step}: {moved}");
                }
            }
        }
    }
}

#[test]
fn a_board_that_is_let_go_carries_on_and_then_settles() {
    let let_go = |radians: f32, rate: f32| {
        let mut camera = opening(3);
        camera.turn(Axes::Board, Plane::Xw, radians);
        camera.settle(Flick {
            axes: Axes::Board,
            rates: [(Plane::Xw, rate), (Plane::Xw, 0.0)],
        });
        camera
    };
    let angle = |camera: &Camera| camera.shown_turn().x_axis.w.asin();

    let mut gentle = let_go(0.4, 1.5);
    gentle.advance(0.05, false);
    assert!(angle(&gentle) > 0.43, "{}", angle(&gentle));
    gentle.advance(1.0, false);
    assert!(gentle.is_at_home() && !gentle.is_moving());

    let quarter = settled(opening(3), |camera| camera.quarter_turn(Plane::Xw, true));
    for (radians, rate) in [(0.4, 4.0), (0.9, 0.0), (1.9, 0.0), (1.5, 1e9)] {
        let camera = settled(let_go(radians, rate), |_| {});
        assert!(camera.pose().looks_like(quarter.pose()), "{radians} {rate}");
    }
}

#[test]
fn dragging_the_board_over_the_top_and_back_undoes_itself() {
    let mut camera = opening(3);
    camera.turn(Axes::Screen, Plane::Yz, 2.0);
    assert!(
        project(&camera).lens.tile[2].y > 0.0,
        "tiles are upside down"
    );
    assert_ne!(project(&camera).roles.up.abs(), Vec4::Z);
    camera.turn(Axes::Screen, Plane::Yz, -2.0);
    assert!(camera.is_at_home());
}
