//! What the renderer really draws.

use std::{collections::BTreeMap, fs, sync::Arc};

use assert_cmd::cargo::cargo_bin_cmd;
use egui::{Rect, pos2, vec2};
use glam::{Vec2, Vec3, Vec4};
use hypertac::{
    record::Record,
    render::{BoardDrawing, Gpu, Image, Offscreen, UiFrame},
    rules::{Board, Player, Position, Shape},
    ui::picture::{Shot, Studio},
    view::{
        Axes, Camera, Colour, Effects, Form, Framing, Marks, Optics, Plane, Preset, Primitive,
        Projection, Scene, Theme, View, lattice_point,
    },
};

use crate::{
    driver::{Driver, game},
    view::contrast,
};

const SIDE: u32 = 400;

fn pixel(image: &Image, at: Vec2) -> Vec3 {
    let start = 4 * (at.y as usize * image.size[0] as usize + at.x as usize);
    Vec3::from_array([0, 1, 2].map(|channel| f32::from(image.rgba[start + channel]) / 255.0))
}

fn draw(
    offscreen: &mut Offscreen,
    scene: &Arc<Scene>,
    projection: Projection,
    rect: Rect,
    pixels_per_point: f32,
) -> Image {
    let (id, scene, palette) = (
        egui::Id::unique("test"),
        Arc::clone(scene),
        Theme::HighContrast.palette(),
    );
    let drawing = BoardDrawing {
        id,
        rect,
        scene,
        projection,
        palette,
        effects: Effects::default(),
    };
    let egui::Shape::Callback(callback) = drawing.into() else {
        panic!("a board is a paint callback")
    };
    let primitives = vec![egui::ClippedPrimitive {
        clip_rect: rect,
        primitive: egui::epaint::Primitive::Callback(callback),
    }];
    offscreen.draw(&UiFrame {
        primitives,
        pixels_per_point,
        ground: Colour(Vec3::ZERO),
    });
    offscreen.read().unwrap()
}

fn whole_target() -> Rect {
    Rect::from_min_size(pos2(0.0, 0.0), vec2(SIDE as f32, SIDE as f32))
}

fn balls(balls: &[(Vec4, Vec4)]) -> Arc<Scene> {
    Arc::new(Scene {
        primitives: balls
            .iter()
            .map(|&(at, colour)| Primitive::mark(Form::Ball, at, colour, 0.0, 0.8))
            .collect(),
        ..Scene::default()
    })
}

