//! The sheet for hosting or joining a room.

use egui::{RichText, Ui};

use super::{
    body, footer,
    game_fields::{board_fields, clock_fields, fairness_fields},
};
use crate::{
    protocol::MAX_NAME_CHARS,
    state::{Dialog, GAME_PRESETS, OnlineAction, OnlineForm, Venue},
    ui::{
        Cx,
        panels::room,
        style::colour,
        widgets::{caption, remark, segmented, text_field},
    },
    view::Palette,
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &OnlineForm) {
    if let Some(current) = &cx.state.room {
        return room::show(ui, cx, current);
    }
    let (mut form, palette) = (before.clone(), cx.palette);
    let roles = [(true, "Host a room"), (false, "Join a room")];
    form.is_hosting = segmented(ui, palette, "Online", Some(form.is_hosting), roles).unwrap_or(form.is_hosting);
    body(ui, 130.0, |ui| {
        caption(ui, "Your name");
        text_field(ui, "Your name", &mut form.name, "What the others will see", MAX_NAME_CHARS);
        if form.is_hosting {
            host_fields(ui, palette, &mut form);
        } else {
            caption(ui, "Invitation");
            text_field(ui, "Invitation or address", &mut form.address, "Paste an invitation, or type an address", 2000);
            text_field(ui, "Room code", &mut form.code, "Room code, if the invitation has none", 2000);
        }
    });
    if !form.error.is_empty() {
        ui.label(RichText::new(&form.error).color(colour(palette.bad)));
    }
    if footer(ui, cx, if form.is_hosting { "Host" } else { "Join" }) {
        cx.emit(OnlineAction::Submit(form));
    } else if form != *before {
        cx.emit(Dialog::Online(OnlineForm { error: String::new(), ..form }));
    }
}

fn host_fields(ui: &mut Ui, palette: &Palette, form: &mut OnlineForm) {
    caption(ui, "Where");
    let venues = [
        (Venue::LocalNetwork, "The local network"),
        (Venue::ThisMachine, "This machine only"),
        (Venue::Server, "On a server"),
    ];
    form.venue = segmented(ui, palette, "Where", Some(form.venue), venues).unwrap_or(form.venue);
    if form.venue == Venue::Server {
        text_field(ui, "Server address", &mut form.address, "The server's address, like wss://example.org", 2000);
    } else {
        remark(ui, "The room lives in this window, and carries on if you restart it.");
    }
    caption(ui, "Game");
    let current = GAME_PRESETS.iter().position(|preset| preset.board() == form.game.board);
    let names = GAME_PRESETS.iter().map(|preset| preset.name).enumerate();
    if let Some(index) = segmented(ui, palette, "Game", current, names) {
        form.game.choose(&GAME_PRESETS[index]);
    }
    board_fields(ui, palette, &mut form.game);
    fairness_fields(ui, palette, &mut form.game);
    clock_fields(ui, palette, &mut form.game.time);
}
