//! The buttons of one frame, so that the app can tell which of them are new.

use egui::{Context, Id, Rect, Ui};

#[derive(Clone, Copy, PartialEq)]
pub struct ShownButton {
    /// Stands for what the button does. egui's own id stands only for its place in the layout.
    pub meaning: u64,
    pub rect: Rect,
}

fn list_id() -> Id {
    Id::unique("shown buttons")
}

pub(super) fn note_button(ui: &Ui, meaning: u64, rect: Rect) {
    if ui.is_enabled() && ui.is_rect_visible(rect) {
        ui.data_mut(|data| {
            let list: &mut Vec<ShownButton> = data.get_temp_mut_or_default(list_id());
            list.push(ShownButton { meaning, rect });
        });
    }
}

/// Those that could be pressed, of all that have been shown since the last call.
pub fn take_shown_buttons(ctx: &Context) -> Vec<ShownButton> {
    ctx.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(list_id())))
}
