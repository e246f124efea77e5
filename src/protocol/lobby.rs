//! A server without its sockets: connections and messages in, frames and rooms to save out.

use std::{mem, net::IpAddr, time::Duration};

use rustc_hash::FxHashMap;

use super::{
    DamagedRoom, Dialect, Farewell, Outgoing, PeerId, Quotas, RoomCode, Token, audience, classic,
    intent::Refusal,
    peer::{Outbox, Peer},
    rooms::Rooms,
    stored,
    wire::{Hello, Request, from_json},
};
use crate::game::{Setup, Time};

const PULSE_INTERVAL: Duration = Duration::from_secs(1);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(60);

/// After any number of calls, save the rooms that [`take_unsaved`](Self::take_unsaved) names, and
/// only then send [`take_outgoing`](Self::take_outgoing): nobody then hears of a move that a crash
/// could lose.
pub struct Lobby {
    pub(super) quotas: Quotas,
    pub(super) fresh_token: Box<dyn FnMut() -> Token>,
    pub(super) peers: FxHashMap<PeerId, Peer>,
    peers_so_far: u64,
    pub(super) rooms: Rooms,
    pub(super) outbox: Outbox,
    next_pulse: Time,
    next_expiry: Time,
}

impl Lobby {
    pub fn new(quotas: Quotas, fresh_token: impl FnMut() -> Token + 'static, now: Time) -> Self {
        Self {
            quotas,
            fresh_token: Box::new(fresh_token),
            peers: FxHashMap::default(),
            peers_so_far: 0,
            rooms: Rooms::default(),
            outbox: Vec::new(),
            next_pulse: now + PULSE_INTERVAL,
            next_expiry: now + EXPIRY_INTERVAL,
        }
    }

    /// Brings back a room that [`stored`](Self::stored) wrote, before anybody connects.
    pub fn restore(&mut self, code: RoomCode, stored: &str) -> Result<(), DamagedRoom> {
        let (room, saved_at) = stored::read(stored, (self.fresh_token)().into_bits())?;
        self.rooms.restore(code, room, saved_at);
        Ok(())
    }

    pub fn connect(
        &mut self,
        code: RoomCode,
        dialect: Dialect,
        address: IpAddr,
        now: Time,
    ) -> PeerId {
        self.peers_so_far += 1;
        let id = PeerId(self.peers_so_far);
        self.peers
            .insert(id, Peer::new(code, dialect, address, &self.quotas, now));
        if dialect != Dialect::Hypertac {
            let create = Some(Setup::default());
            let hello = Hello {
                name: "Web player".to_owned(),
                create,
                ..Hello::default()
            };
            self.admit(id, hello, now)
                .unwrap_or_else(|why| self.dismiss(id, &why, now));
        }
        id
    }

    /// A frame from a peer: its text, or `None` for a ping or pong.
    pub fn receive(&mut self, id: PeerId, text: Option<&str>, now: Time) {
        self.try_receive(id, text, now)
            .unwrap_or_else(|why| self.dismiss(id, &why, now));
    }

    /// The peer has gone. This, like every other call, ignores a peer that has gone already.
    pub fn disconnect(&mut self, id: PeerId, now: Time) {
        if let Some(peer) = self
            .peers
            .remove(&id)
            .filter(|peer| peer.hello_due.is_none())
            && let Some(venue) = self.rooms.get_mut(&peer.code)
        {
            venue.audience.remove(id);
            if venue.room.leave(id, now) {
                self.rooms
                    .publish(&peer.code, &self.quotas, now, &mut self.outbox);
            } else {
                self.rooms
                    .count_heads(&peer.code, None, &self.quotas, now, &mut self.outbox);
            }
        }
    }

    /// Tells a peer why it must go.
    pub fn dismiss(&mut self, id: PeerId, why: &Farewell, now: Time) {
        if let Some(peer) = self.peers.get(&id) {
            peer.say_farewell(id, why, &mut self.outbox);
            self.disconnect(id, now);
        }
    }

