//! The card that every tab is made of.

use egui::{Align, Layout, Ui};

use crate::{
    modes::Cx,
    ui::widgets::{Button, card, remark, title},
};

const BUTTON_WIDTH: f32 = 92.0;

/// A heading, a line under it, and the button that starts it.
pub(super) struct Offer<'a> {
    pub heading: &'a str,
    pub detail: &'a str,
    pub button: Button<'a>,
    /// What a screen reader calls the button.
    pub name: &'a str,
}

impl Offer<'_> {
    pub fn clicked(self, ui: &mut Ui, cx: &Cx<'_>) -> bool {
        card(ui, cx.palette, None, |ui| {
            let row = egui::vec2(ui.available_width(), 38.0);
            let layout = Layout::right_to_left(Align::Center);
            let shown = ui.allocate_ui_with_layout(row, layout, |ui| {
                let response = self.button.width(BUTTON_WIDTH).show(ui);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    title(ui, self.heading);
                    remark(ui, self.detail);
                });
                response.accessible_name(self.name).clicked()
            });
            shown.inner
        })
    }
}
