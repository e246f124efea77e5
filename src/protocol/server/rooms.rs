//! Every room on a server: making them, changing them, and letting them go.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    mem,
    net::IpAddr,
    time::Duration,
};

use super::{
    CloseReason, PeerId, Quotas,
    audience::Audience,
    peer::Outbox,
    room::Room,
    stored::{self, Restored},
};
use crate::{game::Time, protocol::wire::RoomCode};

/// However fast spectators come and go, the others hear of it no more often than this.
const HEADCOUNT_INTERVAL: Duration = Duration::from_secs(1);

/// What becomes of a room when everybody has left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Retention {
    /// One of the web game's, in which nothing has happened. It goes.
    Discarded,
    /// Nobody has sat in it. It waits in memory, but gives way to any room that needs its place.
    Evictable,
    /// It is kept on disk until it expires.
    Saved,
}

/// A room, and the server's bookkeeping for it.
pub(super) struct RoomEntry {
    pub room: Room,
    pub audience: Audience,
    pub retention: Retention,
    /// `None` if it was made before the server started.
    creator: Option<IpAddr>,
    changed_at: Time,
    next_headcount: Time,
    /// Its key in `Rooms::flag_times`.
    flag_time: Option<Time>,
    /// Whether it is in `Rooms::unsaved`.
    is_unsaved: bool,
}

impl RoomEntry {
    fn new(room: Room, retention: Retention, creator: Option<IpAddr>, changed_at: Time) -> Self {
        Self {
            room,
            audience: Audience::default(),
            retention,
            creator,
            changed_at,
            next_headcount: Time::ZERO,
            flag_time: None,
            is_unsaved: false,
        }
    }

    fn tell(&mut self, only: Option<PeerId>, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        self.audience
            .publish(&self.room, only, quotas.absence, now, outbox);
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    /// Boxed, so that the table's spare places cost little.
    entries: HashMap<RoomCode, Box<RoomEntry>>,
    /// How many rooms each address has made.
    made_by: HashMap<IpAddr, usize>,
    /// The evictable rooms that are empty, by who made them.
    vacant: BTreeMap<IpAddr, BTreeSet<RoomCode>>,
    /// When each running clock will reach zero, soonest first.
    flag_times: BTreeSet<(Time, RoomCode)>,
    /// The rooms whose audiences have yet to hear that a spectator came or went.
    uncounted: BTreeSet<RoomCode>,
    unsaved: Vec<RoomCode>,
}

impl Rooms {
    pub fn contains(&self, code: &RoomCode) -> bool {
        self.entries.contains_key(code)
    }

    pub fn get_mut(&mut self, code: &RoomCode) -> Option<&mut RoomEntry> {
        self.entries.get_mut(code).map(Box::as_mut)
    }

    /// Evicts what it must for this address to make one more room.
    pub fn make_space(&mut self, creator: IpAddr, quotas: &Quotas) -> Result<(), CloseReason> {
        if let Some(&made) = self.made_by.get(&creator)
            && made >= quotas.rooms_per_address
        {
            let own = self.vacant.get(&creator).and_then(BTreeSet::first);
            let code = own.ok_or(CloseReason::TooManyRooms)?.clone();
            self.remove(&code);
        }
        if self.entries.len() >= quotas.rooms {
            let any = self.vacant.values().flatten().next();
            let code = any.ok_or(CloseReason::ServerFull)?.clone();
            self.remove(&code);
        }
        Ok(())
    }

    pub fn create(
        &mut self,
        code: &RoomCode,
        room: Room,
        retention: Retention,
        creator: IpAddr,
        now: Time,
    ) {
        *self.made_by.entry(creator).or_default() += 1;
        let entry = RoomEntry::new(room, retention, Some(creator), now);
        self.entries.insert(code.clone(), Box::new(entry));
    }

    pub fn restore(&mut self, code: RoomCode, restored: Restored) {
        let mut entry = RoomEntry::new(restored.room, Retention::Saved, None, restored.saved_at);
        if restored.is_newly_identified {
            entry.is_unsaved = true;
            self.unsaved.push(code.clone());
        }
        self.entries.insert(code, Box::new(entry));
    }

