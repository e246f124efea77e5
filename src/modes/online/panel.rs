//! An online game's panel.

use egui::{RichText, Ui};

use super::Online;
use crate::{
    game::Time,
    modes::{
        Action, Command, Cx, Dialog,
        parts::{aids, moves, player_name, players, result, review, swap},
    },
    protocol::{Intent, Offer, OfferKind},
    rules::{Outcome, Player},
    widgets::{BUTTON_HEIGHT, card, colour, icons, remark, share_of_row, strong},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let (table, game, palette) = (&online.table, &online.table.game, cx.palette);
    if online.snapshot.is_none() {
        return room(ui, cx, online);
    }
    players::show(ui, cx, table, |side| status(online, side));
    room(ui, cx, online);
    if game.result().is_some() {
        result::show(ui, cx, table, &online.coach, |ui, cx| {
            let offer = cx.button(icons::REMATCH, "Offer a rematch").primary().width(ui.available_width());
            cx.emit_if(offer.enabled(online.side().is_some()).clicked(ui), Command::Rematch);
        });
        review::show(ui, cx, &online.coach, game, false);
    }
    aids::findings(ui, cx, &online.coach, game);
    // The opponent brings these about at any moment, so they come last.
    if game.awaits_choice() && online.side() == Some(Player::O) {
        swap::choice(ui, cx, table);
    }
    if let Some(offer) = online.snapshot.as_ref().and_then(|room| room.you.and(room.offer)) {
        card(ui, palette, Some(colour(palette.accent)), |ui| answer_offer(ui, cx, online, offer));
    }
    if let Some(wait) = claim_time(online).map(|time| time.saturating_sub(cx.shared.now)) {
        card(ui, palette, None, |ui| absence(ui, cx, wait.as_secs_f32().ceil()));
    }
    players::legend(ui, cx, table);
}

pub(super) fn drawer(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let game = &online.table.game;
    ui.horizontal(|ui| {
        if game.result().is_some() {
            return ui.set_min_height(BUTTON_HEIGHT);
        }
        let takeback = cx.button(icons::UNDO, "Take back").width(share_of_row(ui, 2));
        cx.emit_if(takeback.enabled(online.is_playing() && game.has_begun()).clicked(ui), Command::Undo);
        result::resign_button(ui, cx, &online.table, online.side());
    });
    aids::buttons(ui, cx, &online.coach, !online.is_playing() && game.outcome().is_none());
    moves::show(ui, cx, &online.table);
}

fn status(online: &Online, side: Player) -> Option<&'static str> {
    let room = online.snapshot.as_ref()?;
    // An earlier step may be from before the swap.
    let side = room.game.final_side(online.table.game.starting_side(side));
    let (seat, is_you) = (room.occupant(side), room.you == Some(side));
    Some(match (room.game.to_move(), room.game.outcome()) {
        _ if seat.name.is_none() => "The seat is free",
        _ if online.trouble.is_some() => "Out of touch",
        _ if !seat.connected => "Disconnected",
        (Some(mover), _) if mover == side && room.game.awaits_choice() => return None,
        (Some(mover), _) if mover == side => ["Connected, to move", "Your move"][usize::from(is_you)],
        (Some(_), _) => ["Connected", "You"][usize::from(is_you)],
        (_, Some(Outcome::Win(winner))) if is_you => ["You lost", "You won"][usize::from(winner == side)],
        _ => return None,
    })
}

/// From when this window's player may claim the game from an absent opponent.
pub(super) fn claim_time(online: &Online) -> Option<Time> {
    online.snapshot.as_ref()?.occupant(online.side()?.opponent()).forfeits_at
}

pub(super) fn describe_offer(online: &Online, offer: Offer) -> String {
    match (offer.kind, online.side() == Some(offer.by)) {
        (OfferKind::Takeback, true) => "You asked to take your move back.".to_owned(),
        (OfferKind::Rematch, true) => "You offered a rematch.".to_owned(),
        (OfferKind::Takeback, false) => format!("{} asks to take a move back.", player_name(&online.table, offer.by)),
        (OfferKind::Rematch, false) => format!("{} offers a rematch.", player_name(&online.table, offer.by)),
    }
}

pub(super) fn room(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let (palette, snapshot) = (cx.palette, online.snapshot.as_ref());
    card(ui, palette, None, |ui| {
        let (ink, status) = match snapshot.map(|room| room.spectators) {
            _ if online.trouble.is_some() => (palette.bad, "Reconnecting…".to_owned()),
            Some(0) => (palette.good, "Online".to_owned()),
            Some(spectators) => (palette.good, format!("Online · {spectators} watching")),
            None => (palette.muted, "Connecting…".to_owned()),
        };
        ui.label(RichText::new(format!("{} {status}", icons::ONLINE)).font(strong(13.5)).color(colour(ink)));
        let has_free_seat = snapshot.is_some_and(|room| room.series.seats.iter().any(|seat| seat.name.is_none()));
        ui.horizontal(|ui| {
            let (width, is_host) = (share_of_row(ui, 2), online.host.is_some());
            cx.emit_if(cx.button("", "Copy invite").width(width).clicked(ui), Command::CopyInvitation);
            if cx.button("", if is_host { "Stop hosting" } else { "Leave room" }).width(width).clicked(ui) {
                let warning = "Your opponent will be cut off. To carry on later, join your own invitation.";
                let ask = Dialog::confirm("Stop hosting?", warning, "Close the room", Action::Leave);
                cx.emit(if is_host && online.is_playing() && !has_free_seat { ask.into() } else { Action::Leave });
            }
        });
        let kept = "The host may have left, or the network is down. Your seat is kept, and play resumes by itself.";
        online.trouble.iter().for_each(|why| remark(ui, if snapshot.is_some() { kept } else { why }));
        if has_free_seat || snapshot.is_none() || cx.shared.dialog.is_some() {
            remark(ui, if has_free_seat { "Send this invitation to your opponent:" } else { "The invitation:" });
            ui.add(egui::Label::new(RichText::new(&online.ticket.invitation).size(12.0)).selectable(true));
        }
    });
}

fn answer_offer(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online, offer: Offer) {
    ui.label(describe_offer(online, offer));
    ui.horizontal(|ui| {
        let is_ours = Some(offer.by) == online.side();
        let is_accepted = !is_ours && cx.button(icons::CHECK, "Accept").primary().clicked(ui);
        cx.emit_if(is_accepted, Command::Send(Intent::Accept(offer.kind)));
        let refusal = cx.button("", if is_ours { "Withdraw" } else { "Decline" });
        cx.emit_if(refusal.clicked(ui), Command::Send(Intent::Decline(offer.kind)));
    });
}

fn absence(ui: &mut Ui, cx: &mut Cx<'_>, seconds: f32) {
    if seconds > 0.0 {
        return remark(ui, &format!("Your opponent is away. You may claim the game in {seconds} s."));
    }
    remark(ui, "Your opponent is still away. You can wait, or take the game.");
    cx.emit_if(cx.button("", "Claim the win").primary().clicked(ui), Command::Send(Intent::Claim));
}
