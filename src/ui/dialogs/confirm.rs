//! The dialogs that ask one thing.

use egui::Ui;

use super::footer;
use crate::{
    state::{Dialog, FileAction, FileKind, GameAction, OnlineAction, PathPrompt},
    ui::{
        Cx,
        widgets::{remark, text_field},
    },
};

pub(super) fn restart(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.label("This game is not finished. It will be kept in the library.");
    let is_confirmed = footer(ui, cx, "Start again");
    cx.emit_if(is_confirmed, GameAction::Restart);
}

pub(super) fn resign(ui: &mut Ui, cx: &mut Cx<'_>) {
    if let Some(player) = cx.state.resigner() {
        ui.label(format!(
            "{} gives up, and {} wins.",
            cx.state.player_name(player),
            cx.state.player_name(player.opponent())
        ));
    }
    let is_confirmed = footer(ui, cx, "Resign the game");
    cx.emit_if(is_confirmed, GameAction::Resign);
}

pub(super) fn stop_hosting(ui: &mut Ui, cx: &mut Cx<'_>) {
    ui.label("Your opponent will be cut off. To carry on later, join your own invitation.");
    let is_confirmed = footer(ui, cx, "Close the room");
    cx.emit_if(is_confirmed, OnlineAction::Leave);
}

pub(super) fn path(ui: &mut Ui, cx: &mut Cx<'_>, prompt: &PathPrompt) {
    remark(ui, "This system has no file dialog, so type the file's path. A game can also be dropped on the window.");
    let mut path = prompt.path.clone();
    let field = text_field(ui, "Path", &mut path, "", 4096);
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    cx.emit_if(path != prompt.path, Dialog::Path(PathPrompt { path, would_replace: false, ..*prompt }));
    if prompt.would_replace {
        ui.label("That file already exists.");
    }
    let verb = match prompt.kind {
        FileKind::OpenGame => "Open",
        _ if prompt.would_replace => "Replace it",
        _ => "Save",
    };
    let is_confirmed = footer(ui, cx, verb);
    cx.emit_if(is_confirmed, FileAction::UseTyped);
}
