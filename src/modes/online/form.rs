//! The sheet for hosting or joining a room.

use std::net::Ipv4Addr;

use anyhow::Result;
use egui::Ui;

use super::{Online, room_card};
use crate::{
    game::Aids,
    modes::{
        Action, Cx, Dialog, Mode, Shared,
        local::Local,
        parts::{
            GAME_PRESETS, GameForm,
            fields::{board_fields, clock_fields, fairness_fields},
        },
    },
    platform::Habitat,
    protocol::{DEFAULT_PORT, Hello, Invitation, MAX_NAME_CHARS, RoomCode, Side, random_bits},
    rules::Player,
    store::HostedRoom,
    ui::widgets::{body, caption, remark, segmented, text_field, tinted},
    view::Palette,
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
    /// The host's, or `None` to draw lots.
    side: Option<Player>,
    aids: Aids,
    /// Why the last try failed.
    error: String,
}

impl OnlineForm {
    /// To join at `address`, or to host if that is empty.
    pub fn new(address: &str, shared: &Shared) -> Self {
        let (name, game) = (shared.settings.name.clone(), GameForm::like(shared.saved()));
        let location = if matches!(shared.habitat, Habitat::Page { .. }) {
            Location::Server
        } else {
            Location::LocalNetwork
        };
        let (address, side, (code, error, aids)) =
            (address.to_owned(), Some(Player::X), Default::default());
        Self {
            is_hosting: address.is_empty(),
            name,
            address,
            code,
            location,
            game,
            side,
            aids,
            error,
        }
    }

    pub(super) fn with_error(self, error: String) -> Self {
        Self { error, ..self }
    }

    fn submit(&self, shared: &mut Shared) -> Result<Mode> {
        shared.settings.name = self.name.trim().to_owned();
        let code = RoomCode::from_random(random_bits() as u64);
        let hosted = HostedRoom {
            port: DEFAULT_PORT,
            is_on_network: self.location == Location::LocalNetwork,
        };
        let (invitation, hosting) = match (self.location, &shared.habitat) {
            (
                _,
                Habitat::Page {
                    server: Some(home), ..
                },
            ) if self.is_hosting => (Invitation::at(home.clone(), code), None),
            (
                _,
                Habitat::Page {
                    server: Some(home), ..
                },
            ) if self.address.trim().is_empty() && !self.code.contains('/') => {
                (Invitation::at(home.clone(), self.code.parse()?), None)
            }
            _ if !self.is_hosting => (Invitation::from_parts(&self.address, &self.code)?, None),
            (Location::Server, _) => (Invitation::from_parts(&self.address, code.as_str())?, None),
            // Entering puts the server's real address in place of this one.
            _ => (
                Invitation::new((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), code),
                Some(hosted),
            ),
        };
        let mut hello = Hello::default();
        if self.is_hosting {
            hello.create = Some(self.game.setup().with_aids(self.aids));
            hello.side = Some(Side(
                self.side.unwrap_or(Player::BOTH[fastrand::usize(..2)]),
            ));
        }
        Online::enter(
            &invitation.to_string(),
            hosting,
            hello,
            Some(self.clone()),
            shared,
        )
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, before: &OnlineForm) {
    if let Mode::Online(online) = cx.mode {
        return room_card::dialog(ui, cx, online);
    }
    let (mut form, palette) = (before.clone(), cx.palette);
    let roles = [(true, "Host a room"), (false, "Join a room")];
    form.is_hosting =
        segmented(ui, palette, "Online", Some(form.is_hosting), roles).unwrap_or(form.is_hosting);
    body(ui, if form.error.is_empty() { 2.0 } else { 3.0 }, |ui| {
        caption(ui, "Your name");
        text_field(
            ui,
            "Your name",
            &mut form.name,
            "What the others will see",
            MAX_NAME_CHARS,
        );
        if form.is_hosting {
            place_fields(ui, cx, &mut form);
            game_fields(ui, palette, &mut form);
        } else {
            caption(ui, "Invitation");
            text_field(
                ui,
                "Invitation or address",
                &mut form.address,
                "Paste an invitation, or type an address",
                2000,
            );
            text_field(
                ui,
                "Room code",
                &mut form.code,
                "Room code, if the invitation has none",
                2000,
            );
        }
    });
    if !form.error.is_empty() {
        tinted(ui, &form.error, palette.bad);
    }
    if cx.footer(ui, if form.is_hosting { "Host" } else { "Join" }) {
        cx.emit(Action::enter(move |shared| {
            form.submit(shared).unwrap_or_else(|error| {
                shared.dialog = Some(Dialog::Online(
                    form.clone().with_error(format!("{error:#}")),
                ));
                Local::resume(shared)
            })
        }));
    } else if form != *before {
        cx.emit(Dialog::Online(form.with_error(String::new())));
    }
}

fn place_fields(ui: &mut Ui, cx: &Cx<'_>, form: &mut OnlineForm) {
    match cx.shared.habitat {
        Habitat::Page {
            server: Some(_), ..
        } => return,
        Habitat::Page { .. } => caption(ui, "Server"),
        Habitat::Desktop { .. } => {
            caption(ui, "Where");
            let places = [
                (Location::LocalNetwork, "The local network"),
                (Location::ThisMachine, "This machine only"),
                (Location::Server, "On a server"),
            ];
            form.location = segmented(ui, cx.palette, "Where", Some(form.location), places)
                .unwrap_or(form.location);
        }
    }
    if form.location == Location::Server {
        text_field(
            ui,
            "Server address",
            &mut form.address,
            "The server's address, like https://example.org",
            2000,
        );
    } else if cx.shared.habitat == (Habitat::Desktop { has_page: false }) {
        remark(ui, room_card::NO_PAGE);
    } else {
        remark(
            ui,
            "The room lives in this window, and carries on if you restart it. Guests need only a browser.",
        );
    }
}

fn game_fields(ui: &mut Ui, palette: &Palette, form: &mut OnlineForm) {
    caption(ui, "Game");
    for group in GAME_PRESETS.chunk_by(|one, next| one.is_fair == next.is_fair) {
        let current = group
            .iter()
            .position(|preset| preset.board() == form.game.board);
        if let Some(index) = segmented(
            ui,
            palette,
            "Game",
            current,
            group.iter().map(|it| it.name).enumerate(),
        ) {
            form.game.choose(&group[index]);
        }
    }
    caption(ui, "You play");
    let sides = [
        (Some(Player::X), "X, first"),
        (Some(Player::O), "O, second"),
        (None, "By lot"),
    ];
    form.side = segmented(ui, palette, "You play", Some(form.side), sides).unwrap_or(form.side);
    caption(ui, "Aids for both players");
    let aids = [
        (Aids::None, "None"),
        (Aids::Marks, "Threats and lines"),
        (Aids::Engine, "Hints too"),
    ];
    form.aids = segmented(ui, palette, "Aids", Some(form.aids), aids).unwrap_or(form.aids);
    board_fields(ui, palette, &mut form.game);
    fairness_fields(ui, palette, &mut form.game);
    clock_fields(ui, palette, &mut form.game.time);
}
