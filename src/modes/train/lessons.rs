//! The list of lessons.

use egui::Ui;

use super::offer;
use crate::{
    modes::{
        Cx,
        lesson::{Lesson, RELAY_COURSE, TUTORIAL},
        puzzle::{Attempt, Programme, TOPICS},
    },
    ui::widgets::{caption, icons},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    caption(ui, "First steps");
    let courses = [
        (
            "Seeing four dimensions",
            "Three minutes take you from a point to a 4D diagonal.",
            &TUTORIAL,
        ),
        (
            "How Relay works",
            "Each move decides where the next must go.",
            &RELAY_COURSE,
        ),
    ];
    for (heading, detail, course) in courses {
        let is_clicked = offer(
            ui,
            cx,
            [heading, detail],
            cx.button("", "Learn"),
            &format!("Learn: {heading}"),
        );
        cx.emit_if(is_clicked, Lesson::start(course, 0));
    }
    caption(ui, "Strategy");
    for topic in &TOPICS {
        let solved = &cx.shared.training.solved;
        let is_done = topic
            .steps
            .iter()
            .all(|step| step.puzzle().is_some_and(|it| solved.contains(&it.id)));
        let button = if is_done {
            cx.button(icons::CHECK, "Done")
        } else {
            cx.button("", "Learn")
        };
        if offer(
            ui,
            cx,
            [topic.title, topic.summary],
            button,
            &format!("Learn: {}", topic.title),
        ) {
            cx.emit(Attempt::start(Programme::Strategy(topic, 0), cx.shared));
        }
    }
}
