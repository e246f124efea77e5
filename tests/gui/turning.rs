//! Turning the board by hand: the wheels, the drags, and letting go.

use std::{
    rc::Rc,
    sync::{Arc, Mutex},
};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Role, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec4;
use hypertac::{
    app::{App, Launch},
    modes::{Action, CameraAction, Start, catalogue::RELAY_COURSE},
    store::Settings,
    system::{desktop::Desktop, disk::Folders, sound::Speaker},
    view::{Camera, Layer, View},
};
use tempfile::TempDir;

use crate::{
    driver::{Driver, WIDE, game, new_home},
    phone::finger,
};

const ALL_VIEWS: [View; 3] = [View::Whole, View::Cubes, View::Flat];

fn camera(driver: &Driver) -> &Camera {
    &driver.services().board.camera
}

fn drag_wheel(driver: &mut Driver, plane: &str, by: f32, modifiers: Modifiers) {
    let from = driver.rect_of(&format!("Turn in {plane}")).center();
    let path = [from, from + vec2(by / 2.0, 0.0), from + vec2(by, 0.0)];
    driver.drag(&path, PointerButton::Primary, modifiers);
    driver.settle();
}

fn configure(driver: &mut Driver, change: impl FnOnce(&mut Settings)) {
    let mut settings = driver.services().settings.clone();
    change(&mut settings);
    driver.perform(Action::Configure(settings));
}

#[test]
fn each_wheel_exchanges_its_axis_with_w_in_every_view_and_one_click_goes_home() {
    for view in ALL_VIEWS {
        for size in [WIDE, vec2(800.0, 600.0)] {
            let mut driver = Driver::open(new_home(), Launch::default(), size, 1.0);
            driver.perform(CameraAction::Show(view));
            for (plane, axis) in [("xw", Vec4::X), ("yw", Vec4::Y), ("zw", Vec4::Z)] {
                drag_wheel(&mut driver, plane, 100.0, Modifiers::NONE);
                assert!(!camera(&driver).is_tangled(), "{plane} {view:?}");
                assert_eq!(driver.projection().roles.across, axis, "{view:?}");
                assert!(driver.shows("Turned: "));
                driver.click("Reset view");
                assert!(camera(&driver).is_at_home());
                driver.settle();
            }
            assert_eq!(driver.moves(), "");
        }
    }
}

#[test]
fn a_short_drag_springs_back_unless_alt_or_the_setting_keeps_it() {
    let mut driver = Driver::new(Launch::default());
    drag_wheel(&mut driver, "xw", 30.0, Modifiers::NONE);
    assert!(camera(&driver).is_at_home());

    drag_wheel(&mut driver, "xw", 30.0, Modifiers::ALT);
    assert!(camera(&driver).is_tangled());
    driver.play("3133");
    assert_eq!(driver.moves(), "3133");
    driver.click("Untangle");
    assert!(camera(&driver).is_at_home());

    configure(&mut driver, |settings| settings.settle_after_drag = false);
    drag_wheel(&mut driver, "xw", 30.0, Modifiers::NONE);
    assert!(camera(&driver).is_tangled());
}

#[test]
fn a_finger_turns_a_wheel() {
    let mut driver = Driver::open(new_home(), Launch::default(), vec2(360.0, 640.0), 1.0);
    let from = driver.rect_of("Turn in yw").center();
    finger(&mut driver, 0, TouchPhase::Start, from);
    finger(&mut driver, 0, TouchPhase::Move, from + vec2(50.0, 0.0));
    assert!(camera(&driver).is_tangled());
    finger(&mut driver, 0, TouchPhase::Move, from + vec2(110.0, 0.0));
    finger(&mut driver, 0, TouchPhase::End, from + vec2(110.0, 0.0));
    driver.settle();
    assert!(!camera(&driver).is_tangled());
    assert_eq!(driver.projection().roles.across, Vec4::Y);
}

#[test]
fn each_drag_on_the_board_turns_its_own_planes_and_none_places_a_piece() {
    // Which of right, up, front and across each leaves alone, and whether it tilts the board.
    for (button, modifiers, fixed, tilts) in [
        (
            PointerButton::Primary,
            Modifiers::NONE,
            [false, true, false, true],
            true,
        ),
        (
            PointerButton::Primary,
            Modifiers::SHIFT,
            [false, false, true, false],
            false,
        ),
        (
            PointerButton::Secondary,
            Modifiers::NONE,
            [true, true, false, false],
            false,
        ),
    ] {
        let mut driver = Driver::new(Launch::default());
        let before = camera(&driver).pose().turn.matrix();
        let from = driver.centre("2222");
        let path = [from, from + vec2(20.0, 10.0), from + vec2(60.0, 40.0)];
        driver.drag(&path, button, modifiers | Modifiers::ALT);
        let pose = camera(&driver).pose();
        let after = pose.turn.matrix();
        let kept = [0, 1, 2, 3].map(|axis| after.row(axis).abs_diff_eq(before.row(axis), 1e-4));
        assert_eq!((kept, pose.tilt > 0.1), (fixed, tilts), "{modifiers:?}");

        let from = driver.centre("2222");
        driver.drag(&[from, from + vec2(30.0, 0.0), from], button, modifiers);
        driver.settle();
        assert!(driver.moves().is_empty() && camera(&driver).is_at_home());
    }
}

#[test]
fn a_swipe_settles_once_it_has_paused() {
    let mut driver = Driver::new(Launch::default());
    driver.send(Event::PointerMoved(driver.centre("2222")));
    driver.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(200.0, 0.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    });
    assert!(camera(&driver).is_tangled());
    driver.pass(2);
    assert!(camera(&driver).is_at_home());
}

