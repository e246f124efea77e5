//! The page's address names the room that it is in, so that a reload or a bookmark comes back to
//! it.
//!
//! A room on the page's own server is its path. Any other is its fragment.

use anyhow::Result;

use super::bridge;
use crate::{
    protocol::{Invitation, RoomCode, ServerAddress},
    store::Ticket,
};

/// The Hypertac server that the page came from.
pub(super) fn home() -> Option<ServerAddress> {
    let invitation = Invitation::from_parts(&bridge::address("origin"), "room")
        .ok()
        .filter(|_| bridge::is_served())?;
    Some(invitation.server().clone())
}

pub(super) fn room() -> Result<Option<Invitation>> {
    let path = bridge::address("pathname");
    let fragment = bridge::address("hash");
    Ok(match home() {
        Some(server) if path != "/" => Some(Invitation::at(server, RoomCode::from_path(&path)?)),
        _ if fragment.contains("://") => Some(fragment.parse()?),
        _ => None,
    })
}

pub(super) fn show(room: Option<&Invitation>) {
    let front_door = if bridge::is_served() {
        "/".to_owned()
    } else {
        bridge::address("pathname")
    };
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
    let cookie = bridge::seat_cookie().ok()??;
    let (identity, token) = cookie.split_once('.')?;
    ticket
        .get_or_insert_default()
        .remember(room.code(), (identity.to_owned(), token.parse().ok()?));
    Some(())
}

fn is_at_home(room: &Invitation) -> bool {
    home().as_ref() == Some(room.server())
}
