//! A card that comes into a panel that has been scrolled.

use egui::{Align, Id, Ui};

/// The panel keeps its place from the card that was here before, which would hide this one's top.
pub fn scroll_here_on_appearing(ui: &Ui, card: &str) {
    let id = Id::unique("last shown").with(card);
    let pass = ui.ctx().cumulative_pass_nr();
    let last: Option<u64> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, pass));
    if last.is_none_or(|last| last + 1 < pass) {
        ui.scroll_to_cursor(Some(Align::TOP));
    }
}
