//! Dividing up the room that there is.

use egui::Ui;

use super::style::{button_height, is_for_fingers};

/// The width of each of `count` things that share a row.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    let gaps = ui.spacing().item_spacing.x * (count - 1) as f32;
    let share = (ui.available_width() - gaps) / count as f32;
    share.floor().max(0.0)
}

/// Halves 0 and 1, side by side where there is `least_width`, and otherwise one above the other.
pub fn halves(ui: &mut Ui, least_width: f32, gap: f32, mut half: impl FnMut(&mut Ui, usize)) {
    if ui.available_width() < least_width {
        half(ui, 0);
        half(ui, 1);
        return;
    }
    let spacing = ui.spacing().item_spacing;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = gap;
        ui.columns(2, |columns| {
            for (index, column) in columns.iter_mut().enumerate() {
                column.spacing_mut().item_spacing = spacing;
                column.vertical(|ui| half(ui, index));
            }
        });
    });
}

/// A dialog's contents. They scroll when the window is short, leaving room for so many rows of
/// buttons.
pub fn body(ui: &mut Ui, rows: f32, contents: impl FnOnce(&mut Ui)) {
    body_area(ui, rows, f32::INFINITY).show(ui, contents);
}

pub fn body_area(ui: &Ui, rows: f32, tallest: f32) -> egui::ScrollArea {
    let surround = if is_for_fingers(ui) { 46.0 } else { 80.0 };
    let taken = surround + button_height(ui) + rows * (button_height(ui) + 14.0);
    let height = (ui.ctx().content_rect().height() - taken).clamp(60.0, tallest);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
}
