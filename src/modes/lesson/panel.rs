//! A lesson's card. Its buttons come before its words, so that they are in the same place in every
//! step.

use egui::Ui;

use super::{Lesson, TURN_WANTED};
use crate::{
    modes::{
        Action, CameraAction, Command, Cx, Dialog, Start, catalogue::Task, forms::TrainTab,
        panels::result::explain_lines,
    },
    ui::widgets::{caption, card, colour, icons, progress_bar, tinted, title},
    view::Plane,
};

const LEAVE_WIDTH: f32 = 64.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let step = lesson.step();
    let palette = cx.palette;
    card(ui, palette, Some(colour(palette.accent)), |ui| {
        let course = lesson.course;
        let number = lesson.index + 1;
        let place = format!("{} · {number} of {}", course.name, course.steps.len());
        caption(ui, &place);
        ui.horizontal(|ui| navigation(ui, cx, lesson));
        // A phone has the title in its status line, and shows only the top of this card.
        if !cx.is_phone {
            title(ui, step.title);
        }
        if let Some(hint) = &lesson.hint {
            tinted(ui, hint.sentence(), palette.good);
        }
        if lesson.is_done && !cx.mode.hides_board() {
            tinted(ui, format!("{} Well done", icons::CHECK), palette.good);
        }
        if lesson.is_done {
            ui.label(step.praise);
        } else {
            ui.label(step.prompt);
        }
        task_controls(ui, cx, lesson);
        if lesson.is_done && lesson.is_last() {
            let more = cx.wide_button(ui, icons::TUTORIAL, "Strategy lessons");
            cx.emit_if(more.clicked(ui), Dialog::Train(TrainTab::Lessons));
        }
        if let Some(flash) = cx.services.notices.flash()
            && flash.is_refusal
        {
            tinted(
                ui,
                format!("{} {}", icons::WARNING, flash.text),
                palette.bad,
            );
        }
    });
}

fn task_controls(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    match lesson.step().task {
        Task::Shadows => {
            let label = if lesson.figure.is_turning {
                "Stop turning"
            } else {
                "Start turning"
            };
            cx.emit_if(cx.wide_button(ui, "", label).clicked(ui), Command::Pause);
        }
        Task::TurnThroughW if !lesson.is_done => {
            progress_bar(ui, cx.palette, "Turned so far", lesson.turned / TURN_WANTED);
        }
        Task::CompleteLine => explain_lines(ui, cx, &lesson.position),
        _ => {}
    }
}

fn navigation(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let previous = cx.button(icons::BACK, "Previous step").icon_only();
    if previous.enabled(lesson.index > 0).clicked(ui) {
        cx.emit(Start::Lesson(lesson.course, lesson.index - 1));
    }

    let next = Action::from(Command::Next);
    let quarter_turn = Action::from(CameraAction::QuarterTurn(Plane::Xw, true));
    let (label, key, action) = match lesson.step().task {
        _ if lesson.is_done && lesson.is_last() => ("Play a game", "Enter", next),
        task if lesson.is_done || task == Task::Shadows => ("Next", "Enter", next),
        Task::DrawOut => ("Draw it out", "Enter", next),
        Task::Close => ("Look along w", "O", CameraAction::ToggleOpenness.into()),
        Task::TurnThroughW => ("Turn in xw", "X", quarter_turn),
        _ => ("Hint", "H", Command::Hint.into()),
    };
    let width = ui.available_width() - LEAVE_WIDTH;
    let mut button = cx.button("", label).width(width).shortcut(key);
    if !matches!(action, Action::Command(Command::Hint)) {
        button = button.primary();
    }
    cx.emit_if(button.clicked(ui), action);
    cx.emit_if(cx.button("", "Leave").bare().clicked(ui), Action::Leave);
}
