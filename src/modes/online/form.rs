//! The sheet for hosting or joining a room.

use std::net::Ipv4Addr;

use anyhow::Result;
use egui::Ui;

use super::{Online, panel};
use crate::{
    modes::{
        Action, Cx, Dialog, Mode, Shared,
        local::Local,
        parts::{
            GAME_PRESETS, GameForm,
            fields::{board_fields, clock_fields, fairness_fields},
        },
    },
    protocol::{DEFAULT_PORT, Invitation, MAX_NAME_CHARS, RoomCode},
    store::HostedRoom,
    view::Palette,
    widgets::{body, caption, remark, segmented, text_field, tinted},
};

/// Where a new room lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Location {
    LocalNetwork,
    ThisMachine,
    /// Someone's `hypertac serve`, at the form's address.
    Server,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnlineForm {
    is_hosting: bool,
    name: String,
    address: String,
    code: String,
    location: Location,
    game: GameForm,
    /// Why the last try failed.
    error: String,
}

impl OnlineForm {
    /// To join at `address`, or to host if that is empty.
    pub fn new(address: &str, shared: &Shared) -> Self {
        let (name, game) = (shared.settings.name.clone(), GameForm::like(shared.saved()));
        let (location, [code, error]) = (Location::LocalNetwork, Default::default());
        Self { is_hosting: address.is_empty(), name, address: address.to_owned(), code, location, game, error }
    }

    pub(super) fn with_error(self, error: String) -> Self {
        Self { error, ..self }
    }

    fn submit(&self, shared: &mut Shared) -> Result<Mode> {
        shared.settings.name = self.name.trim().to_owned();
        let code = RoomCode::from_random(shared.platform.random_bits() as u64);
        let hosted = HostedRoom { port: DEFAULT_PORT, is_on_network: self.location == Location::LocalNetwork };
        let (invitation, hosting) = match self.location {
            _ if !self.is_hosting => (Invitation::from_parts(&self.address, &self.code)?, None),
            Location::Server => (Invitation::from_parts(&self.address, code.as_str())?, None),
            // Entering puts the server's real address in place of this one.
            _ => (Invitation::new((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), code), Some(hosted)),
        };
        let create = self.is_hosting.then(|| self.game.setup());
        Online::enter(&invitation.to_string(), hosting, create, Some(self.clone()), shared)
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &OnlineForm) {
    if let Mode::Online(online) = cx.mode {
        return panel::room(ui, cx, online);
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
        tinted(ui, &form.error, palette.bad);
    }
    if cx.footer(ui, if form.is_hosting { "Host" } else { "Join" }) {
        cx.emit(Action::enter(move |shared| {
            form.submit(shared).unwrap_or_else(|error| {
                shared.dialog = Some(Dialog::Online(form.clone().with_error(format!("{error:#}"))));
                Local::resume(shared)
            })
        }));
    } else if form != *before {
        cx.emit(Dialog::Online(form.with_error(String::new())));
    }
}

fn host_fields(ui: &mut Ui, palette: &Palette, form: &mut OnlineForm) {
    caption(ui, "Where");
    let places = [
        (Location::LocalNetwork, "The local network"),
        (Location::ThisMachine, "This machine only"),
        (Location::Server, "On a server"),
    ];
    form.location = segmented(ui, palette, "Where", Some(form.location), places).unwrap_or(form.location);
    if form.location == Location::Server {
        text_field(ui, "Server address", &mut form.address, "The server's address, like wss://example.org", 2000);
    } else {
        remark(ui, "The room lives in this window, and carries on if you restart it.");
    }
    caption(ui, "Game");
    for group in GAME_PRESETS.chunk_by(|one, next| one.is_fair == next.is_fair) {
        let current = group.iter().position(|preset| preset.board() == form.game.board);
        if let Some(index) = segmented(ui, palette, "Game", current, group.iter().map(|it| it.name).enumerate()) {
            form.game.choose(&group[index]);
        }
    }
    board_fields(ui, palette, &mut form.game);
    fairness_fields(ui, palette, &mut form.game);
    clock_fields(ui, palette, &mut form.game.time);
}
