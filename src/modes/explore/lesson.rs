//! A lesson in Explore: where the class has got to, and its question, large enough for a projector.

use egui::{Align, Frame, Layout, Margin, Panel, RichText, Stroke, Ui, vec2};

use crate::{
    modes::{
        Action, Command, Cx, Services, Start,
        catalogue::{Demonstration, Prediction},
        exhibit::{Exhibit, Topic},
    },
    rules::Position,
    ui::widgets::{button_height, colour, icons, regular, strong},
};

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
        let goes_on = |it: &Exhibit| {
            Exhibit {
                depth: goal.depth,
                ..*it
            } == goal
        };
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

    pub(super) fn next(&self) -> Action {
        if self.is_last() {
            let board = (self.step().exhibit)().board;
            Start::Explore(Box::new(Position::new(board))).into()
        } else {
            Start::Demonstration(self.demonstration, self.index + 1).into()
        }
    }
}

/// It keeps its height from step to step, so that the board under it stays still.
pub(super) fn banner(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson) {
    let room = ui.available_size();
    let size = (room.x / 44.0).min(room.y / 24.0).clamp(12.0, 28.0).round();
    let rows = if room.x < 36.0 * size { 4.0 } else { 2.2 };
    let height = 1.4 * size * rows + (2.0 * size).max(button_height(ui)) + 16.0;
    let strip = Panel::top("question").exact_size(height).resizable(false);
    let frame = Frame::new().inner_margin(Margin::symmetric(14, 4));
    strip
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| {
            let words = vec2(ui.available_width(), 1.4 * size * rows);
            ui.allocate_ui_with_layout(words, Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(words);
                text(ui, cx, lesson, size);
            });
            ui.horizontal(|ui| {
                choices(ui, cx, lesson, size);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    next_button(ui, cx, lesson, 110.0)
                });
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
        RichText::new(text)
            .font(font)
            .color(colour(cx.palette.text)),
    );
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
        let label = verdict.map_or(choice.to_string(), |(icon, ..)| format!("{icon} {choice}"));
        let (ink, rim) = match verdict {
            Some((_, ink, _)) => (ink, Stroke::new(1.5, colour(ink))),
            None if lesson.is_revealed => (palette.muted, Stroke::NONE),
            None => (palette.text, Stroke::NONE),
        };
        let label = RichText::new(label).font(strong((0.8 * size).max(12.5).round()));
        let least = vec2(3.4 * size, (1.7 * size).max(button_height(ui)));
        let button = egui::Button::new(label.color(colour(ink))).stroke(rim);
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

pub(super) fn next_button(ui: &mut Ui, cx: &mut Cx<'_>, lesson: &Lesson, width: f32) {
    let label = match lesson.is_revealed {
        false => "Show us",
        true if lesson.is_last() => "Explore freely",
        true => "Next",
    };
    let button = cx.button("", label).primary().shortcut("Enter");
    cx.emit_if(button.width(width).clicked(ui), Command::Next);
}
