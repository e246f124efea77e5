//! A lesson in Explore: where the class has got to, and its question, large enough for a projector.

use egui::{Frame, Margin, RichText, Stroke, Ui, vec2};

use crate::{
    modes::{
        Command, Cx, Services, Start,
        catalogue::{Demonstration, Prediction},
        exhibit::{Exhibit, Topic},
    },
    ui::widgets::{button_height, colour, icons, regular, strong},
};

const NEXT_WIDTH: f32 = 110.0;

pub struct Lesson {
    pub demonstration: &'static Demonstration,
    pub index: usize,
    pub is_revealed: bool,
    guess: Option<usize>,
}

impl Lesson {
    pub(super) fn new(demonstration: &'static Demonstration, index: usize) -> Self {
        Self {
            demonstration,
            index: index.min(demonstration.steps.len() - 1),
            is_revealed: false,
            guess: None,
        }
    }

    pub fn step(&self) -> &'static Prediction {
        &self.demonstration.steps[self.index]
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.demonstration.steps.len()
    }

    /// Where it starts to move from. A cut goes on from the step before, if that had the same one.
    pub(super) fn exhibit_before(&self) -> Exhibit {
        let goal = (self.step().exhibit)();
        let earlier = self.index.checked_sub(1);
        let earlier = earlier.map(|index| (self.demonstration.steps[index].exhibit)());
        let goes_on = |it: &Exhibit| (it.board, it.slanted_axes) == (goal.board, goal.slanted_axes);
        match goal.topic {
            Topic::Shell => Exhibit { carried: 1, ..goal },
            Topic::Section => Exhibit {
                depth: earlier.filter(goes_on).map_or(-1.0, |it| it.depth),
                ..goal
            },
            _ => goal,
        }
    }

    pub(super) fn reveal(&mut self, guess: Option<usize>, services: &mut Services) {
        (self.is_revealed, self.guess) = (true, guess);
        services.notices.announce(self.step().explanation);
        if self.is_last() {
            services.training.note_solved(&self.demonstration.id());
        }
    }

    pub(super) fn next(&self) -> Option<Start> {
        (!self.is_last()).then(|| Start::Demonstration(self.demonstration, self.index + 1))
    }
}

/// Where there is room it keeps its height from step to step, so that the board under it stays still.
pub(super) fn banner(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let room = ui.available_size();
    let size = (room.x / 44.0).min(room.y / 24.0).clamp(12.0, 28.0).round();
    let rows = if room.x < 40.0 * size { 3.0 } else { 2.0 };
    let frame = Frame::new().inner_margin(Margin::symmetric(14, 4));
    frame.show(ui, |ui| {
        ui.scope(|ui| {
            ui.set_min_height(1.4 * size * rows);
            text(ui, cx, lesson, size);
        });
        ui.horizontal_wrapped(|ui| {
            choices(ui, cx, lesson, size);
            let spare = ui.available_size_before_wrap().x - NEXT_WIDTH - 1.0;
            ui.add_space(spare.max(0.0));
            next_button(ui, cx, lesson);
        });
    });
}

pub(super) fn text(ui: &mut Ui, cx: &Cx<'_>, lesson: &Lesson, size: f32) {
    let (text, font) = if lesson.is_revealed {
        (lesson.step().explanation, regular(size))
    } else {
        (lesson.step().question, strong(size))
    };
    ui.label(
        RichText::new(with_sums_unbroken(text))
            .font(font)
            .color(colour(cx.palette.text)),
    );
}

fn with_sums_unbroken(text: &str) -> String {
    let bind = |text: String, sign: char| {
        text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"))
    };
    ['+', '−', '÷', '='].into_iter().fold(text.to_owned(), bind)
}

/// Once it is revealed, the answer has a tick, and a wrong guess a cross.
pub(super) fn choices(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson, size: f32) {
    let (step, palette) = (lesson.step(), cx.palette);
    for (place, choice) in step.choices.iter().enumerate() {
        let verdict = match lesson.is_revealed {
            true if place == step.answer => Some((icons::CHECK, palette.good, "right")),
            true if lesson.guess == Some(place) => Some((icons::CLOSE, palette.bad, "wrong")),
            _ => None,
        };
        if cx.is_phone && lesson.is_revealed && verdict.is_none() {
            continue;
        }
        let label = verdict.map_or(choice.to_string(), |(icon, ..)| format!("{icon} {choice}"));
        let (ink, rim) = match verdict {
            Some((_, ink, _)) => (ink, Stroke::new(1.5, colour(ink))),
            None if lesson.is_revealed => (palette.muted, Stroke::NONE),
            None => (palette.text, Stroke::NONE),
        };
        let label = RichText::new(label).font(strong((0.8 * size).max(12.5).round()));
        let least = vec2(3.4 * size, (1.7 * size).max(button_height(ui)));
        let button = egui::Button::new(label.color(colour(ink))).stroke(rim);
        let button = button.wrap_mode(egui::TextWrapMode::Extend);
        let name = verdict.map_or(format!("Predict {choice}"), |(.., word)| {
            format!("{choice} is {word}")
        });
        let is_clicked = ui
            .add(button.min_size(least))
            .accessible_name(name)
            .clicked();
        cx.emit_if(is_clicked, Command::Guess(place));
    }
}

pub(super) fn next_button(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let label = match lesson.is_revealed {
        false => "Show us",
        true if lesson.is_last() => "Explore freely",
        true => "Next",
    };
    let button = cx.button("", label).primary().shortcut("Enter");
    cx.emit_if(button.width(NEXT_WIDTH).clicked(ui), Command::Next);
}