    /// Follows every change to a room: tells its audience, and notes what must be saved and when
    /// its flag falls.
    pub fn publish(&mut self, code: &RoomCode, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        let Some(entry) = self.entries.get_mut(code) else {
            return;
        };
        entry.tell(None, quotas, now, outbox);
        entry.changed_at = now;

        if entry.room.game.has_begun() {
            entry.retention = Retention::Saved;
        }
        if entry.retention == Retention::Saved && !entry.is_unsaved {
            entry.is_unsaved = true;
            self.unsaved.push(code.clone());
        }

        if let Some(old) = entry.flag_time {
            self.flag_times.remove(&(old, code.clone()));
        }
        entry.flag_time = entry.room.game.flag_time();
        if let Some(new) = entry.flag_time {
            self.flag_times.insert((new, code.clone()));
        }
        self.apply_retention(code);
    }

    /// Follows a spectator's coming or going, which changes nothing that is saved. A `newcomer` is
    /// told at once.
    pub fn publish_headcount(
        &mut self,
        code: &RoomCode,
        newcomer: Option<PeerId>,
        quotas: &Quotas,
        now: Time,
        outbox: &mut Outbox,
    ) {
        let Some(entry) = self.entries.get_mut(code) else {
            return;
        };
        if now >= entry.next_headcount {
            entry.next_headcount = now + HEADCOUNT_INTERVAL;
            entry.tell(None, quotas, now, outbox);
            self.uncounted.remove(code);
        } else {
            if newcomer.is_some() {
                entry.tell(newcomer, quotas, now, outbox);
            }
            self.uncounted.insert(code.clone());
        }
        self.apply_retention(code);
    }

    pub fn publish_delayed_headcounts(&mut self, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        for code in mem::take(&mut self.uncounted) {
            self.publish_headcount(&code, None, quotas, now, outbox);
        }
    }

    fn apply_retention(&mut self, code: &RoomCode) {
        let Some(entry) = self.entries.get(code) else {
            return;
        };
        // A room with no creator was restored, and so is saved.
        let Some(creator) = entry.creator else {
            return;
        };
        if !entry.audience.is_empty() {
            self.forget_vacancy(creator, code);
            return;
        }
        match entry.retention {
            Retention::Discarded => self.remove(code),
            Retention::Evictable => {
                self.vacant.entry(creator).or_default().insert(code.clone());
            }
            Retention::Saved => self.forget_vacancy(creator, code),
        }
    }

    fn forget_vacancy(&mut self, creator: IpAddr, code: &RoomCode) {
        if let Some(codes) = self.vacant.get_mut(&creator) {
            codes.remove(code);
            if codes.is_empty() {
                self.vacant.remove(&creator);
            }
        }
    }

    pub fn next_flag_time(&self) -> Option<Time> {
        self.flag_times.first().map(|&(time, _)| time)
    }

    /// Ends every game whose running clock has reached zero.
    pub fn drop_flags(&mut self, quotas: &Quotas, now: Time, outbox: &mut Outbox) {
        while self.next_flag_time().is_some_and(|time| time <= now) {
            if let Some((_, code)) = self.flag_times.pop_first()
                && let Some(entry) = self.get_mut(&code)
            {
                entry.room.drop_flag(now);
                self.publish(&code, quotas, now, outbox);
            }
        }
    }

    pub fn expire(&mut self, quotas: &Quotas, now: Time) {
        let mut expired = Vec::new();
        for (code, entry) in &self.entries {
            if entry.audience.is_empty() && now.saturating_sub(entry.changed_at) >= quotas.idle {
                expired.push(code.clone());
            }
        }
        for code in expired {
            self.remove(&code);
        }
    }

    fn remove(&mut self, code: &RoomCode) {
        let Some(entry) = self.entries.remove(code) else {
            return;
        };
        if entry.retention == Retention::Saved {
            self.unsaved.push(code.clone());
        }
        if let Some(time) = entry.flag_time {
            self.flag_times.remove(&(time, code.clone()));
        }
        let Some(creator) = entry.creator else {
            return;
        };
        self.forget_vacancy(creator, code);
        if let Some(made) = self.made_by.get_mut(&creator) {
            *made -= 1;
            if *made == 0 {
                self.made_by.remove(&creator);
            }
        }
    }

    pub fn take_unsaved(&mut self) -> Vec<RoomCode> {
        let codes = mem::take(&mut self.unsaved);
        for code in &codes {
            if let Some(entry) = self.get_mut(code) {
                entry.is_unsaved = false;
            }
        }
        codes
    }

    pub fn stored(&self, code: &RoomCode, now: Time) -> Option<String> {
        let entry = self.entries.get(code)?;
        if entry.retention != Retention::Saved {
            return None;
        }
        Some(stored::write(&entry.room, now))
    }
}
