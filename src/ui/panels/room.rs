//! The online room's card.

use egui::{RichText, Ui};

use crate::{
    protocol::{Intent, Snapshot},
    state::{Action, Dialog, Link, OnlineAction, Room},
    ui::{
        Cx, icons,
        style::{colour, strong},
        widgets::{card, remark, share_of_row},
    },
};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, room: &Room) {
    let palette = cx.palette;
    if let Some(snapshot) = room.snapshot.as_ref().filter(|snapshot| snapshot.you.is_some()) {
        offer(ui, cx, snapshot);
        absence(ui, cx, room);
    }
    card(ui, palette, None, |ui| {
        let (ink, status) = match (&room.link, &room.snapshot) {
            (Link::Reconnecting(_), _) => (palette.bad, "Reconnecting…".to_owned()),
            (Link::Up, Some(snapshot)) if snapshot.spectators > 0 => {
                (palette.good, format!("Online · {} watching", snapshot.spectators))
            }
            (Link::Up, _) => (palette.good, "Online".to_owned()),
            (Link::Connecting, _) => (palette.muted, "Connecting…".to_owned()),
        };
        ui.label(RichText::new(format!("{} {status}", icons::ONLINE)).font(strong(13.5)).color(colour(ink)));
        if let Link::Reconnecting(why) = &room.link {
            remark(
                ui,
                if room.snapshot.is_some() {
                    "The host may have left, or the network is down. Your seat is kept, and play resumes by itself."
                } else {
                    why
                },
            );
        }
        let has_free_seat =
            room.snapshot.as_ref().is_some_and(|snapshot| snapshot.seats.iter().any(|seat| seat.name.is_none()));
        if has_free_seat {
            remark(ui, "Send this invitation to your opponent:");
        }
        ui.add(egui::Label::new(RichText::new(&room.invitation).size(12.0)).selectable(true));
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            cx.emit_if(cx.button("", "Copy invite").width(width).clicked(ui), OnlineAction::CopyInvitation);
            let label = if room.is_host { "Stop hosting" } else { "Leave room" };
            let strands_opponent = room.is_host && room.is_playing() && !has_free_seat;
            let action: Action =
                if strands_opponent { Dialog::ConfirmStopHosting.into() } else { OnlineAction::Leave.into() };
            cx.emit_if(cx.button("", label).width(width).clicked(ui), action);
        });
    });
}

fn offer(ui: &mut Ui, cx: &mut Cx<'_>, snapshot: &Snapshot) {
    let Some(offer) = snapshot.offer else { return };
    card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
        ui.label(cx.state.describe_offer(offer));
        ui.horizontal(|ui| {
            let is_ours = Some(offer.by) == snapshot.you;
            if !is_ours {
                cx.emit_if(
                    cx.button(icons::CHECK, "Accept").primary().clicked(ui),
                    OnlineAction::Send(Intent::Accept(offer.kind)),
                );
            }
            let refusal = cx.button("", if is_ours { "Withdraw" } else { "Decline" });
            cx.emit_if(refusal.clicked(ui), OnlineAction::Send(Intent::Decline(offer.kind)));
        });
    });
}

fn absence(ui: &mut Ui, cx: &mut Cx<'_>, room: &Room) {
    let Some(wait) = room.claim_in(cx.state.now) else { return };
    card(ui, cx.palette, None, |ui| {
        if wait.is_zero() {
            remark(ui, "Your opponent is still away. You can wait, or take the game.");
            cx.emit_if(cx.button("", "Claim the win").primary().clicked(ui), OnlineAction::Send(Intent::Claim));
        } else {
            remark(ui, &format!("Your opponent is away. You may claim the game in {} s.", wait.as_secs_f32().ceil()));
        }
    });
}
