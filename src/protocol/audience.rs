//! Everybody connected to a room, and what each has yet to be told.

use std::{cell::LazyCell, sync::Arc, time::Duration};

use super::{
    Dialect, Outgoing, PeerId, classic,
    intent::Refusal,
    peer::Outbox,
    room::Room,
    wire::{Reply, RoomState, Side, to_json},
};
use crate::{game::Time, rules::Player};

struct Member {
    peer: PeerId,
    dialect: Dialect,
    told_side: Option<Option<Player>>,
    /// The web game is sent a board only when there is a new one.
    told_revision: Option<u64>,
}

#[derive(Default)]
pub(super) struct Audience(Vec<Member>);

impl Audience {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, peer: PeerId, dialect: Dialect, told_revision: Option<u64>) {
        self.0.push(Member { peer, dialect, told_side: None, told_revision });
    }

    pub fn remove(&mut self, peer: PeerId) {
        self.0.retain(|member| member.peer != peer);
    }

    /// The web game expects a board in answer to everything it sends.
    pub fn owe_board(&mut self, peer: PeerId) {
        self.0.iter_mut().filter(|member| member.peer == peer).for_each(|member| member.told_revision = None);
    }

    pub fn publish(&mut self, room: &Room, absence: Duration, now: Time, outbox: &mut Outbox) {
        let spectators = self.0.iter().filter(|member| room.side_of(member.peer).is_none()).count();
        let board = LazyCell::new(|| Arc::<str>::from(classic::board(room.game.position())));
        let state = LazyCell::new(|| {
            Arc::<str>::from(to_json(&Reply::State(Box::new(RoomState::of(room, spectators, absence, now)))))
        });
        for member in &mut self.0 {
            let mut send = |text: Arc<str>| outbox.push((member.peer, Outgoing::Text(text)));
            let side = room.side_of(member.peer);
            let has_moved = member.told_side.replace(side) != Some(side);
            match member.dialect {
                Dialect::Hypertac => {
                    if has_moved {
                        let token = side.and_then(|player| room.seat(player).token());
                        send(to_json(&Reply::Seat { side: side.map(Side), token }).into());
                    }
                    send(Arc::clone(&state));
                }
                Dialect::Classic => {
                    if member.told_revision.replace(room.revision) != Some(room.revision) {
                        send(Arc::clone(&board));
                    }
                    if has_moved {
                        send(classic::side(side).into());
                    }
                }
            }
        }
    }
}

/// What to tell the sender alone.
pub(super) fn refusal(why: &Refusal, dialect: Dialect, room: &Room) -> Outgoing {
    Outgoing::Text(match dialect {
        Dialect::Hypertac => to_json(&Reply::Refused { code: why.code().into(), message: why.to_string() }).into(),
        Dialect::Classic => classic::board(room.game.position()).into(),
    })
}
