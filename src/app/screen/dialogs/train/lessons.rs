//! The list of lessons.

use egui::Ui;

use super::offer::Offer;
use crate::{
    modes::{
        Action, Cx, Start,
        catalogue::{DEMONSTRATIONS, RELAY_COURSE, TOPICS, TUTORIAL},
        programme::Programme,
    },
    rules::Position,
    ui::widgets::{Button, caption, icons},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let training = &cx.services.training;
    caption(ui, "First steps");
    let courses = [
        (
            &TUTORIAL,
            "Seeing four dimensions",
            "Three minutes take you from a point to a 4D diagonal.",
        ),
        (
            &RELAY_COURSE,
            "How Relay works",
            "Each move decides where the next must go.",
        ),
    ];
    for (course, heading, detail) in courses {
        let offer = Offer {
            heading,
            detail,
            button: button(cx, training.is_solved(&course.id())),
            name: &format!("Learn: {heading}"),
        };
        cx.emit_if(offer.clicked(ui, cx), Start::Lesson(course, 0));
    }

    caption(ui, "The fourth dimension");
    explore(ui, cx);
    for demonstration in &DEMONSTRATIONS {
        let offer = Offer {
            heading: demonstration.title,
            detail: demonstration.summary,
            button: button(cx, training.is_solved(&demonstration.id())),
            name: &format!("Learn: {}", demonstration.title),
        };
        cx.emit_if(
            offer.clicked(ui, cx),
            Start::Demonstration(demonstration, 0),
        );
    }

    caption(ui, "Strategy");
    for topic in &TOPICS {
        let offer = Offer {
            heading: topic.title,
            detail: topic.summary,
            button: button(cx, topic.is_done(|id| training.is_solved(id))),
            name: &format!("Learn: {}", topic.title),
        };
        if offer.clicked(ui, cx) {
            cx.emit(Action::NextPuzzle(Programme::Strategy(topic, 0)));
        }
    }
}

fn explore(ui: &mut Ui, cx: &mut Cx<'_>) {
    let offer = Offer {
        heading: "Explore",
        detail: "Count the board's lines, cut through it, and print it.",
        button: cx.button(icons::EXPLORE, "Open"),
        name: "Open Explore",
    };
    if offer.clicked(ui, cx) {
        let position = cx.mode.position();
        let game = if cx.mode.hides_board() {
            Position::new(position.board())
        } else {
            position.clone()
        };
        cx.emit(Start::Explore(Box::new(game)));
    }
}

fn button<'a>(cx: &Cx<'a>, is_done: bool) -> Button<'a> {
    if is_done {
        cx.button(icons::CHECK, "Done")
    } else {
        cx.button("", "Learn")
    }
}
