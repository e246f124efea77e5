//! Everybody connected to a room, and what each has yet to be told.

use std::{cell::LazyCell, sync::Arc, time::Duration};

use super::{
    CloseReason, Dialect, Outgoing, PeerId, peer::Outbox, refusal::Refusal, room::Room, state,
};
use crate::{
    game::{Setup, Time},
    protocol::{
        webgame,
        wire::{Features, Reply, Side, to_json},
    },
    rules::Player,
};

struct Member {
    peer: PeerId,
    dialect: Dialect,
    features: Features,
    /// `None` until it has been told anything, and `Some(None)` for a spectator.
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

    /// With `told_revision`, a client of the web game is not sent that revision's board.
    pub fn add(
        &mut self,
        peer: PeerId,
        dialect: Dialect,
        features: Features,
        told_revision: Option<u64>,
    ) {
        self.0.push(Member {
            peer,
            dialect,
            features,
            told_side: None,
            told_revision,
        });
    }

    pub fn remove(&mut self, peer: PeerId) {
        self.0.retain(|member| member.peer != peer);
    }

    /// The web game expects a board in answer to everything that it sends.
    pub fn owe_board(&mut self, peer: PeerId) {
        if let Some(member) = self.0.iter_mut().find(|member| member.peer == peer) {
            member.told_revision = None;
        }
    }

    /// Takes out those who could not follow a game with these settings, and says why.
    pub fn remove_unfit(&mut self, setup: &Setup) -> Vec<(PeerId, CloseReason)> {
        let mut unfit = Vec::new();
        for member in &self.0 {
            if let Err(why) = check_can_follow(member.dialect, member.features, setup) {
                unfit.push((member.peer, why));
            }
        }
        for &(peer, _) in &unfit {
            self.remove(peer);
        }
        unfit
    }

    /// Tells everybody how the room stands, or `only` one.
    pub fn publish(
        &mut self,
        room: &Room,
        only: Option<PeerId>,
        absence: Duration,
        now: Time,
        outbox: &mut Outbox,
    ) {
        let is_spectator = |member: &&Member| room.side_of(member.peer).is_none();
        let spectators = self.0.iter().filter(is_spectator).count();
        // Each text is written once, and only if somebody speaks its protocol.
        let board = LazyCell::new(|| Arc::from(webgame::board_message(room.game.position())));
        let state = LazyCell::new(|| {
            let state = state::describe(room, spectators, absence, now);
            Arc::from(to_json(&Reply::State(Box::new(state))))
        });

        for member in &mut self.0 {
            let peer = member.peer;
            if only.is_some_and(|only| only != peer) {
                continue;
            }
            let side = room.side_of(peer);
            let is_side_new = member.told_side != Some(side);
            let is_board_new = member.told_revision != Some(room.revision);
            member.told_side = Some(side);
            member.told_revision = Some(room.revision);
            match member.dialect {
                Dialect::Hypertac => {
                    if is_side_new {
                        outbox.push((peer, seat_message(room, side)));
                    }
                    outbox.push((peer, Outgoing::State(Arc::clone(&state))));
                }
                Dialect::WebGame(_) => {
                    if is_board_new {
                        outbox.push((peer, Outgoing::State(Arc::clone(&board))));
                    }
                    if is_side_new {
                        outbox.push((peer, Outgoing::Text(webgame::side_message(side).into())));
                    }
                }
            }
        }
    }
}

fn seat_message(room: &Room, side: Option<Player>) -> Outgoing {
    Outgoing::reply(&Reply::Seat {
        side: side.map(Side),
        token: side.and_then(|player| room.seat(player).token()),
    })
}

/// What to tell the sender alone. The web game has no refusals, and is sent the unchanged board.
pub(super) fn refusal_message(why: &Refusal, dialect: Dialect, room: &Room) -> Outgoing {
    match dialect {
        Dialect::Hypertac => Outgoing::reply(&Reply::Refused {
            code: why.code(),
            message: why.to_string(),
        }),
        Dialect::WebGame(_) => Outgoing::Text(webgame::board_message(room.game.position()).into()),
    }
}

/// Whether a client can show a game with these settings.
pub(super) fn check_can_follow(
    dialect: Dialect,
    features: Features,
    setup: &Setup,
) -> Result<(), CloseReason> {
    if let Some(feature) = features.lacking_for(setup) {
        return Err(CloseReason::UpdateNeeded(feature));
    }
    if dialect != Dialect::Hypertac && !webgame::can_show(setup.board().shape()) {
        return Err(CloseReason::BoardNotShown);
    }
    Ok(())
}
