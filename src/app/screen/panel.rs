//! The mode's panel, and the frames that every layout puts around such things.

use egui::{Frame, Margin, Panel, RichText, Ui};

use super::state::Screen;
use crate::{
    modes::{Action, Cx, FileAction},
    ui::widgets::{card, colour, icons, progress_bar},
};

pub(super) fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, contents);
}

/// What may come at any moment comes last, where it pushes nothing down. On a phone it would not be
/// seen there.
pub(super) fn game_panel(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    if cx.is_phone {
        news(ui, cx, screen);
    }
    cx.mode.panel(ui, cx);
    if !cx.is_phone {
        news(ui, cx, screen);
    }
}

fn news(ui: &mut Ui, cx: &mut Cx<'_>, screen: &Screen<'_>) {
    for (index, notice) in cx.services.notices.list().iter().enumerate() {
        card(ui, cx.palette, Some(colour(cx.palette.bad)), |ui| {
            ui.label(RichText::new(format!("{} {}", icons::WARNING, notice.text)).size(12.5));
            cx.emit_if(
                cx.button("", "Dismiss").clicked(ui),
                Action::DismissNotice(index),
            );
        });
    }
    if let Some(progress) = screen.export_progress {
        card(ui, cx.palette, None, |ui| {
            ui.label(format!("Exporting… {:.0}%", progress * 100.0));
            progress_bar(ui, cx.palette, "Export", progress);
            cx.emit_if(
                cx.button("", "Cancel export").clicked(ui),
                FileAction::CancelExport,
            );
        });
    }
}

/// Whether the drawer of moves and aids is open.
pub(super) fn shows_moves(cx: &Cx<'_>) -> bool {
    cx.services.settings.show_moves && cx.mode.table().is_some() && !cx.mode.hides_board()
}

pub(super) fn bare(panel: Panel, extent: f32, margin: Margin) -> Panel {
    panel
        .exact_size(extent)
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().inner_margin(margin))
}
