//! What the renderer draws of a turned board, and the effects that are meant for a GPU.

use std::{collections::BTreeMap, fs, sync::Arc};

use assert_cmd::cargo::cargo_bin_cmd;
use glam::{Vec2, Vec3, Vec4};
use hypertac::{
    record::Record,
    render::{Gpu, Image, Offscreen},
    rules::{Board, Player, Position},
    ui::picture::{Shot, Studio},
    view::{
        Axes, Camera, Detail, Form, Marks, Optics, Plane, Preset, Projection, Scene, Theme, View,
        lattice_point,
    },
};

use crate::pixels::{SIDE, draw_whole, pixel};

fn every_pixel(side: u32, step: usize) -> impl Iterator<Item = Vec2> {
    let steps = (0..side).step_by(step).map(|at| at as f32 + 0.5);
    steps
        .clone()
        .flat_map(move |y| steps.clone().map(move |x| Vec2::new(x, y)))
}

fn shot(text: &str, view: View, turn: impl FnOnce(&mut Camera)) -> Shot {
    let position = text.parse::<Record>().unwrap().position().clone();
    let mut camera = Camera::for_board(position.board(), view, Preset::Default);
    turn(&mut camera);
    camera.advance(0.0, true);
    Shot::still(
        position,
        Marks::default(),
        camera.framing(Optics::default()),
    )
}

