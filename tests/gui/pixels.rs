//! What the renderer really draws.

use std::{collections::BTreeMap, fs, ops::Range, path::Path, sync::Arc};

use assert_cmd::cargo::cargo_bin_cmd;
use egui::{Rect, pos2, vec2};
use glam::{Vec2, Vec3, Vec4};
use hypertac::{
    record::Record,
    render::{BoardDrawing, Gpu, Image, Offscreen, UiFrame},
    rules::{Board, Player, Position, Shape},
    ui::picture::{Shot, Studio},
    view::{
        Axes, Camera, Colour, Detail, Effects, Form, Framing, Marks, Optics, Plane, Preset,
        Primitive, Projection, Scene, Theme, View, lattice_point,
    },
};

use crate::{
    driver::{Driver, game},
    view::colour::contrast,
};

pub const SIDE: u32 = 400;
const RED: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);
const GREEN: Vec4 = Vec4::new(0.0, 1.0, 0.0, 1.0);

pub fn pixel(image: &Image, at: Vec2) -> Vec3 {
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
    let drawing = BoardDrawing {
        id: egui::Id::unique("test"),
        rect,
        scene: Arc::clone(scene),
        projection,
        palette: Theme::HighContrast.palette(),
        effects: Effects::default(),
        detail: Detail::Plain,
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

/// On the whole of the target, at one pixel to a point.
pub fn draw_whole(offscreen: &mut Offscreen, scene: &Arc<Scene>, projection: Projection) -> Image {
    let target = Rect::from_min_size(pos2(0.0, 0.0), vec2(SIDE as f32, SIDE as f32));
    draw(offscreen, scene, projection, target, 1.0)
}

/// Three bytes a pixel.
pub fn read_png(path: &Path) -> Vec<u8> {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgb).unwrap();
    rgb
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
    let mut moment = Vec2::ZERO;
    let mut area = 0.0;
    for y in 0..SIDE {
        for x in 0..SIDE {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let red = pixel(image, at).x;
            moment += at * red;
            area += red;
        }
    }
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
        for plane in Plane::ALL {
            camera.turn(Axes::Screen, plane, 6.3 * random.f32());
        }
        let framing = Framing {
            unfolding: (2.6 * random.f32() - 0.3).clamp(0.0, 2.0),
            zoom: 0.85,
            ..camera.framing(Optics::default())
        };
        let rect = Rect::from_min_max(pos2(13.3, 7.0), pos2(SIDE as f32, SIDE as f32) / scale);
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
        let (centre, _) = red_blot(&image);
        assert!(centre.distance(expected) < 0.1, "{centre}, not {expected}");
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
    let in_front = (along(Vec4::Z), RED);
    let behind = (along(-Vec4::Z), GREEN);
    for order in [[in_front, behind], [behind, in_front]] {
        let image = draw_whole(&mut offscreen, &balls(&order), projection);
        assert_eq!(pixel(&image, projection.origin), RED.truncate());
    }
    let mut area_at = |w: Vec4| {
        let image = draw_whole(&mut offscreen, &balls(&[(along(w), RED)]), projection);
        let (_, area) = red_blot(&image);
        area
    };
    let near = area_at(Vec4::W);
    let far = area_at(-Vec4::W);
    assert!(near > 2.0 * far, "{near} and {far}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn turning_uploads_no_geometry_and_draw_calls_do_not_grow_with_the_board() {
    let gpu = Gpu::headless().unwrap();
    let stats_of_turning = |shape: &str| {
        let shape = shape.parse().unwrap();
        let mut offscreen = Offscreen::new(&gpu, [SIDE; 2]).unwrap();
        let position = Position::new(Board::classic(shape));
        let scene = Arc::new(Scene::new(&position, &Marks::default()));
        let mut camera = Camera::new(shape, View::Whole, Preset::Default);
        for _ in 0..5 {
            camera.turn(Axes::Screen, Plane::Xw, 0.1);
            let framing = camera.framing(Optics::default());
            let projection = Projection::new(&framing, Vec2::splat(SIDE as f32));
            draw_whole(&mut offscreen, &scene, projection);
        }
        offscreen.compositor.stats()
    };
    let small = stats_of_turning("3^4");
    assert_eq!(small.scene_uploads, 1);
    assert_eq!(stats_of_turning("5^4"), small);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn colours_come_out_as_written_and_the_farthest_lit_pieces_keep_their_contrast() {
    let mut studio = Studio::new(&Gpu::headless().unwrap(), [800; 2]).unwrap();
    let record: Record = "1331 3331 2222".parse().unwrap();
    for theme in Theme::ALL {
        for view in [View::Whole, View::Flat] {
            let framing =
                Camera::new(Shape::default(), view, Preset::Default).framing(Optics::default());
            let marks = Marks {
                theme,
                ..Marks::default()
            };
            let shot = Shot::still(record.position().clone(), marks, framing);
            let image = studio.take(&shot).unwrap();
            assert_eq!(image.rgba[..3], theme.palette().ground.bytes());
            let projection = Projection::new(&framing, Vec2::splat(800.0));
            for player in Player::BOTH {
                let cell = record.position().moves()[player.index()];
                let point = projection.to_screen(lattice_point(Shape::default(), cell));
                let radius = projection.piece_radius * point.magnification;
                let centre = point.position - Vec2::Y * radius * projection.standing;
                let to_the_right = |radii: f32| {
                    let along = projection.piece_plane * Vec2::X * radius * radii;
                    pixel(&image, centre + along)
                };
                let (ink, gap) = match player {
                    Player::X => (to_the_right(0.0), to_the_right(-0.66)),
                    Player::O => (to_the_right(0.66), to_the_right(0.0)),
                };
                let beside = to_the_right(-1.1);
                assert!(
                    contrast(ink, beside) >= 4.5,
                    "{theme:?} {view:?} {player}: {}",
                    contrast(ink, beside)
                );
                assert!(contrast(gap, beside) < 2.0, "{player} has lost its shape");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_marks_every_cell_where_it_says_on_vulkan_and_gl() {
    let folder = tempfile::tempdir().unwrap();
    for backend in ["vulkan", "gl"] {
        for view in ["4d", "3-slice", "9-slice"] {
            let mut command = cargo_bin_cmd!();
            command.args(["render", "--rules", "no-centre", "--view", view]);
            command.args(["--size", "1500x1000", "--out", "a.png", "--cells", "a.json"]);
            command
                .current_dir(&folder)
                .env("WGPU_BACKEND", backend)
                .env_remove("DISPLAY")
                .assert()
                .success();
            let centres: BTreeMap<String, [f32; 2]> =
                serde_json::from_slice(&fs::read(folder.path().join("a.json")).unwrap()).unwrap();
            let rgb = read_png(&folder.path().join("a.png"));
            assert_eq!(centres.len(), 80);
            assert!(!centres.contains_key("2222"));
            for (name, [x, y]) in centres {
                let start = 3 * (y as usize * 1500 + x as usize);
                let is_drawn = rgb[start..start + 3].iter().any(|&channel| channel > 55);
                assert!(is_drawn, "{name} is not drawn in {view} on {backend}");
            }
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
        driver.services().settings.theme.palette().ground,
    );
    let draw_then_lose_the_device = || {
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
    };
    let before = draw_then_lose_the_device();
    let after = draw_then_lose_the_device();
    assert!(before == after);
    let title = (12..96).flat_map(|x| (16..34).map(move |y| Vec2::new(x as f32, y as f32)));
    let inked = title.filter(|&at| pixel(&after, at).x > 0.5).count();
    assert!(
        (200..800).contains(&inked),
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
    let line = Primitive::between(Form::Segment, [-Vec4::W, Vec4::W], RED, 0.2);
    let scene = Scene {
        primitives: vec![
            line,
            Primitive::mark(Form::Ball, in_front, Vec4::ONE, 0.0, 1.0),
        ],
        ..Scene::default()
    };
    let image = draw_whole(&mut offscreen, &Arc::new(scene), projection);
    let on_the_line = pixel(&image, projection.origin);
    let just_below = pixel(&image, projection.origin + Vec2::Y * 6.0);
    assert_eq!(on_the_line, RED.truncate());
    assert_eq!(just_below, Vec3::ONE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_carries_the_names_and_the_result() {
    let folder = tempfile::tempdir().unwrap();
    // How many pixels are inked in the caption's row of names, and in its row for the result.
    let ink_in_caption = |game: &str| {
        let mut command = cargo_bin_cmd!();
        command
            .args(["render", "-", "--size", "800x600", "--out", "a.png"])
            .write_stdin(game);
        command.current_dir(&folder).assert().success();
        let rgb = read_png(&folder.path().join("a.png"));
        let inked = |rows: Range<usize>| {
            let pixels = 800 * rows.start..800 * rows.end;
            pixels.filter(|&pixel| rgb[3 * pixel] > 128).count()
        };
        (inked(0..32), inked(32..52))
    };
    let (short_name, no_result) = ink_in_caption("[X \"A\"] 2222");
    let (long_name, _) = ink_in_caption("[X \"Adalbert\"] 2222");
    let (_, result) = ink_in_caption("[X \"A\"] 2222 1-0");
    assert!(long_name > short_name + 100, "{long_name} and {short_name}");
    assert_eq!(no_result, 0);
    assert!(result > 200, "{result}");
}
