//! A lesson's card. Its buttons come before its words, so that they are in the same place in every
//! step.

use egui::Ui;

use super::{Lesson, TURN_WANTED, Task};
use crate::{
    modes::{
        Action, CameraAction, Command, Cx, FileAction, parts::result::explain_lines,
        train::TrainTab,
    },
    ui::widgets::{caption, card, colour, icons, progress_bar, tinted, title},
    view::Plane,
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let (step, palette) = (lesson.step(), cx.palette);
    card(ui, palette, Some(colour(palette.accent)), |ui| {
        caption(
            ui,
            &format!(
                "{} · {} of {}",
                lesson.course.name,
                lesson.index + 1,
                lesson.course.steps.len()
            ),
        );
        ui.horizontal(|ui| navigation(ui, cx, lesson));
        // A phone has the title in its status line, and shows only the top of this card.
        if !cx.is_phone {
            title(ui, step.title);
        }
        lesson
            .hint
            .iter()
            .for_each(|hint| tinted(ui, hint.sentence(), palette.good));
        if lesson.is_done && !cx.mode.hides_board() {
            tinted(ui, format!("{} Well done", icons::CHECK), palette.good);
        }
        ui.label(if lesson.is_done {
            step.praise
        } else {
            step.prompt
        });
        match step.task {
            Task::Shadows => {
                let label = if lesson.figure.is_turning {
                    "Stop turning"
                } else {
                    "Start turning"
                };
                cx.emit_if(
                    cx.button("", label).width(ui.available_width()).clicked(ui),
                    Command::Pause,
                );
            }
            Task::TurnThroughW if !lesson.is_done => {
                progress_bar(ui, palette, "Turned so far", lesson.turned / TURN_WANTED)
            }
            Task::CompleteLine => explain_lines(ui, cx, &lesson.position),
            _ => {}
        }
        if lesson.is_done && lesson.is_last() {
            let more = cx
                .button(icons::TUTORIAL, "Strategy lessons")
                .width(ui.available_width());
            cx.emit_if(
                more.clicked(ui),
                FileAction::OpenTraining(TrainTab::Lessons),
            );
        }
        if let Some(flash) = cx.shared.flash.as_ref().filter(|flash| flash.is_refusal) {
            tinted(
                ui,
                format!("{} {}", icons::WARNING, flash.text),
                palette.bad,
            );
        }
    });
}

fn navigation(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let previous = cx
        .button(icons::BACK, "Previous step")
        .icon_only()
        .enabled(lesson.index > 0);
    cx.emit_if(
        previous.clicked(ui),
        Lesson::start(lesson.course, lesson.index.saturating_sub(1)),
    );
    let (label, key, action): (&str, &str, Action) = match lesson.step().task {
        _ if lesson.is_done && lesson.is_last() => ("Play a game", "Enter", Command::Next.into()),
        task if lesson.is_done || task == Task::Shadows => ("Next", "Enter", Command::Next.into()),
        Task::DrawOut => ("Draw it out", "Enter", Command::Next.into()),
        Task::Close => ("Look along w", "O", CameraAction::ToggleOpenness.into()),
        Task::TurnThroughW => (
            "Turn in xw",
            "X",
            CameraAction::QuarterTurn(Plane::Xw, true).into(),
        ),
        _ => ("Hint", "H", Command::Hint.into()),
    };
    let button = cx
        .button("", label)
        .width(ui.available_width() - 64.0)
        .shortcut(key);
    cx.emit_if(
        if label == "Hint" {
            button
        } else {
            button.primary()
        }
        .clicked(ui),
        action,
    );
    cx.emit_if(cx.button("", "Leave").bare().clicked(ui), Action::Leave);
}
