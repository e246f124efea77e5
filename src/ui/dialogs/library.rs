//! Past games, to replay or delete.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::{
    modes::{Cx, Dialog, FileAction},
    store::library::GameId,
    widgets::{body_area, icons, remark, strong},
};

const ROW_HEIGHT: f32 = 42.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, doomed: Option<&GameId>) {
    let shelf = &cx.shared.shelf;
    match shelf.games.len() {
        0 => return remark(ui, "Nothing here yet. Every game that ends, or is replaced by another, is kept here."),
        1 => remark(ui, "1 game"),
        count => remark(ui, &format!("{count} games, newest first")),
    }
    body_area(ui, 0.5, 520.0).show_rows(ui, ROW_HEIGHT, shelf.games.len(), |ui, rows| {
        for game in &shelf.games[rows] {
            let size = vec2(ui.available_width() - 10.0, ROW_HEIGHT);
            ui.push_id(game, |ui| {
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    row(ui, cx, game, doomed == Some(game))
                });
            });
        }
    });
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, game: &GameId, is_doomed: bool) {
    ui.set_min_height(ROW_HEIGHT);
    let Some(summary) = cx.shared.shelf.summaries.get(game) else {
        return cx.emit(FileAction::Summarise(game.clone()));
    };
    if is_doomed {
        cx.emit_if(cx.button("", "Keep").clicked(ui), Dialog::Library(None));
        cx.emit_if(cx.button(icons::DELETE, "Delete for good").primary().clicked(ui), FileAction::Delete(game.clone()));
    } else {
        let delete = cx
            .button(icons::DELETE, "Delete")
            .icon_only()
            .show(ui)
            .accessible_name(format!("Delete {}", summary.title));
        cx.emit_if(delete.clicked(), Dialog::Library(Some(game.clone())));
        let replay = cx.button(icons::PLAY, "Replay").show(ui).accessible_name(format!("Replay {}", summary.title));
        cx.emit_if(replay.clicked(), FileAction::Replay(game.clone()));
        ui.add_sized([76.0, ROW_HEIGHT], Label::new(RichText::new(summary.result).weak()));
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(3.0);
        ui.add(Label::new(RichText::new(&summary.title).font(strong(13.5))).truncate());
        ui.add(Label::new(RichText::new(&summary.detail).size(12.0).weak()).truncate());
    });
}
