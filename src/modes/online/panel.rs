//! An online game's panel.

use egui::Ui;

use super::{Online, room_card};
use crate::{
    game::{Aids, Setup, Table, Time},
    modes::{
        Command, Cx, Dialog,
        forms::GameForm,
        panels::{aids, moves, players, result, retry, review, swap},
        wording::{board_title, player_name},
    },
    protocol::{Intent, Offer, OfferKind, Snapshot},
    rules::{Outcome, Player},
    ui::widgets::{button_height, card, colour, icons, remark, share_of_row},
};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let table = &online.table;
    let Some(room) = &online.snapshot else {
        return room_card::show(ui, cx, online);
    };
    players::show(ui, cx, table, |side| status(online, room, side));
    // The opponent brings requests about at any moment, so they come last, where they move nothing.
    // A phone would not show them there.
    if cx.is_phone {
        requests(ui, cx, online, room);
    } else {
        room_card::show(ui, cx, online);
    }
    result::variation_card(ui, cx, table);
    if table.game.result().is_some() && !table.game.is_variation() {
        result::show(ui, cx, table, &online.coach, |ui, cx| {
            ui.add_enabled_ui(room.you.is_some(), |ui| next_game(ui, cx, table));
        });
        review::show(ui, cx, &online.coach, table);
    }
    if let Some(shown) = online.coach.retry_on_board() {
        retry::show(ui, cx, shown, false);
    }
    aids::findings(ui, cx, &online.coach, &table.game);
    if cx.is_phone {
        room_card::show(ui, cx, online);
    } else {
        requests(ui, cx, online, room);
    }
    players::legend(ui, cx, table);
}

pub(super) fn drawer(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online) {
    let game = &online.table.game;
    let may_offer = online.is_playing() && game.has_begun();
    ui.horizontal(|ui| {
        if game.first_result().is_some() {
            return ui.set_min_height(button_height(ui));
        }
        let take_back = cx.button(icons::UNDO, "Take back").enabled(may_offer);
        let is_clicked = take_back.width(share_of_row(ui, 2)).clicked(ui);
        cx.emit_if(is_clicked, Command::Undo);
        result::resign_button(ui, cx, &online.table, online.side());
    });
    let draw = cx.wide_button(ui, "", "Offer a draw").enabled(may_offer);
    if draw.clicked(ui) {
        cx.emit(Command::Send(Intent::Offer(OfferKind::Draw)));
    }
    let has_engine = online.aids() == Aids::Engine && game.outcome().is_none();
    aids::buttons(ui, cx, &online.coach, game, has_engine);
    moves::show(ui, cx, game);
}

/// From when this window's player may claim the game from an absent opponent.
pub(super) fn claim_time(online: &Online) -> Option<Time> {
    let room = online.snapshot.as_ref()?;
    room.occupant(room.you?.opponent()).forfeits_at
}

pub(super) fn describe_offer(table: &Table, room: &Snapshot, offer: Offer) -> String {
    let is_own = room.you == Some(offer.by);
    let name = player_name(table, offer.by);
    match (offer.kind, &room.proposal) {
        (OfferKind::Takeback, _) if is_own => "You asked to take a move back.".to_owned(),
        (OfferKind::Takeback, _) => format!("{name} asks to take a move back."),
        (OfferKind::Draw, _) if is_own => "You offered a draw.".to_owned(),
        (OfferKind::Draw, _) => format!("{name} offers a draw."),
        (OfferKind::Change, Some(setup)) if is_own => {
            format!("You proposed a new game: {}.", describe_setup(setup))
        }
        (OfferKind::Change, Some(setup)) => {
            format!("{name} proposes a new game: {}.", describe_setup(setup))
        }
        (OfferKind::Rematch | OfferKind::Change, _) if is_own => {
            "You offered a rematch.".to_owned()
        }
        (OfferKind::Rematch | OfferKind::Change, _) => format!("{name} offers a rematch."),
    }
}

/// "Relay, with the swap, 3 min + 2 s"
fn describe_setup(setup: &Setup) -> String {
    let mut parts = vec![board_title(setup.board())];
    if setup.has_swap() {
        parts.push("with the swap".to_owned());
    }
    if !setup.opening().is_empty() {
        parts.push("from a fair start".to_owned());
    }
    parts.push(match setup.clock() {
        Some(clock) => {
            let minutes = clock.initial().as_secs_f32() / 60.0;
            format!("{minutes} min + {} s", clock.increment().as_secs())
        }
        None => "no clock".to_owned(),
    });
    parts.join(", ")
}