    /// Dismisses everybody, and leaves every running clock to be saved as it stands.
    pub fn shut_down(&mut self, why: &Farewell, now: Time) {
        let mut farewells = Outbox::new();
        self.peers
            .iter()
            .for_each(|(&id, peer)| peer.say_farewell(id, why, &mut farewells));
        for (id, peer) in mem::take(&mut self.peers) {
            if let Some(venue) = self.rooms.get_mut(&peer.code) {
                venue.audience = audience::Audience::default();
                if venue.room.leave(id, now) {
                    self.rooms
                        .publish(&peer.code, &self.quotas, now, &mut self.outbox);
                }
            }
        }
        self.outbox.append(&mut farewells);
    }

    /// When [`tick`](Self::tick) next has work.
    pub fn next_tick(&self) -> Time {
        self.rooms
            .next_flag_time()
            .map_or(self.next_pulse, |flag| flag.min(self.next_pulse))
    }

    pub fn has_running_clock(&self) -> bool {
        self.rooms.next_flag_time().is_some()
    }

    /// Drops flags, pings the quiet, dismisses the silent and expires idle rooms, as each falls
    /// due.
    pub fn tick(&mut self, now: Time) {
        self.rooms.drop_flags(&self.quotas, now, &mut self.outbox);
        if now >= self.next_pulse {
            self.next_pulse = now + PULSE_INTERVAL;
            let mut silent: Vec<(PeerId, Farewell)> = Vec::new();
            for (&id, peer) in &mut self.peers {
                silent.extend(
                    peer.check_pulse(id, &self.quotas, now, &mut self.outbox)
                        .err()
                        .map(|why| (id, why)),
                );
            }
            silent
                .iter()
                .for_each(|(id, why)| self.dismiss(*id, why, now));
            self.rooms
                .finish_headcounts(&self.quotas, now, &mut self.outbox);
        }
        if now >= self.next_expiry {
            self.next_expiry = now + EXPIRY_INTERVAL;
            self.rooms.expire(&self.quotas, now);
        }
    }

    /// The rooms that have changed or expired since the last call.
    pub fn take_unsaved(&mut self) -> Vec<RoomCode> {
        self.rooms.take_unsaved()
    }

    /// What to keep for a room, or `None` to delete it.
    pub fn stored(&self, code: &RoomCode, now: Time) -> Option<String> {
        self.rooms.stored(code, now)
    }

    pub fn take_outgoing(&mut self) -> Vec<(PeerId, Outgoing)> {
        mem::take(&mut self.outbox)
    }

    fn try_receive(&mut self, id: PeerId, text: Option<&str>, now: Time) -> Result<(), Farewell> {
        // A move that arrives after the flag has fallen must find the game over, even if no tick
        // came between.
        self.rooms.drop_flags(&self.quotas, now, &mut self.outbox);
        let Some(peer) = self.peers.get_mut(&id) else {
            return Ok(());
        };
        peer.hear(&self.quotas, now)?;
        let Some(text) = text else { return Ok(()) };
        if peer.hello_due.is_some() {
            return match from_json(text).map_err(Farewell::BadHello)? {
                Request::Hello(hello) => self.admit(id, hello, now),
                _ => Err(Farewell::BadHello("it was another message".to_owned())),
            };
        }
        let Some(venue) = self.rooms.get_mut(&peer.code) else {
            return Ok(());
        };
        let (game, room) = (venue.room.first_revision, &mut venue.room);
        let applied = room
            .side_of(id)
            .ok_or(Refusal::Spectator)
            .and_then(|player| match peer.dialect {
                Dialect::Classic(_) => classic::apply(room, player, text, now),
                Dialect::Hypertac => from_json::<Request>(text)
                    .map_err(Refusal::Malformed)?
                    .apply(room, player, self.quotas.absence, now),
            });
        if let Err(why) = applied {
            self.outbox
                .push((id, audience::refusal(&why, peer.dialect, room)));
            return Ok(());
        }
        let unfit = if room.first_revision == game {
            Vec::new()
        } else {
            venue.audience.shed(room.game.setup())
        };
        venue.audience.owe_board(id);
        self.rooms
            .publish(&peer.code, &self.quotas, now, &mut self.outbox);
        unfit
            .iter()
            .for_each(|(id, why)| self.dismiss(*id, why, now));
        Ok(())
    }
}
