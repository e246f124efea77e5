//! The Explore screen and its two lessons.

use std::fs;

use egui::{Key, Pos2, Rect, vec2};
use hypertac::{
    app::Launch,
    modes::{
        CameraAction, Mode, Start,
        catalogue::DEMONSTRATIONS,
        exhibit::{Exhibit, Topic},
    },
    record::cell_name,
    rules::{Board, Position, Shape},
    ui::figures::name_of_section,
    view::{Axes, Plane},
};

use crate::{
    driver::{Driver, WIDE, game, new_home},
    released::FIXTURES,
    study::click_containing,
};

pub fn exploring(launch: Launch) -> Driver {
    let mut driver = Driver::new(launch);
    driver.keys(&[Key::P]);
    click_containing(&mut driver, "Lessons");
    driver.click("Open Explore");
    driver.pass(1);
    driver
}

fn exhibit(driver: &Driver) -> Exhibit {
    let Mode::Explore(explorer) = driver.mode() else {
        panic!("Explore is not open")
    };
    explorer.exhibit
}

fn first_words(text: &str) -> String {
    text.split(['+', '−', '('])
        .next()
        .unwrap()
        .trim()
        .to_owned()
}

#[test]
fn lines_are_shown_by_direction_by_kind_and_through_a_cell() {
    let mut driver = exploring(Launch::default());
    assert!(driver.shows("27 of 272 lines") && driver.shows("Direction 1 of 40"));
    driver.click("Along 4 axes: 8");
    driver.keys(&[Key::ArrowLeft]);
    assert!(driver.shows("Direction 8 of 8") && driver.shows("8 so far"));
    driver.click("Of every kind: 272");
    driver.click("All at once");
    assert_eq!(driver.marks().exhibited.len(), 272);

    for (name, count) in [("2222", 40), ("3131", 15)] {
        driver.click_at(driver.centre(name));
        driver.pass(1);
        assert!(driver.shows(&format!("{name} is on {count} lines")));
        assert_eq!(driver.marks().exhibited.len(), count);
    }
    driver.click("Lines: Counts");
    let marks = driver.marks();
    let hottest = Shape::default()
        .cells()
        .find(|it| marks.heat[it.index()] == 1.0);
    assert_eq!(cell_name(Shape::default(), hottest.unwrap()), "2222");
    assert_eq!(marks.numbers.iter().sum::<usize>(), 3 * 272);
}

#[test]
fn it_shows_the_games_pieces_and_leaves_the_game_alone() {
    for (text, cell) in [
        ("2222 1111 1211", "3333"),
        ("[Board \"4x4x4\"] [Rules \"gravity\"] 111 112 221", "444"),
        ("[Rules \"relay\"] 1111 2211 3322", "3333"),
    ] {
        let mut driver = exploring(game(text));
        let before = driver.saved();
        assert_eq!(driver.mode().position().piece_count(), 0);
        driver.click("The game's pieces");
        assert_eq!(driver.mode().position().piece_count(), 3, "{text}");
        driver.click_at(driver.centre(cell));
        driver.click("Explore: Cut");
        driver.keys(&[Key::R, Key::H, Key::Space]);
        driver.click("Leave");
        assert!(matches!(driver.mode(), Mode::Local(_)));
        assert_eq!(driver.saved(), before);
        assert_eq!(driver.mode().position(), before.position());
    }
}

#[test]
fn the_cut_steps_plays_and_follows_a_turn() {
    let mut driver = exploring(Launch::default());
    driver.click("Explore: Cut");
    driver.keys(&[Key::ArrowRight; 3]);
    assert!(driver.shows("An octahedron. 8 faces, 12 edges, 6 corners"));
    let cut = driver.marks().heat.iter().filter(|&&it| it > 0.0).count();
    assert_eq!(cut, 16 + 19 + 16);

    driver.keys(&[Key::Space]);
    driver.wait_until("it to move", |it| exhibit(it).depth > 0.02);
    driver.keys(&[Key::Space]);
    let paused = exhibit(&driver);
    driver.pass(1);
    assert_eq!(exhibit(&driver), paused);

    driver.perform(CameraAction::Turn(Axes::Screen, Plane::Xw, 0.5));
    driver.pass(1);
    assert_eq!(exhibit(&driver).slanted_axes, None);
    assert!(driver.shows("A square prism"));
}

