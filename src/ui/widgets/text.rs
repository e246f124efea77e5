//! Text to read, and a field to type it in.

use egui::{Align2, Response, RichText, Ui, vec2};

use super::style::{button_height, colour, strong};
use crate::view::Colour;

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(strong(10.5))
            .extra_letter_spacing(0.8)
            .weak(),
    );
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(strong(15.0)));
}

pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.5).weak());
}

pub fn tinted(ui: &mut Ui, text: impl Into<String>, ink: Colour) {
    ui.label(RichText::new(text).color(colour(ink)));
}

pub fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    hint: &str,
    longest: usize,
) -> Response {
    let field = egui::TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(longest)
        .margin(vec2(8.0, 5.0));
    // Exactly as tall as a button, so that one can take the other's place and move nothing.
    let size = vec2(ui.available_width(), button_height(ui));
    ui.add_sized(size, field.id_salt(name).align(Align2::LEFT_CENTER))
        .accessible_name(name)
}
