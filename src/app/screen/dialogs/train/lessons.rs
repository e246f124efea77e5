//! The list of lessons.

use egui::Ui;

use super::offer::Offer;
use crate::{
    modes::{
        Action, Cx, Start,
        catalogue::{RELAY_COURSE, TOPICS, TUTORIAL},
        programme::Programme,
    },
    ui::widgets::{caption, icons},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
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
            button: cx.button("", "Learn"),
            name: &format!("Learn: {heading}"),
        };
        cx.emit_if(offer.clicked(ui, cx), Start::Lesson(course, 0));
    }

    caption(ui, "Strategy");
    let training = &cx.services.training;
    for topic in &TOPICS {
        let mut puzzles = topic.steps.iter().map(|step| step.puzzle());
        let is_done = puzzles.all(|puzzle| puzzle.is_some_and(|it| training.is_solved(&it.id)));
        let offer = Offer {
            heading: topic.title,
            detail: topic.summary,
            button: if is_done {
                cx.button(icons::CHECK, "Done")
            } else {
                cx.button("", "Learn")
            },
            name: &format!("Learn: {}", topic.title),
        };
        if offer.clicked(ui, cx) {
            cx.emit(Action::NextPuzzle(Programme::Strategy(topic, 0)));
        }
    }
}
