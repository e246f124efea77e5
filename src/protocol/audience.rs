//! Everybody connected to a room, and what each has yet to be told.

use std::{cell::LazyCell, sync::Arc, time::Duration};

use super::{
    Dialect, Farewell, Outgoing, PeerId, classic,
    features::Features,
    intent::Refusal,
    peer::Outbox,
    room::Room,
    state::RoomState,
    wire::{Reply, Side, to_json},
};
use crate::{
    game::{Setup, Time},
    rules::Player,
};

struct Member {
    peer: PeerId,
    dialect: Dialect,
    features: Features,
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

    /// The web game expects a board in answer to everything it sends.
    pub fn owe_board(&mut self, peer: PeerId) {
        self.0
            .iter_mut()
            .filter(|member| member.peer == peer)
            .for_each(|member| member.told_revision = None);
    }

    /// Takes out those who could not follow a game with these settings, and says why.
    pub fn shed(&mut self, setup: &Setup) -> Vec<(PeerId, Farewell)> {
        let mut unfit: Vec<(PeerId, Farewell)> = Vec::new();
        self.0.retain(|member| {
            can_follow(member.dialect, member.features, setup)
                .map_err(|why| unfit.push((member.peer, why)))
                .is_ok()
        });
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
        let spectators = self
            .0
            .iter()
            .filter(|member| room.side_of(member.peer).is_none())
            .count();
        let board = LazyCell::new(|| Arc::<str>::from(classic::board(room.game.position())));
        let state = || RoomState::of(room, spectators, absence, now);
        let text = |state: RoomState| Arc::<str>::from(to_json(&Reply::State(Box::new(state))));
        let (full, plain) = (
            LazyCell::new(|| text(state())),
            LazyCell::new(|| text(state().in_first_words())),
        );
        for member in self
            .0
            .iter_mut()
            .filter(|member| only.is_none_or(|peer| peer == member.peer))
        {
            let mut send = |frame: Outgoing| outbox.push((member.peer, frame));
            let side = room.side_of(member.peer);
            let has_moved = member.told_side.replace(side) != Some(side);
            match member.dialect {
                Dialect::Hypertac => {
                    if has_moved {
                        let token = side.and_then(|player| room.seat(player).token());
                        send(Outgoing::Text(
                            to_json(&Reply::Seat {
                                side: side.map(Side),
                                token,
                            })
                            .into(),
                        ));
                    }
                    let is_readable = RoomState::is_readable(room, member.features);
                    send(Outgoing::State(Arc::clone(if is_readable {
                        &full
                    } else {
                        &plain
                    })));
                }
                Dialect::Classic(_) => {
                    if member.told_revision.replace(room.revision) != Some(room.revision) {
                        send(Outgoing::State(Arc::clone(&board)));
                    }
                    if has_moved {
                        send(Outgoing::Text(classic::side(side).into()));
                    }
                }
            }
        }
    }
}

pub(super) fn can_follow(
    dialect: Dialect,
    features: Features,
    setup: &Setup,
) -> Result<(), Farewell> {
    features.cover(setup)?;
    match dialect {
        Dialect::Hypertac => Ok(()),
        Dialect::Classic(_) => classic::can_show(setup.board().shape()),
    }
}

/// What to tell the sender alone.
pub(super) fn refusal(why: &Refusal, dialect: Dialect, room: &Room) -> Outgoing {
    Outgoing::Text(match dialect {
        Dialect::Hypertac => to_json(&Reply::Refused {
            code: why.code().into(),
            message: why.to_string(),
        })
        .into(),
        Dialect::Classic(_) => classic::board(room.game.position()).into(),
    })
}
