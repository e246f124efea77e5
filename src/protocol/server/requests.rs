//! From a player's message, in either protocol, to what it does to the room. A refused request
//! changes nothing.

use std::time::Duration;

use super::{Dialect, PeerId, refusal::Refusal, room::Room};
use crate::{
    game::Time,
    protocol::{
        webgame,
        wire::{OfferKind, Request, Side, clean_name, from_json, is_name_too_long},
    },
    record::parse_cell,
    rules::{IllegalMove, Player},
};

/// `absence` is how long a player may be away.
pub(super) fn handle(
    room: &mut Room,
    peer: PeerId,
    dialect: Dialect,
    text: &str,
    absence: Duration,
    now: Time,
) -> Result<(), Refusal> {
    let player = room.side_of(peer).ok_or(Refusal::Spectator)?;
    match dialect {
        Dialect::Hypertac => {
            let request = from_json(text)?;
            check_revision(room, &request)?;
            apply(room, player, request, absence, now)
        }
        Dialect::WebGame(_) => {
            let request = webgame::Request::parse(text).ok_or(Refusal::NotWebGame)?;
            apply_web_game(room, player, request, now)
        }
    }
}

/// A request about a position must name the current revision. Any other may name an earlier one of
/// this game: a resignation should not fail because it crossed a move, but must never reach the
/// next game.
fn check_revision(room: &Room, request: &Request) -> Result<(), Refusal> {
    let is_fresh = match *request {
        Request::Hello(_) | Request::Rename { .. } => true,
        Request::Move { revision, .. } | Request::Choose { revision, .. } => {
            revision == room.revision
        }
        Request::Offer { revision, kind } | Request::Accept { revision, kind }
            if kind == OfferKind::Takeback =>
        {
            revision == room.revision
        }
        Request::Resign { revision }
        | Request::Offer { revision, .. }
        | Request::Accept { revision, .. }
        | Request::Decline { revision, .. }
        | Request::Claim { revision }
        | Request::Unseat { revision }
        | Request::Propose { revision, .. } => {
            (room.first_revision..=room.revision).contains(&revision)
        }
    };
    if !is_fresh {
        return Err(Refusal::Stale);
    }
    Ok(())
}

fn apply(
    room: &mut Room,
    player: Player,
    request: Request,
    absence: Duration,
    now: Time,
) -> Result<(), Refusal> {
    match request {
        Request::Hello(_) => Err(Refusal::SecondHello),
        Request::Move { cell, .. } => room.play(player, parse_cell(room.shape(), &cell)?, now),
        Request::Choose {
            side: Side(side), ..
        } => room.choose(player, side, now),
        Request::Resign { .. } => room.resign(player, now),
        Request::Offer { kind, .. } => room.make_offer(player, kind, now),
        Request::Accept { kind, .. } => room.accept(player, kind, now),
        Request::Decline { kind, .. } => room.decline(kind),
        Request::Claim { .. } => room.claim(player, absence, now),
        Request::Unseat { .. } => room.unseat(player, absence, now),
        Request::Propose { settings, .. } => room.propose(player, settings, now),
        Request::Rename { name } => rename(room, player, &name),
    }
}

fn rename(room: &mut Room, player: Player, name: &str) -> Result<(), Refusal> {
    if is_name_too_long(name) {
        return Err(Refusal::NameTooLong);
    }
    if let Some(holder) = &mut room.seat_mut(player).holder {
        holder.name = clean_name(name);
    }
    Ok(())
}

fn apply_web_game(
    room: &mut Room,
    player: Player,
    request: webgame::Request,
    now: Time,
) -> Result<(), Refusal> {
    match request {
        webgame::Request::PutPiece(index) => {
            let cell = room.shape().cell(index).ok_or(IllegalMove::OffBoard)?;
            room.play(player, cell, now)
        }
        // Only a Hypertac player has a token, and can be asked first.
        webgame::Request::Reset(_) if room.seat(player.opponent()).token().is_some() => {
            room.make_offer(player, OfferKind::Rematch, now)
        }
        webgame::Request::Reset(shape) => {
            room.reset(shape, now);
            Ok(())
        }
    }
}
