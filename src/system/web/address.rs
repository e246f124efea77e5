//! The page's address names the room that it is in, so that a reload or a bookmark comes back to
//! it.
//!
//! A room on the page's own server is its path. Any other is its fragment, as is a message or a puzzle.

use anyhow::Result;

use super::bridge;
use crate::{
    protocol::{Invitation, RoomCode, ServerAddress, find_position, has_letter},
    store::Ticket,
};

/// The Hypertac server that the page came from.
pub(super) fn home() -> Option<ServerAddress> {
    let invitation = Invitation::from_parts(&bridge::address("origin"), "room")
        .ok()
        .filter(|_| bridge::is_served())?;
    Some(invitation.server().clone())
}

/// The page's own, unless that leads to this computer alone.
pub(super) fn own() -> Option<String> {
    let host = bridge::address("hostname");
    let is_local = host == "localhost" || host == "[::1]" || host.starts_with("127.");
    (!is_local).then(|| bridge::address("origin") + &front_door())
}

pub(super) fn room() -> Result<Option<Invitation>> {
    let path = bridge::address("pathname");
    let fragment = bridge::address("hash");
    Ok(match home() {
        _ if is_message(&fragment) => None,
        _ if fragment.contains("://") => Some(fragment.parse()?),
        Some(server) if path != "/" => Some(Invitation::at(server, RoomCode::from_path(&path)?)),
        _ => None,
    })
}

/// It is taken out of the address, so that a reload does not bring it again.
pub(super) fn take_message() -> Option<String> {
    let fragment = Some(bridge::address("hash")).filter(|it| is_message(it))?;
    show(None);
    Some(fragment)
}

fn is_message(fragment: &str) -> bool {
    has_letter(fragment) || find_position(fragment).is_some()
}

fn front_door() -> String {
    if bridge::is_served() {
        "/".to_owned()
    } else {
        bridge::address("pathname")
    }
}

pub(super) fn show(room: Option<&Invitation>) {
    let front_door = front_door();
    _ = bridge::set_address(&match room {
        Some(room) if is_at_home(room) => format!("/{}", room.code().to_path()),
        Some(room) => format!("{front_door}#{}", room.link()),
        None => front_door,
    });
}

/// Leaves the seat where this room's page will find it on any port.
pub(super) fn leave_seat(room: &Invitation, ticket: &Ticket) {
    if let Some((identity, token)) = ticket
        .seats_in(room.code())
        .first()
        .filter(|_| is_at_home(room))
    {
        _ = bridge::set_seat_cookie(&format!("{identity}.{}", token.reveal()));
    }
}

pub(super) fn find_seat(room: &Invitation, ticket: &mut Option<Ticket>) -> Option<()> {
    let cookie = bridge::seat_cookie().ok()?.filter(|_| is_at_home(room))?;
    let (identity, token) = cookie.split_once('.')?;
    ticket
        .get_or_insert_default()
        .remember(room.code(), (identity.to_owned(), token.parse().ok()?));
    Some(())
}

fn is_at_home(room: &Invitation) -> bool {
    home().as_ref() == Some(room.server())
}
