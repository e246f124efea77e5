//! The tutorial.

use egui::{Key, Modifiers, PointerButton, vec2};
use hypertac::{
    app::Launch,
    modes::{
        Mode, Start,
        catalogue::{RELAY_COURSE, TUTORIAL},
    },
    view::View,
};

use crate::driver::{Driver, game};

#[test]
fn the_tutorial_can_be_finished_and_leaves_the_game_alone() {
    let mut driver = Driver::new(game("1231"));
    driver.click("Show me");
    let button = driver.rect_of("Draw it out");
    for shape in ["a line", "a square", "a cube", "a tesseract"] {
        driver.click("Draw it out");
        assert!(driver.shows(shape));
    }
    driver.click("Next");
    assert!(driver.shows("The shadows of a cube and of a tesseract"));
    driver.click("Next");
    driver.play("13");
    assert!(driver.shows("not on the line"));
    for index in 2..TUTORIAL.steps.len() {
        driver.settle();
        assert!(
            !driver.projection().labels().is_empty(),
            "step {index} has no labels"
        );
        let Mode::Lesson(lesson) = driver.mode() else {
            panic!("step {index} is missing")
        };
        let from = driver.board_rect().center();
        match lesson.answer().map(|cell| driver.mode().cell_name(cell)) {
            Some(name) => driver.play(&name),
            None if driver.shows("Look along w") => driver.keys(&[Key::O]),
            None => driver.drag(
                &[from, from + vec2(20.0, 0.0), from + vec2(220.0, 0.0)],
                PointerButton::Primary,
                Modifiers::SHIFT,
            ),
        }
        assert!(
            driver.shows("Well done") && !driver.shows("Try again"),
            "step {index}"
        );
        let next = if index + 1 < TUTORIAL.steps.len() {
            "Next"
        } else {
            "On to Relay"
        };
        assert_eq!(driver.rect_of(next), button, "step {index}");
        driver.click(next);
    }
    assert!(driver.shows("Relay: Your move sends them") && driver.moves() == "1231");
    driver.click("Leave");
    let mut driver = driver.relaunch();
    assert!(!driver.shows("New to 4D?"));
    driver.keys(&[Key::P]);
    driver.click("Train: Lessons");
    let training = &driver.services().training;
    assert!(training.is_solved(&TUTORIAL.id()) && !training.is_solved(&RELAY_COURSE.id()));
}

#[test]
fn no_drag_leaves_a_lesson_unreadable() {
    let mut driver = Driver::new(Launch::default());
    for index in 2..TUTORIAL.steps.len() {
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT] {
            driver.app().perform(Start::Lesson(&TUTORIAL, index).into());
            driver.settle();
            let usual = driver.projection().closest_cells();
            let from = driver.board_rect().center();
            driver.drag(
                &[from, from + vec2(20.0, 0.0), from + vec2(110.0, -95.0)],
                PointerButton::Primary,
                modifiers,
            );
            driver.harness.run_steps(20);
            assert!(
                (driver.projection().closest_cells() - usual).abs() < 0.1,
                "step {index}"
            );
        }
    }
}

#[test]
fn a_lesson_resumes_at_its_step_unless_a_game_is_asked_for() {
    let mut driver = Driver::new(Launch::default());
    driver.perform(Start::Lesson(&TUTORIAL, 2));
    let mut driver = driver.relaunch();
    assert!(driver.shows("Tutorial: A flat board") && !driver.shows("Well done"));
    driver.play("33");
    let driver = driver.relaunch();
    assert!(driver.shows("Well done") && driver.mode().position().outcome().is_some());

    let driver = Driver::open(driver.quit(), game("2222"), crate::driver::WIDE, 1.0);
    assert!(matches!(driver.relaunch().mode(), Mode::Local(_)));
}

const CLOSING: usize = 5;
const TURNING: usize = 6;

fn at_step(index: usize, view: &str) -> Driver {
    let mut driver = Driver::new(Launch::default());
    driver.perform(Start::Lesson(&TUTORIAL, index));
    driver.click(&format!("View: {view}"));
    driver.settle();
    driver
}

fn shows_closed_tesseract(driver: &Driver) -> bool {
    let camera = &driver.services().board.camera;
    camera.view() == View::Whole && camera.pose().openness == 0.0
}

#[test]
fn enter_and_the_button_do_the_closing_and_turning_steps_from_every_view() {
    for view in ["4D", "3 cubes", "9 boards"] {
        for (index, button) in [(CLOSING, "Look along w"), (TURNING, "Turn it for me")] {
            for by_key in [true, false] {
                let mut driver = at_step(index, view);
                if by_key {
                    driver.keys(&[Key::Enter]);
                } else {
                    driver.click(button);
                }
                assert!(driver.shows("Well done"), "{button} in {view}");
                assert_eq!(shows_closed_tesseract(&driver), index == CLOSING);
            }
        }
    }
}

#[test]
fn a_cube_within_a_cube_is_praised_only_while_it_is_showing() {
    let is_praised = |driver: &Driver| driver.shows("Well done") && driver.shows("Next");
    let mut driver = at_step(CLOSING, "3 cubes");
    driver.keys(&[Key::O]);
    assert_eq!(is_praised(&driver), shows_closed_tesseract(&driver));

    let mut driver = at_step(CLOSING, "4D");
    driver.keys(&[Key::O]);
    let mut driver = driver.relaunch();
    assert!(is_praised(&driver) && shows_closed_tesseract(&driver));
    driver.click("View: 9 boards");
    assert!(!is_praised(&driver) && driver.shows("Look along w"));
}

#[test]
fn a_remark_does_not_outlive_its_step() {
    for way_out in ["Next", "Previous step", "Leave"] {
        let mut driver = Driver::new(Launch::default());
        driver.perform(Start::Lesson(&TUTORIAL, 2));
        driver.play("33 13");
        assert!(driver.shows("This step is done"));
        driver.click(way_out);
        assert!(!driver.shows("This step is done"), "{way_out}");
    }
}

#[test]
fn the_last_step_can_skip_to_a_game_of_relay() {
    let mut driver = Driver::new(Launch::default());
    driver.perform(Start::Lesson(&TUTORIAL, TUTORIAL.steps.len() - 1));
    driver.settle();
    let Mode::Lesson(lesson) = driver.mode() else {
        panic!("no lesson")
    };
    driver.play(&driver.mode().cell_name(lesson.answer().unwrap()));
    driver.click("Skip to a game…");
    driver.click("Start");
    assert!(driver.table().game.setup().has_swap());
}