/// The middle of what is red, and its area.
fn red_blot(image: &Image) -> (Vec2, f32) {
    let points =
        (0..SIDE * SIDE).map(|index| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5);
    let (moment, area) = points
        .map(|at| (at, pixel(image, at).x))
        .fold((Vec2::ZERO, 0.0), |sum, (at, red)| {
            (sum.0 + at * red, sum.1 + red)
        });
    (moment / area, area)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_shader_projects_as_the_cpu_does_at_every_scale() {
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), [SIDE; 2]).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for scale in [1.0, 1.5, 2.0].repeat(30) {
        let shape = Shape::new(random.usize(3..=5), 4).unwrap();
        let mut camera = Camera::new(shape, View::Whole, random.choice(Preset::ALL).unwrap());
        Plane::ALL
            .into_iter()
            .for_each(|plane| camera.turn(Axes::Screen, plane, 6.3 * random.f32()));
        let framing = Framing {
            unfolding: (2.6 * random.f32() - 0.3).clamp(0.0, 2.0),
            zoom: 0.85,
            ..camera.framing(Optics::default())
        };
        let rect = Rect::from_min_max(pos2(13.3, 7.0), whole_target().max / scale);
        let projection = Projection {
            piece_radius: 5.0,
            ..Projection::new(&framing, Vec2::new(rect.width(), rect.height()))
        };
        let cell = shape.cell(random.usize(..shape.cell_count())).unwrap();
        let image = draw(
            &mut offscreen,
            &balls(&[(lattice_point(shape, cell), Vec4::ONE)]),
            projection,
            rect,
            scale,
        );
        let expected = (projection.centre(cell) + Vec2::new(rect.left(), rect.top())) * scale;
        assert!(
            red_blot(&image).0.distance(expected) < 0.1,
            "{:?}, not {expected}",
            red_blot(&image)
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn nearer_things_are_in_front_and_things_far_along_w_are_smaller() {
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), [SIDE; 2]).unwrap();
    let framing =
        Camera::new(Shape::default(), View::Whole, Preset::Nested).framing(Optics::default());
    let projection = Projection::new(&framing, Vec2::splat(SIDE as f32));
    let along = |axis: Vec4| projection.lens.matrix.inverse() * axis * 0.9;
    let (red, green) = (Vec4::X + Vec4::W, Vec4::Y + Vec4::W);
    for order in [
        [(along(Vec4::Z), red), (along(-Vec4::Z), green)],
        [(along(-Vec4::Z), green), (along(Vec4::Z), red)],
    ] {
        assert_eq!(
            pixel(
                &draw(
                    &mut offscreen,
                    &balls(&order),
                    projection,
                    whole_target(),
                    1.0
                ),
                projection.origin
            ),
            Vec3::X
        );
    }
    let [near, far] = [Vec4::W, -Vec4::W].map(|w| {
        red_blot(&draw(
            &mut offscreen,
            &balls(&[(along(w), red)]),
            projection,
            whole_target(),
            1.0,
        ))
        .1
    });
    assert!(near > 2.0 * far, "{near} and {far}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn turning_uploads_no_geometry_and_draw_calls_do_not_grow_with_the_board() {
    let gpu = Gpu::headless().unwrap();
    let stats = ["3^4", "5^4"].map(|shape| {
        let (shape, mut offscreen) = (
            shape.parse().unwrap(),
            Offscreen::new(&gpu, [SIDE; 2]).unwrap(),
        );
        let scene = Arc::new(Scene::new(
            &Position::new(Board::classic(shape)),
            &Marks::default(),
        ));
        let mut camera = Camera::new(shape, View::Whole, Preset::Default);
        for _ in 0..5 {
            camera.turn(Axes::Screen, Plane::Xw, 0.1);
            draw(
                &mut offscreen,
                &scene,
                Projection::new(&camera.framing(Optics::default()), Vec2::splat(400.0)),
                whole_target(),
                1.0,
            );
        }
        offscreen.compositor.stats()
    });
    assert_eq!((stats[0], stats[0].scene_uploads), (stats[1], 1));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn colours_come_out_as_written_and_the_farthest_lit_pieces_keep_their_contrast() {
    let mut studio = Studio::new(&Gpu::headless().unwrap(), [800; 2]).unwrap();
    let record: Record = "1331 3331 2222".parse().unwrap();
    for (theme, view) in Theme::ALL
        .into_iter()
        .flat_map(|theme| [(theme, View::Whole), (theme, View::Flat)])
    {
        let framing =
            Camera::new(Shape::default(), view, Preset::Default).framing(Optics::default());
        let image = studio
            .take(&Shot::still(
                record.position().clone(),
                Marks {
                    theme,
                    ..Marks::default()
                },
                framing,
            ))
            .unwrap();
        assert_eq!(image.rgba[..3], theme.palette().ground.bytes());
        let projection = Projection::new(&framing, Vec2::splat(800.0));
        for player in Player::BOTH {
            let point = projection.to_screen(lattice_point(
                Shape::default(),
                record.position().moves()[player.index()],
            ));
            let radius = projection.piece_radius * point.magnification;
            let centre =
                point.position - Vec2::Y * radius * if view == View::Flat { 0.0 } else { 0.13 };
            let [middle, stroke, beside] =
                [0.0, 0.66, 1.2].map(|right| pixel(&image, centre + Vec2::X * radius * right));
            let (ink, gap) = if player == Player::X {
                (middle, stroke)
            } else {
                (stroke, middle)
            };
            assert!(
                contrast(ink, beside) >= 4.5,
                "{theme:?} {view:?} {player}: {}",
                contrast(ink, beside)
            );
            assert!(contrast(gap, beside) < 2.0, "{player} has lost its shape");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_marks_every_cell_where_it_says_on_vulkan_and_gl() {
    let folder = tempfile::tempdir().unwrap();
    for (backend, view) in ["vulkan", "gl"]
        .into_iter()
        .flat_map(|backend| ["4d", "3-slice", "9-slice"].map(|view| (backend, view)))
    {
        let mut command = cargo_bin_cmd!();
        command.args([
            "render",
            "--rules",
            "no-centre",
            "--size",
            "1500x1000",
            "--view",
            view,
            "--out",
            "a.png",
            "--cells",
            "a.json",
        ]);
        command
            .current_dir(&folder)
            .env("WGPU_BACKEND", backend)
            .env_remove("DISPLAY")
            .assert()
            .success();
        let centres: BTreeMap<String, [f32; 2]> =
            serde_json::from_slice(&fs::read(folder.path().join("a.json")).unwrap()).unwrap();
        let file = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
        let mut rgb = vec![0; 1500 * 1000 * 3];
        png::Decoder::new(file)
            .read_info()
            .unwrap()
            .next_frame(&mut rgb)
            .unwrap();
        assert_eq!((centres.len(), centres.contains_key("2222")), (80, false));
        for (name, [x, y]) in centres {
            let brightest = rgb[3 * (y as usize * 1500 + x as usize)..][..3]
                .iter()
                .max()
                .unwrap();
            assert!(
                *brightest > 55,
                "{name} is not drawn in {view} on {backend}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_device_is_noticed_and_a_new_one_draws_the_same_frame() {
    let mut driver = Driver::new(game("2222 1111"));
    driver.settle();
    let ctx = &driver.harness.ctx;
    let frame = UiFrame::new(
        ctx,
        driver.harness.output().shapes.clone(),
        driver.shared().settings.theme.palette().ground,
    );
    let [before, after] = [(); 2].map(|()| {
        let gpu = Gpu::headless().unwrap();
        let mut offscreen = Offscreen::new(&gpu, [1280, 800]).unwrap();
        offscreen.compositor.restore_fonts(ctx);
        offscreen.draw(&frame);
        let image = offscreen.read().unwrap();
        assert!(!gpu.is_lost());
        gpu.device.destroy();
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        assert!(gpu.is_lost());
        image
    });
    let title = (12..96).flat_map(|x| (16..34).map(move |y| Vec2::new(x as f32, y as f32)));
    let inked = title.filter(|&at| pixel(&after, at).x > 0.5).count();
    assert!(
        before == after && (200..800).contains(&inked),
        "{inked} pixels of the title are inked"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_line_is_drawn_over_a_piece_that_is_not_on_it() {
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), [SIDE; 2]).unwrap();
    let framing =
        Camera::new(Shape::default(), View::Whole, Preset::Default).framing(Optics::default());
    let projection = Projection::new(&framing, Vec2::splat(SIDE as f32));
    let in_front = projection.lens.matrix.inverse() * Vec4::Z;
    let line = Primitive::between(Form::Segment, [-Vec4::W, Vec4::W], Vec4::X + Vec4::W, 0.2);
    let scene = Scene {
        primitives: vec![
            line,
            Primitive::mark(Form::Ball, in_front, Vec4::ONE, 0.0, 1.0),
        ],
        ..Scene::default()
    };
    let image = draw(
        &mut offscreen,
        &Arc::new(scene),
        projection,
        whole_target(),
        1.0,
    );
    assert_eq!(
        [0.0, 6.0].map(|down| pixel(&image, projection.origin + Vec2::Y * down)),
        [Vec3::X, Vec3::ONE]
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_carries_the_names_and_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let strip = |game: &str| {
        let mut command = cargo_bin_cmd!();
        command
            .args(["render", "-", "--size", "800x600", "--out", "a.png"])
            .write_stdin(game);
        command.current_dir(&folder).assert().success();
        let file = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
        let mut rgb = vec![0; 800 * 600 * 3];
        png::Decoder::new(file)
            .read_info()
            .unwrap()
            .next_frame(&mut rgb)
            .unwrap();
        let inked = |xs: std::ops::Range<usize>| {
            xs.flat_map(|x| (0..44).map(move |y| 3 * (800 * y + x)))
                .filter(|&at| rgb[at] > 128)
                .count()
        };
        [inked(0..400), inked(400..800)]
    };
    let [short, long, won] = [
        "[X \"A\"] 2222",
        "[X \"Adalbert\"] 2222",
        "[X \"A\"] 2222 1-0",
    ]
    .map(strip);
    assert!(
        long[0] > short[0] + 100 && short[1] == 0 && won[1] > 200,
        "{short:?} {long:?} {won:?}"
    );
}
