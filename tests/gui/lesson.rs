//! The tutorial.

use egui::{Key, Modifiers, PointerButton, vec2};
use hypertac::{
    app::Launch,
    modes::{Mode, Start, catalogue::TUTORIAL},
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
            "Play a game"
        };
        assert_eq!(driver.rect_of(next), button, "step {index}");
        driver.click(next);
    }
    assert!(driver.mode().table().is_some() && driver.moves() == "1231");
    assert!(!driver.relaunch().shows("New to 4D?"));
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
