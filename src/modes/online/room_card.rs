//! The room itself: the connection, the invitation and the way out.

use egui::{RichText, Ui};

use super::Online;
use crate::{
    game::Aids,
    modes::{Action, Command, Cx, Dialog, forms::OnlineForm},
    platform::PlatformKind,
    protocol::MAX_NAME_CHARS,
    ui::widgets::{
        body, caption, card, colour, icons, qr_code, remark, share_of_row, strong, text_field,
    },
};

pub const NO_PAGE: &str = "This build has no web page, so guests need Hypertac installed. To let \
                           them play in a browser, run scripts/web and build again.";

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    card(ui, cx.palette, None, |ui| {
        connection(ui, cx, online);
        let is_nameless = cx.services.settings.name.is_empty() && online.side().is_some();
        if is_nameless && cx.wide_button(ui, "", "Enter your name").clicked(ui) {
            cx.emit(Dialog::Online(OnlineForm::new("", cx.services)));
        }
        buttons_and_remarks(ui, cx, online);
        if has_free_seat(online) {
            invitation(ui, cx, online);
        }
    });
}

/// The same, with the invitation always, and the player's name.
pub fn room_dialog(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    body(ui, 1.0, |ui| {
        caption(ui, "Your name");
        cx.edit_settings(|settings| {
            let hint = "What the others will see";
            text_field(ui, "Your name", &mut settings.name, hint, MAX_NAME_CHARS);
        });
        card(ui, cx.palette, None, |ui| {
            connection(ui, cx, online);
            buttons_and_remarks(ui, cx, online);
            invitation(ui, cx, online);
        });
    });
    let is_done = cx.wide_button(ui, "", "Done").primary().clicked(ui);
    if is_done || ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        cx.emit(Action::CloseDialog);
    }
}

fn has_free_seat(online: &Online) -> bool {
    let Some(room) = &online.snapshot else {
        return false;
    };
    room.series.seats.iter().any(|seat| seat.name.is_none())
}

fn connection(ui: &mut Ui, cx: &Cx<'_>, online: &Online) {
    let palette = cx.palette;
    let (ink, status) = match online.snapshot.as_ref().map(|room| room.spectators) {
        _ if online.trouble.is_some() => (palette.bad, "Reconnecting…".to_owned()),
        Some(0) => (palette.good, "Online".to_owned()),
        Some(spectators) => (palette.good, format!("Online · {spectators} watching")),
        None => (palette.muted, "Connecting…".to_owned()),
    };
    let text = RichText::new(format!("{} {status}", icons::ONLINE));
    ui.label(text.font(strong(13.5)).color(colour(ink)));
}

fn buttons_and_remarks(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let copy = cx.button("", "Copy link").width(width);
        cx.emit_if(copy.clicked(ui), Command::CopyInvitation);

        let is_host = online.host.is_some();
        let label = if is_host {
            "Stop hosting"
        } else {
            "Leave room"
        };
        if !cx.button("", label).width(width).clicked(ui) {
            return;
        }
        if is_host && online.is_playing() && !has_free_seat(online) {
            cx.emit(Dialog::confirm(
                "Stop hosting?",
                "Your guests will be told. You can reopen the room later, and carry on.",
                "Close the room",
                Action::Leave,
            ));
        } else {
            cx.emit(Action::Leave);
        }
    });
    match &online.trouble {
        Some(why) if online.side().is_some() => remark(ui, &format!("{why} Your seat is kept.")),
        Some(why) => remark(ui, why),
        None => {}
    }
    match online.table.game.setup().aids() {
        Aids::None => remark(
            ui,
            "No aids in this room: the players see no threats or lines.",
        ),
        Aids::Engine => remark(ui, "Hints and analysis are allowed in this room."),
        Aids::Marks => {}
    }
}

fn invitation(ui: &mut Ui, cx: &Cx<'_>, online: &Online) {
    let link = online.invitation.link();
    if has_free_seat(online) {
        remark(ui, "Send this link to your opponent:");
    } else {
        remark(ui, "Others can watch at:");
    }
    ui.add(egui::Label::new(RichText::new(&link).size(12.0)).selectable(true));
    let lacks_page = cx.services.platform_kind == PlatformKind::Desktop { has_page: false };
    if online.host.is_some() && lacks_page {
        remark(ui, NO_PAGE);
    } else {
        qr_code(ui, &link);
    }
}
