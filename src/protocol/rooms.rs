//! Every room on a server: making them, changing them, and letting them go.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, btree_map, hash_map::Entry},
    mem,
    net::IpAddr,
    time::Duration,
};

use super::{
    Farewell, PeerId, Quotas, RoomCode, audience::Audience, peer::Outbox, room::Room, stored,
};
use crate::game::Time;

/// However fast spectators come and go, the others hear of it no more often than this.
const HEADCOUNT_INTERVAL: Duration = Duration::from_secs(1);

/// What becomes of a room when everybody has left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tenure {
    /// One of the web game's, in which nothing has happened. It goes.
    Fleeting,
    /// Nobody has sat in it. It waits in memory, but gives way to any room that needs its place.
    Unused,
    Saved,
}

pub(super) struct Venue {
    pub room: Room,
    pub audience: Audience,
    pub tenure: Tenure,
    creator: Option<IpAddr>,
    changed_at: Time,
    next_headcount: Time,
    flag_time: Option<Time>,
    is_unsaved: bool,
}

impl Venue {
    fn new(room: Room, tenure: Tenure, creator: Option<IpAddr>, changed_at: Time) -> Box<Self> {
        let (audience, next_headcount) = (Audience::default(), Time::ZERO);
        Box::new(Self {
            room,
            audience,
            tenure,
            creator,
            changed_at,
            next_headcount,
            flag_time: None,
            is_unsaved: false,
        })
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    venues: HashMap<RoomCode, Box<Venue>>,
    made_by: HashMap<IpAddr, usize>,
    /// The unused rooms that are empty too, by who made them.
    vacant: BTreeMap<IpAddr, BTreeSet<RoomCode>>,
    flag_times: BTreeSet<(Time, RoomCode)>,
    uncounted: BTreeSet<RoomCode>,
    unsaved: Vec<RoomCode>,
}

impl Rooms {
    pub fn get_mut(&mut self, code: &RoomCode) -> Option<&mut Venue> {
        self.venues.get_mut(code).map(Box::as_mut)
    }

    /// Sees to it that this address may make one more room.
    pub fn make_space(&mut self, creator: IpAddr, quotas: &Quotas) -> Result<(), Farewell> {
        let first = |codes: Option<&BTreeSet<RoomCode>>| codes?.first().cloned();
        if self
            .made_by
            .get(&creator)
            .is_some_and(|&made| made >= quotas.rooms_per_address)
        {
            self.remove(&first(self.vacant.get(&creator)).ok_or(Farewell::TooManyRooms)?);
        }
        if self.venues.len() >= quotas.rooms {
            self.remove(&first(self.vacant.values().next()).ok_or(Farewell::ServerFull)?);
        }
        Ok(())
    }

    pub fn create(
        &mut self,
        code: &RoomCode,
        room: Room,
        tenure: Tenure,
        creator: IpAddr,
        now: Time,
    ) {
        *self.made_by.entry(creator).or_default() += 1;
        self.venues
            .insert(code.clone(), Venue::new(room, tenure, Some(creator), now));
    }

    pub fn restore(&mut self, code: RoomCode, room: Room, saved_at: Time) {
        self.venues
            .insert(code, Venue::new(room, Tenure::Saved, None, saved_at));
    }

    /// Follows every change to a room: tells its audience, and notes what must be saved and when
    /// its flag falls.
    pub fn publish(&mut self, code: &RoomCode, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        let Some(venue) = self.venues.get_mut(code) else {
            return;
        };
        venue
            .audience
            .publish(&venue.room, None, quotas.absence, now, outbox);
        venue.changed_at = now;
        if venue.room.game.has_begun() {
            venue.tenure = Tenure::Saved;
        }
        if venue.tenure == Tenure::Saved && !mem::replace(&mut venue.is_unsaved, true) {
            self.unsaved.push(code.clone());
        }
        if let Some(old) = mem::replace(&mut venue.flag_time, venue.room.game.flag_time()) {
            self.flag_times.remove(&(old, code.clone()));
        }
        self.flag_times
            .extend(venue.flag_time.map(|time| (time, code.clone())));
        self.review_tenure(code);
    }

    /// Follows a spectator's coming or going, which changes nothing that is saved. A `newcomer` is
    /// told at once.
    pub fn count_heads(
        &mut self,
        code: &RoomCode,
        newcomer: Option<PeerId>,
        quotas: &Quotas,
        now: Time,
        outbox: &mut Outbox,
    ) {
        let Some(venue) = self.venues.get_mut(code) else {
            return;
        };
        if now >= venue.next_headcount {
            venue.next_headcount = now + HEADCOUNT_INTERVAL;
            venue
                .audience
                .publish(&venue.room, None, quotas.absence, now, outbox);
            self.uncounted.remove(code);
        } else {
            if newcomer.is_some() {
                venue
                    .audience
                    .publish(&venue.room, newcomer, quotas.absence, now, outbox);
            }
            self.uncounted.insert(code.clone());
        }
        self.review_tenure(code);
    }

    pub fn finish_headcounts(&mut self, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        mem::take(&mut self.uncounted)
            .iter()
            .for_each(|code| self.count_heads(code, None, quotas, now, outbox));
    }

    fn review_tenure(&mut self, code: &RoomCode) {
        let Some(venue) = self.venues.get(code) else {
            return;
        };
        match (venue.tenure, venue.creator) {
            (Tenure::Fleeting, _) if venue.audience.is_empty() => self.remove(code),
            (Tenure::Unused, Some(creator)) if venue.audience.is_empty() => {
                self.vacant.entry(creator).or_default().insert(code.clone());
            }
            (_, creator) => self.forget_vacancy(creator, code),
        }
    }

    fn forget_vacancy(&mut self, creator: Option<IpAddr>, code: &RoomCode) {
        if let Some(btree_map::Entry::Occupied(mut codes)) =
            creator.map(|creator| self.vacant.entry(creator))
            && codes.get_mut().remove(code)
            && codes.get().is_empty()
        {
            codes.remove();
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
        let is_idle = |venue: &Venue| {
            venue.audience.is_empty() && now.saturating_sub(venue.changed_at) >= quotas.idle
        };
        let idle: Vec<RoomCode> = self
            .venues
            .iter()
            .filter(|(_, venue)| is_idle(venue))
            .map(|(code, _)| code.clone())
            .collect();
        idle.iter().for_each(|code| self.remove(code));
    }

    fn remove(&mut self, code: &RoomCode) {
        let Some(venue) = self.venues.remove(code) else {
            return;
        };
        self.forget_vacancy(venue.creator, code);
        self.unsaved
            .extend((venue.tenure == Tenure::Saved).then(|| code.clone()));
        if let Some(time) = venue.flag_time {
            self.flag_times.remove(&(time, code.clone()));
        }
        if let Some(Entry::Occupied(mut made)) =
            venue.creator.map(|creator| self.made_by.entry(creator))
        {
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
        let venue = self
            .venues
            .get(code)
            .filter(|venue| venue.tenure == Tenure::Saved)?;
        Some(stored::write(&venue.room, now))
    }
}
