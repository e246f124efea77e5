//! An online game's panel.

use egui::Ui;

use super::{Online, room_card};
use crate::{
    game::{Aids, Table, Time},
    modes::{
        Command, Cx, Dialog,
        parts::{GameForm, aids, board_title, moves, player_name, players, result, review, swap},
    },
    protocol::{Intent, Offer, OfferKind, Snapshot},
    rules::{Outcome, Player},
    ui::widgets::{button_height, card, colour, icons, remark, share_of_row},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let (table, game) = (&online.table, &online.table.game);
    let Some(room) = &online.snapshot else {
        return room_card::show(ui, cx, online);
    };
    players::show(ui, cx, table, |side| status(online, side));
    // The opponent brings requests about at any moment, so they come last, where they move nothing.
    // A phone would not show them there.
    if cx.is_phone {
        requests(ui, cx, online, room);
    } else {
        room_card::show(ui, cx, online);
    }
    if game.result().is_some() {
        result::show(ui, cx, table, &online.coach, |ui, cx| {
            ui.add_enabled_ui(room.you.is_some(), |ui| next_game(ui, cx, table));
        });
        review::show(ui, cx, &online.coach, game, false);
    }
    aids::findings(ui, cx, &online.coach, game);
    if cx.is_phone {
        room_card::show(ui, cx, online);
    } else {
        requests(ui, cx, online, room);
    }
    players::legend(ui, cx, table);
}

fn next_game(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    let offer = cx
        .button(icons::REMATCH, "Offer a rematch")
        .primary()
        .width(ui.available_width());
    cx.emit_if(offer.clicked(ui), Command::Rematch);
    let other = cx
        .button(icons::NEW, "Propose another game…")
        .width(ui.available_width());
    cx.emit_if(other.clicked(ui), Dialog::NewGame(GameForm::like(table)));
}

fn requests(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online, room: &Snapshot) {
    let Some(side) = room.you else { return };
    if online.table.game.awaits_choice() && side == Player::O {
        swap::choice(ui, cx, &online.table);
    }
    if let Some(offer) = room.offer {
        card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
            ui.label(describe_offer(&online.table, room, offer));
            ui.horizontal(|ui| answer_offer(ui, cx, offer, offer.by == side));
        });
    }
    let opponent = room.occupant(side.opponent());
    let may_unseat = room.occupant(side).is_host && opponent.name.is_some() && !opponent.connected;
    if may_unseat || opponent.forfeits_at.is_some() {
        card(ui, cx.palette, None, |ui| {
            absence(ui, cx, opponent.forfeits_at, may_unseat)
        });
    }
}

pub(super) fn drawer(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let game = &online.table.game;
    ui.horizontal(|ui| {
        if game.result().is_some() {
            return ui.set_min_height(button_height(ui));
        }
        let (width, is_enabled) = (share_of_row(ui, 2), online.is_playing() && game.has_begun());
        cx.emit_if(
            cx.button(icons::UNDO, "Take back")
                .width(width)
                .enabled(is_enabled)
                .clicked(ui),
            Command::Undo,
        );
        result::resign_button(ui, cx, &online.table, online.side());
    });
    let draw = cx
        .button("", "Offer a draw")
        .width(ui.available_width())
        .enabled(online.is_playing() && game.has_begun());
    cx.emit_if(
        draw.clicked(ui),
        Command::Send(Intent::Offer(OfferKind::Draw)),
    );
    aids::buttons(
        ui,
        cx,
        &online.coach,
        game,
        online.aids() == Aids::Engine && game.outcome().is_none(),
    );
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
        (Some(mover), _) if mover == side => ["To move", "Your move"][usize::from(is_you)],
        (Some(_), _) => ["Connected", "You"][usize::from(is_you)],
        (_, Some(Outcome::Win(winner))) if is_you => {
            ["You lost", "You won"][usize::from(winner == side)]
        }
        _ => return None,
    })
}

/// From when this window's player may claim the game from an absent opponent.
pub(super) fn claim_time(online: &Online) -> Option<Time> {
    online
        .snapshot
        .as_ref()?
        .occupant(online.side()?.opponent())
        .forfeits_at
}

pub(super) fn describe_offer(table: &Table, room: &Snapshot, offer: Offer) -> String {
    let (own, others, what) = match (offer.kind, &room.proposal) {
        (OfferKind::Takeback, _) => ("asked", "asks", "to take a move back".to_owned()),
        (OfferKind::Draw, _) => ("offered", "offers", "a draw".to_owned()),
        (OfferKind::Change, Some(setup)) => {
            let start = [
                (setup.has_swap(), ", with the swap"),
                (!setup.opening().is_empty(), ", from a fair start"),
            ];
            let start: String = start
                .into_iter()
                .filter_map(|(is_used, words)| is_used.then_some(words))
                .collect();
            let clock = setup.clock().map_or("no clock".to_owned(), |clock| {
                format!(
                    "{} min + {} s",
                    clock.initial().as_secs_f32() / 60.0,
                    clock.increment().as_secs()
                )
            });
            (
                "proposed",
                "proposes",
                format!("a new game: {}{start}, {clock}", board_title(setup.board())),
            )
        }
        (OfferKind::Rematch | OfferKind::Change, _) => {
            ("offered", "offers", "a rematch".to_owned())
        }
    };
    match room.you == Some(offer.by) {
        true => format!("You {own} {what}."),
        false => format!("{} {others} {what}.", player_name(table, offer.by)),
    }
}

fn answer_offer(ui: &mut Ui, cx: &mut Cx<'_>, offer: Offer, is_ours: bool) {
    let is_accepted = !is_ours && cx.button(icons::CHECK, "Accept").primary().clicked(ui);
    cx.emit_if(is_accepted, Command::Send(Intent::Accept(offer.kind)));
    let refusal = cx.button("", if is_ours { "Withdraw" } else { "Decline" });
    cx.emit_if(
        refusal.clicked(ui),
        Command::Send(Intent::Decline(offer.kind)),
    );
}

fn absence(ui: &mut Ui, cx: &mut Cx<'_>, claim_time: Option<Time>, may_unseat: bool) {
    match claim_time.map(|time| time.saturating_sub(cx.shared.now).as_secs_f32().ceil()) {
        None => remark(ui, "Your opponent is away."),
        Some(0.0) => {
            remark(
                ui,
                "Your opponent is still away. You can wait, or take the game.",
            );
            let claim = cx
                .button("", "Claim the win")
                .primary()
                .width(ui.available_width());
            cx.emit_if(claim.clicked(ui), Command::Send(Intent::Claim));
        }
        Some(seconds) => remark(
            ui,
            &format!("Your opponent is away. You may claim the game in {seconds} s."),
        ),
    }
    if may_unseat
        && cx
            .button("", "Free their seat")
            .width(ui.available_width())
            .clicked(ui)
    {
        let consequence =
            "The next person to open the invitation takes it, and the game starts again.";
        cx.emit(Dialog::confirm(
            "Free the seat?",
            consequence,
            "Free it",
            Command::Send(Intent::Unseat),
        ));
    }
}
