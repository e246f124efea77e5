//! What every part of the interface is handed. It can read the state and emit actions, and change
//! nothing.

use egui::{Align, Layout, Ui};

use super::{Action, Mode, Shared};
use crate::{
    store::Settings,
    ui::widgets::{Button, board_id, button_height},
    view::Palette,
};

pub struct Cx<'a> {
    pub mode: &'a Mode,
    pub shared: &'a Shared,
    pub palette: &'static Palette,
    pub is_phone: bool,
    pub actions: Vec<Action>,
}

impl Cx<'_> {
    pub fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn emit_if(&mut self, condition: bool, action: impl Into<Action>) {
        if condition {
            self.emit(action);
        }
    }

    pub fn button<'b>(&self, icon: &'b str, label: &'b str) -> Button<'b> {
        Button::new(self.palette, icon, label)
    }

    /// Lets widgets edit a copy of the settings, and emits it if they change it.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = self.shared.settings.clone();
        edit(&mut settings);
        self.emit_if(
            settings != self.shared.settings,
            Action::Configure(settings),
        );
    }

    /// A dialog's Cancel, and the button that does the thing. Enter presses that unless another
    /// button has the keyboard.
    pub fn footer(&mut self, ui: &mut Ui, label: &str) -> bool {
        ui.add_space(8.0);
        let had_text_focus = ui.ctx().text_edit_focused();
        let row = egui::vec2(ui.available_width(), button_height(ui));
        let buttons = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = self.button("", label).primary().clicked(ui);
            self.emit_if(self.button("", "Cancel").clicked(ui), Action::CloseDialog);
            is_clicked
        });
        let is_free = had_text_focus
            || ui.memory(|memory| memory.focused().is_none_or(|id| id == board_id()));
        buttons.inner || (is_free && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    }
}
