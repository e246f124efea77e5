//! The room itself: the connection, the invitation and the way out.

use egui::{RichText, Ui};

use super::{Online, OnlineForm};
use crate::{
    game::Aids,
    modes::{Action, Command, Cx, Dialog},
    platform::Habitat,
    protocol::MAX_NAME_CHARS,
    ui::widgets::{
        body, caption, card, colour, icons, qr_code, remark, share_of_row, strong, text_field,
    },
};

pub(super) const NO_PAGE: &str = "This build has no web page, so guests need Hypertac installed. To let them play in a \
    browser, run scripts/web and build again.";

/// The same, with the invitation always, and the player's name.
pub(super) fn dialog(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    body(ui, 1.0, |ui| {
        caption(ui, "Your name");
        cx.edit_settings(|it| {
            _ = text_field(
                ui,
                "Your name",
                &mut it.name,
                "What the others will see",
                MAX_NAME_CHARS,
            )
        });
        show(ui, cx, online);
    });
    let is_done = cx
        .button("", "Done")
        .primary()
        .width(ui.available_width())
        .clicked(ui);
    cx.emit_if(
        is_done || ui.input(|input| input.key_pressed(egui::Key::Enter)),
        Action::CloseDialog,
    );
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let (palette, snapshot) = (cx.palette, online.snapshot.as_ref());
    let is_in_dialog = ui.layer_id().order != egui::Order::Background;
    card(ui, palette, None, |ui| {
        let (ink, status) = match snapshot.map(|room| room.spectators) {
            _ if online.trouble.is_some() => (palette.bad, "Reconnecting…".to_owned()),
            Some(0) => (palette.good, "Online".to_owned()),
            Some(spectators) => (palette.good, format!("Online · {spectators} watching")),
            None => (palette.muted, "Connecting…".to_owned()),
        };
        ui.label(
            RichText::new(format!("{} {status}", icons::ONLINE))
                .font(strong(13.5))
                .color(colour(ink)),
        );
        if cx.shared.settings.name.is_empty() && online.side().is_some() && !is_in_dialog {
            let name = cx.button("", "Enter your name").width(ui.available_width());
            cx.emit_if(
                name.clicked(ui),
                Dialog::Online(OnlineForm::new("", cx.shared)),
            );
        }
        let has_free_seat =
            snapshot.is_some_and(|room| room.series.seats.iter().any(|seat| seat.name.is_none()));
        ui.horizontal(|ui| {
            let (width, is_host) = (share_of_row(ui, 2), online.host.is_some());
            cx.emit_if(
                cx.button("", "Copy link").width(width).clicked(ui),
                Command::CopyInvitation,
            );
            if cx
                .button(
                    "",
                    if is_host {
                        "Stop hosting"
                    } else {
                        "Leave room"
                    },
                )
                .width(width)
                .clicked(ui)
            {
                let warning =
                    "Your guests will be told. To carry on later, join your own invitation.";
                let ask =
                    Dialog::confirm("Stop hosting?", warning, "Close the room", Action::Leave);
                cx.emit(if is_host && online.is_playing() && !has_free_seat {
                    ask.into()
                } else {
                    Action::Leave
                });
            }
        });
        if let Some(why) = &online.trouble {
            remark(
                ui,
                &format!(
                    "{why}{}",
                    if online.side().is_some() {
                        " Your seat is kept."
                    } else {
                        ""
                    }
                ),
            );
        }
        match online.table.game.setup().aids() {
            Aids::None => remark(
                ui,
                "No aids in this room: the players see no threats or lines.",
            ),
            Aids::Engine => remark(ui, "Hints and analysis are allowed in this room."),
            Aids::Marks => {}
        }
        if has_free_seat || is_in_dialog {
            invitation(ui, cx, online, has_free_seat);
        }
    });
}

fn invitation(ui: &mut Ui, cx: &Cx<'_>, online: &Online, has_free_seat: bool) {
    let link = online.invitation.link();
    remark(
        ui,
        if has_free_seat {
            "Send this link to your opponent:"
        } else {
            "Others can watch at:"
        },
    );
    ui.add(egui::Label::new(RichText::new(&link).size(12.0)).selectable(true));
    if online.host.is_some() && cx.shared.habitat == (Habitat::Desktop { has_page: false }) {
        remark(ui, NO_PAGE);
    } else {
        qr_code(ui, &link);
    }
}