#[test]
fn every_topic_is_shown_on_every_board_and_fits_a_phone() {
    let size = vec2(360.0, 640.0);
    let mut driver = Driver::open(new_home(), Launch::default(), size, 1.0);
    for shape in Shape::all() {
        driver.perform(Start::Explore(Box::new(Position::new(Board::classic(
            shape,
        )))));
        for (name, topic) in [
            ("Explore: Why so many", Topic::Shell),
            ("Explore: Cut", Topic::Section),
            ("Explore: Lines", Topic::Directions),
        ] {
            driver.click(name);
            driver.click("One step on");
            assert_eq!(
                (exhibit(&driver).topic, exhibit(&driver).shape()),
                (topic, shape)
            );
            for control in [name, "Play", "Leave"] {
                let screen = Rect::from_min_size(Pos2::ZERO, size);
                assert!(screen.contains_rect(driver.rect_of(control)), "{control}");
            }
        }
    }
}

#[test]
fn each_lessons_answers_are_what_its_exhibits_show() {
    let [lines, sections] = &DEMONSTRATIONS;
    let shown = |step: usize| (lines.steps[step].exhibit)();
    let answers: Vec<&str> = lines.steps.iter().map(|it| it.choices[it.answer]).collect();
    for step in [0, 1, 2, 7] {
        assert_eq!(answers[step], shown(step).shown_lines().len().to_string());
    }
    assert_eq!(answers[3], shown(3).counts_by_cell()[0].to_string());
    for step in [5, 6] {
        assert_eq!(answers[step], shown(step).carried.to_string());
    }
    for step in &sections.steps[..6] {
        let name = name_of_section(&(step.exhibit)().cut(glam::Mat4::IDENTITY));
        let noun = name.rsplit(' ').next().unwrap();
        assert!(step.choices[step.answer].contains(noun), "{name}");
    }
}

#[test]
fn a_lesson_asks_before_it_shows_and_can_be_given_to_its_end() {
    for size in [WIDE, vec2(640.0, 480.0), vec2(360.0, 640.0)] {
        for demonstration in &DEMONSTRATIONS {
            let mut driver = Driver::open(new_home(), Launch::default(), size, 1.0);
            driver.perform(Start::Demonstration(demonstration, 0));
            for step in demonstration.steps {
                driver.pass(1);
                let marks = driver.marks();
                let [question, explanation] = [step.question, step.explanation].map(first_words);
                assert!(driver.shows(&question) && !driver.shows(&explanation));
                assert!(marks.exhibited.is_empty() && marks.numbers.is_empty());
                let predictions = step.choices.iter().map(|it| format!("Predict {it}"));
                let names = predictions.chain(["Show us".to_owned()]);
                let rects: Vec<Rect> = names.map(|name| driver.rect_of(&name)).collect();
                for (place, rect) in rects.iter().enumerate() {
                    assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(*rect));
                    assert!(!rects[..place].iter().any(|it| it.intersects(*rect)));
                }
                let right = step.choices[step.answer];
                driver.click(&format!("Predict {right}"));
                assert!(driver.shows(&explanation) && driver.shows(&format!("{right} is right")));
                driver.pass(1);
                driver.keys(&[Key::Enter]);
            }
            assert!(driver.services().training.is_solved(&demonstration.id()));
            let last = (demonstration.steps.last().unwrap().exhibit)();
            assert!(exhibit(&driver).topic == last.topic && driver.shows("Explore: Cut"));
        }
    }
}

#[test]
fn stored_lessons_studies_and_shared_puzzles_come_back() {
    for (name, words) in [
        ("demonstration", "The cube keeps sinking."),
        ("study", "Takes the corner"),
        ("shared", "X to play and win in 1."),
    ] {
        let home = new_home();
        let fixture = format!("{FIXTURES}/activities-v1/{name}.json");
        fs::copy(fixture, home.path().join("current.activity.json")).unwrap();
        let mut driver = Driver::open(home, Launch::default(), WIDE, 1.0);
        driver.pass(1);
        assert!(driver.shows(words), "{name}");
        assert!(driver.relaunch().shows(words), "{name}");
    }
}
