//! Cross-sections, by what must be true of them.

use glam::{Mat4, Vec4};
use hypertac::{
    rules::Shape,
    ui::figures::name_of_section,
    view::section::{Cut, THIN},
};

fn shape(name: &str) -> Shape {
    name.parse().unwrap()
}

/// Cuts at the named angles and at random ones, on every board.
fn cuts() -> Vec<Cut> {
    let mut random = fastrand::Rng::with_seed(4);
    let mut cuts = Vec::new();
    for shape in Shape::all() {
        let dimensions = shape.dimensions();
        cuts.extend((1..=dimensions).map(|axes| Cut::leading(shape, axes, 0.0)));
        for _ in 0..3 {
            let mut turn = Mat4::IDENTITY;
            for (a, b) in (0..dimensions).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let (sin, cos) = (6.0 * random.f32()).sin_cos();
                let mut columns = Vec4::AXES;
                columns[a] = cos * Vec4::AXES[a] + sin * Vec4::AXES[b];
                columns[b] = cos * Vec4::AXES[b] - sin * Vec4::AXES[a];
                turn *= Mat4::from_cols(columns[0], columns[1], columns[2], columns[3]);
            }
            cuts.push(Cut::turned(shape, turn, 0.0));
        }
    }
    cuts
}

#[test]
fn the_named_solids_have_their_faces_edges_and_corners() {
    for (axes, depth, name, parts) in [
        (1, -1.0, "A cube", [6, 12, 8]),
        (1, 0.4, "A cube", [6, 12, 8]),
        (2, -1.0, "A square", [1, 4, 4]),
        (2, 0.0, "A square prism", [6, 12, 8]),
        (3, -1.0, "A line segment", [0, 1, 2]),
        (3, -0.5, "A triangular prism", [5, 9, 6]),
        (3, 0.0, "A hexagonal prism", [8, 18, 12]),
        (4, -1.0, "A point", [0, 0, 1]),
        (4, -0.75, "A tetrahedron", [4, 6, 4]),
        (4, -0.5, "A tetrahedron", [4, 6, 4]),
        (4, -0.25, "A truncated tetrahedron", [8, 18, 12]),
        (4, 0.0, "An octahedron", [8, 12, 6]),
        (4, 0.75, "A tetrahedron", [4, 6, 4]),
    ] {
        let cut = Cut::leading(shape("3x3x3x3"), axes, depth);
        let solid = cut.whole();
        let found = [solid.faces.len(), solid.edges().len(), solid.corners.len()];
        assert_eq!(
            (name_of_section(&cut), found),
            (name, parts),
            "{axes} at {depth}"
        );
    }
}

#[test]
fn a_cube_gives_its_triangle_and_its_hexagon() {
    for (axes, depth, name) in [
        (1, 0.2, "A square"),
        (2, 0.0, "A rectangle"),
        (3, -1.0, "A point"),
        (3, -0.6, "A triangle"),
        (3, -1.0 / 3.0, "A triangle"),
        (3, -0.2, "A hexagon"),
        (3, 0.0, "A regular hexagon"),
    ] {
        assert_eq!(
            name_of_section(&Cut::leading(shape("4x4x4"), axes, depth)),
            name
        );
    }
}

#[test]
fn the_middle_sections_have_their_known_volumes() {
    // A tesseract of side 2: the unit one's are 1, √2, 3√3/4 and 4/3.
    let known = [1.0, 2_f32.sqrt(), 0.75 * 3_f32.sqrt(), 4.0 / 3.0];
    for (axes, unit) in (1..).zip(known) {
        let cut = Cut::leading(shape("3x3x3x3"), axes, 0.0);
        assert!(
            (cut.whole().volume(&cut) - 8.0 * unit).abs() < 1e-3,
            "{axes}"
        );
    }
}

#[test]
fn the_cut_cells_fill_the_section_at_every_depth() {
    for cut in cuts() {
        // Twelfths fall on the walls between cells, and on their corners.
        for depth in (-12..=12)
            .map(|it| it as f32 / 12.0)
            .chain([-0.2, 0.6, 0.137])
        {
            let cut = Cut { depth, ..cut };
            let whole = cut.whole();
            let cells: f32 = cut.cells().map(|(_, solid)| solid.volume(&cut)).sum();
            let volume = whole.volume(&cut);
            assert!(
                (cells - volume).abs() <= 2e-3 * volume + 1e-5,
                "{cells} of {volume}: {cut:?}"
            );
            if whole.faces.len() > 1 {
                let (faces, corners) = (whole.faces.len(), whole.corners.len());
                assert_eq!(faces + corners, whole.edges().len() + 2, "{cut:?}");
            }
        }
    }
}

#[test]
fn the_sections_add_up_to_the_whole_board() {
    const SLICES: usize = 200;
    for cut in cuts() {
        let at = |slice: usize| Cut {
            depth: (2 * slice + 1) as f32 / SLICES as f32 - 1.0,
            ..cut
        };
        let volumes: f32 = (0..SLICES).map(|it| at(it).whole().volume(&at(it))).sum();
        let total = volumes * 2.0 * cut.reach() / SLICES as f32;
        let expected = 16.0 * THIN.powi(4 - cut.shape.dimensions() as i32);
        assert!((total / expected - 1.0).abs() < 2e-3, "{total}: {cut:?}");
    }
}

#[test]
fn corner_first_the_cells_come_in_nine_layers() {
    let shape = shape("3x3x3x3");
    let layer = |step: i32| {
        let cut = Cut::leading(shape, 4, step as f32 / 6.0);
        let is_central = |&cell: &_| cut.share_of(cell).is_some_and(|it| it > 0.99);
        shape.cells().filter(is_central).count()
    };
    assert_eq!(
        Vec::from_iter((-4..=4).map(layer)),
        [1, 4, 10, 16, 19, 16, 10, 4, 1]
    );
}
