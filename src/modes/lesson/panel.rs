//! The tutorial's card.

use egui::Ui;

use super::{Lesson, STEPS, TURN_WANTED, Task};
use crate::{
    modes::{Action, Command, Cx, parts::result::explain_lines},
    widgets::{caption, card, colour, icons, progress_bar, tinted, title},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let (step, next) = (lesson.step(), lesson.index + 1);
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        caption(ui, &format!("Tutorial · {next} of {}", STEPS.len()));
        title(ui, step.title);
        if lesson.is_done {
            tinted(ui, format!("{} Well done", icons::CHECK), cx.palette.good);
        }
        ui.label(if lesson.is_done { step.praise } else { step.prompt });
        if let Some(flash) = cx.shared.flash.as_ref().filter(|flash| flash.is_refusal) {
            tinted(ui, format!("{} {}", icons::WARNING, flash.text), cx.palette.bad);
        }
        explain_lines(ui, cx, &lesson.position);
        if step.task == Task::TurnThroughW {
            progress_bar(ui, cx.palette, "Turned so far", lesson.turned / TURN_WANTED);
        }
        ui.horizontal(|ui| {
            if lesson.is_done {
                let label = if next < STEPS.len() { "Next" } else { "Play a game" };
                cx.emit_if(cx.button("", label).primary().shortcut("Enter").clicked(ui), Command::Next);
            } else if step.task != Task::TurnThroughW {
                cx.emit_if(cx.button(icons::HINT, "Hint").clicked(ui), Command::Hint);
            }
            if let Some(previous) = lesson.index.checked_sub(1) {
                cx.emit_if(cx.button(icons::BACK, "Previous step").icon_only().clicked(ui), Lesson::start(previous));
            }
            cx.emit_if(cx.button("", "Leave").bare().clicked(ui), Action::Leave);
        });
    });
}