fn is_like(image: &Image, at: Vec2, player: Player) -> bool {
    let ink = Theme::Dark.palette().player(player).0;
    pixel(image, at).distance(ink) < 0.25
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_click_finds_the_tile_that_is_drawn_there_at_any_angle() {
    let mut offscreen = Offscreen::new(&Gpu::headless().unwrap(), [SIDE; 2]).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let empty = Position::new(Board::default());
    let shape = empty.board().shape();
    for round in 0..12 {
        // Each tile is red or blue at random, and nothing else is drawn.
        let is_red: Vec<bool> = shape.cells().map(|_| random.bool()).collect();
        let mut scene = Scene::new(&empty, &Marks::default());
        let tiles = &mut scene.primitives;
        tiles.retain(|part| part.form() == Form::Tile && !part.is_lavish());
        for (tile, &is_red) in tiles.iter_mut().zip(&is_red) {
            let colour = if is_red { Vec3::X } else { Vec3::Z };
            tile.colour = colour.extend(1.0);
            tile.rim = colour.extend(0.0);
            tile.closed = colour.extend(tile.closed.w);
        }
        let view = [View::Whole, View::Cubes, View::Flat][round % 3];
        let preset = [Preset::Default, Preset::Nested][usize::from(round >= 9)];
        let mut camera = Camera::new(shape, view, preset);
        for _ in 0..=round / 3 {
            let plane = random.choice(Plane::ALL).unwrap();
            camera.turn(Axes::Board, plane, 6.3 * random.f32());
        }
        let framing = camera.framing(Optics::default());
        let projection = Projection::new(&framing, Vec2::splat(SIDE as f32));
        let image = draw_whole(&mut offscreen, &Arc::new(scene), projection);

        let [mut right, mut wrong] = [0; 2];
        for at in every_pixel(SIDE, 3) {
            let colour = pixel(&image, at);
            // An edge is a mix, and says nothing.
            if colour.max_element() > 0.3 && colour.x.min(colour.z) == 0.0 {
                let picked = projection.pick(at, &empty, shape.cells());
                if picked.is_some_and(|cell| is_red[cell.index()] == (colour.x > 0.0)) {
                    right += 1;
                } else {
                    wrong += 1;
                }
            }
        }
        assert!(
            right > 150 && wrong * 50 < right,
            "{round}: {wrong} of {right}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_piece_is_seen_on_its_tile_through_a_turn_unless_another_tile_hides_it() {
    let mut studio = Studio::new(&Gpu::headless().unwrap(), [600; 2]).unwrap();
    let [mut shown, mut hidden] = [0; 2];
    for degrees in (0..90u8).step_by(3) {
        let radians = f32::from(degrees).to_radians();
        let turn = |camera: &mut Camera| camera.turn(Axes::Board, Plane::Xw, radians);
        let shot = shot("[SetupX \"1121 2212 1223\"]", View::Whole, turn);
        let image = studio.take(&shot).unwrap();
        let projection = Projection::new(&shot.framing, Vec2::splat(600.0));
        for cell in shot.position.pieces(Player::X) {
            let on_tile = projection.to_screen(lattice_point(projection.shape, cell));
            let raised = projection.standing * projection.piece_radius * on_tile.magnification;
            let at = on_tile.position - Vec2::Y * raised;
            let cells = projection.shape.cells();
            let is_front =
                |by: &Vec2| projection.pick(at + *by, &shot.position, cells.clone()) == Some(cell);
            let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| 2.0 * way);
            match around.iter().filter(|by| is_front(by)).count() {
                4 => {
                    assert!(is_like(&image, at, Player::X), "{cell:?} at {degrees}°");
                    shown += 1;
                }
                0 => hidden += usize::from(!is_like(&image, at, Player::X)),
                _ => {}
            }
        }
    }
    assert!(shown > 50 && hidden > 0, "{shown} and {hidden}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn relays_frame_goes_round_the_tiles_to_play_on_however_they_are_sliced() {
    let mut studio = Studio::new(&Gpu::headless().unwrap(), [700; 2]).unwrap();
    for view in [View::Whole, View::Cubes, View::Flat] {
        for planes in [&[][..], &[Plane::Xw], &[Plane::Zx], &[Plane::Xw, Plane::Yz]] {
            let turn = |camera: &mut Camera| {
                for &plane in planes {
                    camera.quarter_turn(plane, true);
                }
            };
            let text = "[Rules \"relay\"] [SetupO \"1111\"] [SetupBoard \"13\"]";
            let shot = shot(text, view, turn);
            let image = studio.take(&shot).unwrap();
            let projection = Projection::new(&shot.framing, Vec2::splat(700.0));
            let legal: Vec<Vec4> = shot
                .position
                .legal_moves()
                .map(|cell| lattice_point(projection.shape, cell))
                .collect();
            let roles = projection.roles;
            for &point in &legal {
                for way in [roles.right, roles.front, -roles.right, -roles.front] {
                    let side = projection.to_screen(point + way / 2.0).position;
                    let is_framed = is_like(&image, side, Player::X);
                    let is_outside = !legal.contains(&(point + way));
                    assert_eq!(is_framed, is_outside, "{view:?} {planes:?} {point} {way}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_costly_effects_are_on_only_with_a_gpu_unless_they_are_forced() {
    let gpu = Gpu::headless().unwrap();
    let is_software = gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    let mut studio = Studio::new(&gpu, [400; 2]).unwrap();
    let [auto, plain, full] = [Detail::Auto, Detail::Plain, Detail::Full].map(|detail| {
        let won = shot("2222 1111 1211 3131 3233", View::Whole, |_| {});
        studio.take(&Shot { detail, ..won }).unwrap()
    });
    assert!(auto == *if is_software { &plain } else { &full });
    let change = |at: Vec2| pixel(&plain, at).distance(pixel(&full, at));
    let changed = every_pixel(400, 1).filter(|&at| change(at) > 0.02).count();
    assert!(changed > 400 * 400 / 4, "{changed}");
    // They are light and shade, and hide nothing.
    assert!(every_pixel(400, 1).all(|at| change(at) < 0.55));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_makes_its_turns_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let centres = |turns: &[&str]| -> BTreeMap<String, [f32; 2]> {
        let mut command = cargo_bin_cmd!();
        command.args(["render", "--size", "300x300", "--out", "a.png"]);
        command.args(["--cells", "a.json"]).current_dir(&folder);
        for turn in turns {
            command.args(["--turn", turn]);
        }
        command.assert().success();
        serde_json::from_slice(&fs::read(folder.path().join("a.json")).unwrap()).unwrap()
    };
    let apart = |a: [f32; 2], b: [f32; 2]| Vec2::from(a).distance(b.into());
    let unturned = centres(&[]);
    // A quarter turn in xw carries x towards w.
    assert!(apart(centres(&["xw=35", "XW=55"])["3222"], unturned["2223"]) < 0.1);
    let [one_way, other_way] = [["xw=90", "yw=-90"], ["yw=-90", "xw=90"]].map(|it| centres(&it));
    assert!(apart(one_way["3222"], other_way["3222"]) > 10.0);
}

#[test]
fn render_names_what_is_wrong_with_a_turn() {
    for (board, turn, cause) in [
        ("3^4", "xw", "written like xw=35"),
        ("3^4", "xx=3", "the planes are"),
        ("3^4", "xw=NaN", "a number of degrees"),
        ("4^3", "xw=35", "a 4x4x4 board cannot be turned in xw"),
    ] {
        let mut command = cargo_bin_cmd!();
        command.args(["render", "--out", "a.png", "--board", board, "--turn", turn]);
        let output = command.assert().failure().get_output().clone();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{turn}"
        );
    }
}