#[test]
fn keys_and_clicks_turn_by_quarters() {
    for (text, keys) in [
        ("2222", [(Key::X, "xw"), (Key::Y, "yw"), (Key::Z, "zw")]),
        (
            "[Rules \"relay\"]",
            [(Key::X, "xw"), (Key::Y, "yw"), (Key::Z, "zw")],
        ),
        (
            "[Board \"4x4x4\"]",
            [(Key::J, "xy"), (Key::K, "xz"), (Key::L, "yz")],
        ),
    ] {
        let mut driver = Driver::new(game(text));
        for (key, plane) in keys {
            driver.keys(&[key]);
            let turned = camera(&driver).pose();
            assert!(!camera(&driver).is_at_home() && !turned.is_tangled());
            let wheel = driver.rect_of(&format!("Turn in {plane}"));
            driver.click_at(wheel.left_center() + vec2(8.0, 0.0));
            assert!(camera(&driver).is_at_home(), "{plane}");
            driver.click_at(wheel.center());
            assert!(camera(&driver).pose().looks_like(turned), "{plane}");
            driver.keys(&[Key::Home]);
        }
    }
}

#[test]
fn the_view_controls_are_few_and_their_sliders_work() {
    let mut driver = Driver::new(Launch::default());
    let controls = |driver: &Driver| {
        let is_input = |role: Role| egui::accessibility::is_input(role);
        let nodes = driver.harness.query_all_by(|node| is_input(node.role()));
        nodes.count()
    };
    let without = controls(&driver);
    driver.click("View controls");
    assert!((5..14).contains(&(controls(&driver) - without)));

    let slider = |driver: &Driver, name: &str| {
        let node = driver.harness.get_by_role_and_label(Role::Slider, name);
        node.rect()
    };
    let near_to_far = |driver: &Driver| {
        let size = |w: f32| driver.projection().to_screen(Vec4::W * w).magnification;
        size(1.0) / size(-1.0)
    };
    driver.click_at(slider(&driver, "Perspective").left_center() + vec2(2.0, 0.0));
    assert!(near_to_far(&driver) < 1.2);
    driver.click_at(slider(&driver, "Perspective").right_center() - vec2(2.0, 0.0));
    assert!(near_to_far(&driver) > 1.8);
    driver.click_at(slider(&driver, "Openness").center());
    assert!((camera(&driver).pose().openness - 0.5).abs() < 0.02);
}

#[test]
fn a_lesson_whose_words_name_a_place_turns_the_board_back() {
    let mut driver = Driver::new(Launch::default());
    driver.perform(Start::Lesson(&RELAY_COURSE, 0));
    driver.keys(&[Key::X]);
    assert!(camera(&driver).is_turned());
    driver.pass(2);
    assert!(camera(&driver).is_at_home() && driver.shows("so the board goes back"));
    driver.keys(&[Key::O]);
    driver.pass(4);
    assert!(camera(&driver).is_at_home());
    driver.keys(&[Key::H]);
    driver.keys(&[Key::H]);
    assert!(driver.shows("sends O to the board z=3 w=1") && driver.marks().reasons.is_empty());

    driver.perform(Start::Lesson(&RELAY_COURSE, 1));
    driver.keys(&[Key::X]);
    driver.pass(4);
    assert!(camera(&driver).is_turned());
}

#[test]
fn the_status_line_speaks_of_a_turn_only_after_one() {
    for shape in ["3x3", "4x4x4", "3x3x3x3"] {
        let mut driver = Driver::new(game(&format!("[Board \"{shape}\"]")));
        driver.keys(&[Key::ArrowRight]);
        assert!(!driver.shows("Turned:"), "{shape}");
        driver.keys(&[Key::K]);
        driver.settle();
        assert_eq!(
            driver.shows("Turned: zy boards, stacked along x"),
            shape != "3x3"
        );
    }
}

#[test]
fn a_focus_is_named_and_the_way_home_ends_it() {
    let mut driver = Driver::new(game("2222"));
    driver.perform(CameraAction::Focus(Some(Layer { axis: 3, index: 2 })));
    assert!(driver.shows("Focused on w = 3"));
    driver.click("Reset view");
    assert_eq!(driver.marks().focus, None);
}

/// On a desktop, and not yet run until it is idle, as a driver's own app is.
fn launch_in(home: Rc<TempDir>) -> Driver {
    let mut driver = Driver::new(Launch::default());
    let ctx = &driver.harness.ctx;
    let folders = Box::new(Folders::under(home.path()));
    let clipboard = Arc::new(Mutex::new(|| None));
    let desktop = Desktop::open(ctx, folders, Speaker::unplugged().0, clipboard);
    let launch = Launch {
        may_introduce: true,
        ..Launch::default()
    };
    *driver.harness.state_mut() = Some(App::new(ctx, desktop, launch));
    driver.home = home;
    driver.harness.run_steps(2);
    driver
}

#[test]
fn the_first_launch_opens_from_the_closed_tesseract_and_later_ones_do_not() {
    let mut driver = launch_in(new_home());
    assert_eq!(driver.projection().blend.y, 1.0);
    driver.pass(3);
    assert_eq!(driver.projection().blend.y, 0.0);
    assert!(camera(&driver).is_at_home() && !camera(&driver).is_moving());

    let driver = launch_in(driver.quit());
    assert_eq!(driver.projection().blend.y, 0.0);
}

#[test]
fn any_input_skips_the_introduction_and_a_click_plays_nothing() {
    for by_key in [true, false] {
        let mut driver = launch_in(new_home());
        if by_key {
            driver.keys(&[Key::ArrowRight]);
        } else {
            driver.click_at(driver.centre("2222"));
        }
        assert_eq!(driver.projection().blend.y, 0.0);
        assert_eq!(driver.mode().position().moves(), []);
    }
}
