//! The panels, dialogs and board widget. They read the state, emit actions, and change nothing.

mod board;
mod dialogs;
mod icons;
mod keys;
mod paint;
mod panels;
mod screen;
mod style;
mod widgets;

pub use paint::paint_board;
pub use screen::{SMALLEST, configure, show, zoom_factor};
pub use style::{apply as apply_style, install_fonts};

use crate::{
    state::{Action, State},
    store::Settings,
    view::Palette,
};

/// What every part of the interface is handed.
struct Cx<'a> {
    state: &'a State,
    palette: &'static Palette,
    actions: Vec<Action>,
}

impl<'a> Cx<'a> {
    fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn emit_if(&mut self, condition: bool, action: impl Into<Action>) {
        if condition {
            self.emit(action);
        }
    }

    fn button<'b>(&self, icon: &'b str, label: &'b str) -> widgets::Button<'b> {
        widgets::Button::new(self.palette, icon, label)
    }

    /// Lets widgets edit a copy of the settings, and emits it if they change it.
    fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = self.state.settings.clone();
        edit(&mut settings);
        self.emit_if(settings != self.state.settings, Action::Configure(settings));
    }
}