fn status(online: &Online, room: &Snapshot, side: Player) -> Option<&'static str> {
    // An earlier step may be from before the swap.
    let side = room.game.final_side(online.table.game.starting_side(side));
    let seat = room.occupant(side);
    let is_you = room.you == Some(side);
    if seat.name.is_none() {
        return Some("The seat is free");
    } else if online.trouble.is_some() {
        return Some("Out of touch");
    } else if !seat.connected {
        return Some("Disconnected");
    }
    match (room.game.to_move(), room.game.outcome()) {
        (Some(mover), _) if mover == side && room.game.awaits_choice() => None,
        (Some(mover), _) if mover == side && is_you => Some("Your move"),
        (Some(mover), _) if mover == side => Some("To move"),
        (Some(_), _) if is_you => Some("You"),
        (Some(_), _) => Some("Connected"),
        (_, Some(Outcome::Win(winner))) if is_you && winner == side => Some("You won"),
        (_, Some(Outcome::Win(_))) if is_you => Some("You lost"),
        _ => None,
    }
}

fn next_game(ui: &mut Ui, cx: &mut Cx<'_>, table: &Table) {
    let rematch = cx.wide_button(ui, icons::REMATCH, "Offer a rematch");
    cx.emit_if(rematch.primary().clicked(ui), Command::Rematch);
    let other = cx.wide_button(ui, icons::NEW, "Propose another game…");
    if other.clicked(ui) {
        cx.emit(Dialog::NewGame(GameForm::like(table)));
    }
}

fn requests(ui: &mut Ui, cx: &mut Cx<'_>, online: &Online, room: &Snapshot) {
    let Some(side) = room.you else { return };
    if online.table.game.awaits_choice() && side == Player::O {
        swap::choice(ui, cx, &online.table);
    }
    if let Some(offer) = room.offer {
        card(ui, cx.palette, Some(colour(cx.palette.accent)), |ui| {
            let terms = describe_offer(&online.table, room, offer);
            ui.label(&terms);
            ui.horizontal(|ui| answer_offer(ui, cx, offer, &terms, offer.by == side));
        });
    }
    let opponent = room.occupant(side.opponent());
    let may_unseat = room.occupant(side).is_host && opponent.name.is_some() && !opponent.connected;
    if may_unseat || opponent.forfeits_at.is_some() {
        card(ui, cx.palette, None, |ui| {
            absence(ui, cx, opponent.forfeits_at);
            if may_unseat {
                unseat_button(ui, cx);
            }
        });
    }
}

/// One offer can take another's place, and the buttons are then new ones.
fn answer_offer(ui: &mut Ui, cx: &mut Cx<'_>, offer: Offer, terms: &str, is_own: bool) {
    let accept = cx.button(icons::CHECK, "Accept").meaning((true, terms));
    if !is_own && accept.primary().clicked(ui) {
        cx.emit(Command::Send(Intent::Accept(offer.kind)));
    }
    let refusal = if is_own { "Withdraw" } else { "Decline" };
    if cx.button("", refusal).meaning((false, terms)).clicked(ui) {
        cx.emit(Command::Send(Intent::Decline(offer.kind)));
    }
}

fn absence(ui: &mut Ui, cx: &mut Cx<'_>, claim_time: Option<Time>) {
    let Some(claim_time) = claim_time else {
        return remark(ui, "Your opponent is away.");
    };
    let wait = claim_time.saturating_sub(cx.services.timer.now());
    if !wait.is_zero() {
        let seconds = wait.as_secs_f32().ceil();
        let text = format!("Your opponent is away. You may claim the game in {seconds} s.");
        return remark(ui, &text);
    }
    remark(
        ui,
        "Your opponent is still away. You can wait, or take the game.",
    );
    let claim = cx.wide_button(ui, "", "Claim the win").primary();
    cx.emit_if(claim.clicked(ui), Command::Send(Intent::Claim));
}

fn unseat_button(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.wide_button(ui, "", "Free their seat").clicked(ui) {
        cx.emit(Dialog::confirm(
            "Free the seat?",
            "The next person to open the invitation takes it, and the game starts again.",
            "Free it",
            Command::Send(Intent::Unseat),
        ));
    }
}
