//! Text to read, and a field to type it in.

use egui::{Align2, Response, RichText, Ui, vec2};

use super::style::{button_height, colour, is_for_fingers, strong};
use crate::view::Colour;

pub fn caption(ui: &mut Ui, text: &str) {
    let size = if is_for_fingers(ui) { 12.0 } else { 10.5 };
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(strong(size))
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

/// Resolves each `{for a mouse|for a finger}` in the text.
pub fn for_hand(is_finger: bool, text: &str) -> String {
    let mut resolved = String::new();
    for (index, part) in text.split(['{', '}']).enumerate() {
        resolved += match part.split_once('|').filter(|_| index % 2 == 1) {
            Some((_, finger)) if is_finger => finger,
            Some((mouse, _)) => mouse,
            None => part,
        };
    }
    resolved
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
    let response = ui.add_sized(size, field.id_salt(name).align(Align2::LEFT_CENTER));
    keep_in_view(ui, &response);
    response.accessible_name(name)
}

/// For several lines. It scrolls, and keeps its height. By its id it keeps the focus in any layout,
/// as when a phone is turned.
pub fn text_area(
    ui: &mut Ui,
    (id, name): (egui::Id, &str),
    text: &mut String,
    hint: &str,
    height: f32,
) -> Response {
    let field = egui::TextEdit::multiline(text)
        .id(id)
        .hint_text(hint)
        .margin(vec2(8.0, 5.0))
        .background_color(ui.visuals().window_fill)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .min_size(vec2(0.0, height));
    let area = egui::ScrollArea::vertical().id_salt(id);
    let area = area.max_height(height).min_scrolled_height(height);
    let response = area.show(ui, |ui| ui.add(field)).inner;
    keep_in_view(ui, &response);
    response.accessible_name(name)
}

/// A phone's keyboard may shrink the page around it.
fn keep_in_view(ui: &Ui, field: &Response) {
    let screen = ui.ctx().content_rect();
    let last_screen = ui.data(|data| data.get_temp(field.id.with("screen")));
    ui.data_mut(|data| data.insert_temp(field.id.with("screen"), screen));
    if field.has_focus() && (last_screen != Some(screen) || field.changed()) {
        field.scroll_to_me(None);
    }
}
