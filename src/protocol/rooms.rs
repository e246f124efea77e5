//! Every room on a server: making them, changing them, and letting them go.

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    mem,
    net::IpAddr,
};

use super::{Farewell, Quotas, RoomCode, audience::Audience, peer::Outbox, room::Room, stored};
use crate::game::{Setup, Time};

pub(super) struct Venue {
    pub room: Room,
    pub audience: Audience,
    /// False for a room of the web game's in which nothing has happened. It goes when the last peer does.
    pub is_kept: bool,
    creator: Option<IpAddr>,
    changed_at: Time,
    flag_time: Option<Time>,
    is_unsaved: bool,
}

impl Venue {
    fn new(room: Room, creator: Option<IpAddr>, changed_at: Time) -> Self {
        let is_kept = creator.is_none();
        Self { room, audience: Audience::default(), is_kept, creator, changed_at, flag_time: None, is_unsaved: false }
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    venues: HashMap<RoomCode, Box<Venue>>,
    made_by: HashMap<IpAddr, usize>,
    flag_times: BTreeSet<(Time, RoomCode)>,
    unsaved: Vec<RoomCode>,
}

impl Rooms {
    pub fn get_mut(&mut self, code: &RoomCode) -> Option<&mut Venue> {
        self.venues.get_mut(code).map(Box::as_mut)
    }

    pub fn create(
        &mut self,
        code: &RoomCode,
        setup: Setup,
        creator: IpAddr,
        quotas: &Quotas,
        now: Time,
    ) -> Result<(), Farewell> {
        if self.venues.len() >= quotas.rooms {
            return Err(Farewell::ServerFull);
        }
        if self.made_by.get(&creator).is_some_and(|&made| made >= quotas.rooms_per_address) {
            return Err(Farewell::TooManyRooms);
        }
        *self.made_by.entry(creator).or_default() += 1;
        self.venues.insert(code.clone(), Box::new(Venue::new(Room::new(setup), Some(creator), now)));
        Ok(())
    }

    pub fn restore(&mut self, code: RoomCode, room: Room, saved_at: Time) {
        self.venues.insert(code, Box::new(Venue::new(room, None, saved_at)));
    }

    /// Follows every change to a room: tells its audience, and notes what must be saved and when its flag falls.
    pub fn publish(&mut self, code: &RoomCode, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        let Some(venue) = self.venues.get_mut(code) else { return };
        venue.audience.publish(&venue.room, quotas.absence, now, outbox);
        venue.changed_at = now;
        venue.is_kept |= venue.room.game.has_begun();
        if venue.is_kept && !mem::replace(&mut venue.is_unsaved, true) {
            self.unsaved.push(code.clone());
        }
        if let Some(old) = mem::replace(&mut venue.flag_time, venue.room.game.flag_time()) {
            self.flag_times.remove(&(old, code.clone()));
        }
        self.flag_times.extend(venue.flag_time.map(|time| (time, code.clone())));
        if !venue.is_kept && venue.audience.is_empty() {
            self.remove(code);
        }
    }

    pub fn next_flag_time(&self) -> Option<Time> {
        self.flag_times.first().map(|&(time, _)| time)
    }

    pub fn drop_flags(&mut self, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        while self.next_flag_time().is_some_and(|time| time <= now)
            && let Some((_, code)) = self.flag_times.pop_first()
            && let Some(venue) = self.get_mut(&code)
        {
            venue.room.drop_flag(now);
            self.publish(&code, quotas, now, outbox);
        }
    }

    pub fn expire(&mut self, quotas: &Quotas, now: Time) {
        let is_idle = |venue: &Venue| venue.audience.is_empty() && now.saturating_sub(venue.changed_at) >= quotas.idle;
        let idle: Vec<RoomCode> =
            self.venues.iter().filter(|(_, venue)| is_idle(venue)).map(|(code, _)| code.clone()).collect();
        idle.iter().for_each(|code| self.remove(code));
        self.unsaved.extend(idle);
    }

    fn remove(&mut self, code: &RoomCode) {
        let Some(venue) = self.venues.remove(code) else { return };
        if let Some(time) = venue.flag_time {
            self.flag_times.remove(&(time, code.clone()));
        }
        if let Some(Entry::Occupied(mut made)) = venue.creator.map(|creator| self.made_by.entry(creator)) {
            *made.get_mut() -= 1;
            if *made.get() == 0 {
                made.remove();
            }
        }
    }

    pub fn take_unsaved(&mut self) -> Vec<RoomCode> {
        let codes = mem::take(&mut self.unsaved);
        for code in &codes {
            if let Some(venue) = self.get_mut(code) {
                venue.is_unsaved = false;
            }
        }
        codes
    }

    pub fn stored(&self, code: &RoomCode, now: Time) -> Option<String> {
        self.venues.get(code).filter(|venue| venue.is_kept).map(|venue| stored::write(&venue.room, now))
    }
}
