//! The tutorial's card.

use egui::{RichText, Ui};

use super::result::explain_lines;
use crate::{
    state::{Action, Lesson, LessonAction, Task},
    ui::{
        Cx, icons,
        style::colour,
        widgets::{caption, card, progress_bar, title},
    },
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let (step, next) = (lesson.step(), lesson.index + 1);
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        caption(ui, &format!("Tutorial · {next} of {}", Lesson::COUNT));
        title(ui, step.title);
        if lesson.is_done {
            ui.label(RichText::new(format!("{} Well done", icons::CHECK)).color(colour(cx.palette.good)));
        }
        ui.label(if lesson.is_done { step.praise } else { step.prompt });
        if let Some(flash) = cx.state.flash.as_ref().filter(|flash| flash.is_refusal) {
            ui.label(RichText::new(format!("{} {}", icons::WARNING, flash.text)).color(colour(cx.palette.bad)));
        }
        explain_lines(ui, cx);
        if step.task == Task::TurnThroughW {
            progress_bar(ui, cx.palette, "Turned so far", lesson.turn_progress());
        }
        ui.horizontal(|ui| {
            if lesson.is_done {
                let label = if next < Lesson::COUNT { "Next" } else { "Play a game" };
                cx.emit_if(cx.button("", label).primary().shortcut("Enter").clicked(ui), LessonAction::Start(next));
            } else if step.task != Task::TurnThroughW {
                cx.emit_if(cx.button(icons::HINT, "Hint").clicked(ui), LessonAction::Hint);
            }
            if let Some(previous) = lesson.index.checked_sub(1) {
                cx.emit_if(
                    cx.button(icons::BACK, "Previous step").icon_only().clicked(ui),
                    LessonAction::Start(previous),
                );
            }
            cx.emit_if(cx.button("", "Leave").bare().clicked(ui), Action::ReturnToGame);
        });
    });
}
