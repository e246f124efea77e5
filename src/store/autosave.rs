//! What belongs to one running copy of the app: its game, its online seat, and the lesson or puzzle
//! that it has open.
//!
//! Each copy claims a slot, and owns the game in it. A launch prefers a slot that was left in an
//! online room, and then the first. Games in the other free slots move to the library.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use jiff::Timestamp;

use super::{
    Claim, SavedActivity, Storage, Ticket, deleted,
    going::{self, Going},
    library,
    slot::{FILED_TAG, Saved, Slot},
};
use crate::game::{GameId, GameResult, Status, Table};

pub(super) const TICKET: &str = "room.json";
pub(super) const ROOMS: &str = "rooms";
const ACTIVITY: &str = "activity.json";

pub struct Autosave {
    pub(super) slot: Slot,
    _claim: Claim,
    /// The game's file holds something that could be neither read nor moved aside.
    is_blocked: bool,
    /// What the library has been given. It is not given again, or a deleted game would return.
    filed: HashMap<GameId, Revision>,
}

/// It changes with whatever would be lost if a game were not filed again.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Revision {
    /// A file can borrow the id of a game with another start.
    start: GameId,
    positions: usize,
    result: Option<GameResult>,
}

impl Revision {
    fn of(table: &Table) -> Self {
        Self {
            start: library::id_by_start(table),
            positions: table.game.tree().nodes().len(),
            result: table.game.first_result(),
        }
    }
}

/// What the last run left, and what went wrong in reading it.
#[derive(Default)]
pub struct Resumed {
    pub game: Option<Table>,
    pub ticket: Option<Ticket>,
    pub activity: Option<SavedActivity>,
    pub going: Vec<Going>,
    pub notices: Vec<String>,
}

/// A slot that no running copy has.
struct FreeSlot {
    autosave: Autosave,
    ticket: Option<Ticket>,
}

impl FreeSlot {
    fn is_in_room(&self) -> bool {
        self.ticket.as_ref().is_some_and(|ticket| ticket.is_in_room)
    }
}

impl Autosave {
    pub fn open(storage: &dyn Storage, now: Timestamp) -> (Self, Resumed) {
        let mut notices = Vec::new();
        let mut free = claim_free_slots(storage, &mut notices);
        let is_first_busy = free[0].autosave.slot != Slot::FIRST;
        let in_room = free.iter().position(FreeSlot::is_in_room);
        let FreeSlot {
            autosave: mut own,
            mut ticket,
        } = free.remove(in_room.unwrap_or(0));
        let mut game = own.read_game(storage, &mut notices);
        let mut activity = own.read_activity(storage, &mut notices);

        for mut other in free {
            if !other.is_in_room() && other.autosave.slot != Slot::FIRST {
                let other = &mut other.autosave;
                let had_game = game.is_some();
                own.inherit(other, &mut game, storage, now, &mut notices);
                // A lesson or puzzle comes with its game, or if there is none here to displace.
                if activity.is_none() || (!had_game && game.is_some()) {
                    own.exchange_activities(other, &mut activity, storage, &mut notices);
                }
            }
            // Whichever copy is next asked to join one of its rooms should get its seat.
            if let Some(theirs) = other.ticket {
                ticket = Some(ticket.unwrap_or_default().with_seats_of(theirs));
            }
        }
        if game.is_none() && is_first_busy {
            game = game_elsewhere(storage);
        }
        if let Err(error) = deleted::load(storage) {
            notices.push(format!("The list of deleted games is lost: {error:#}."));
        }
        let mut going = Vec::new();
        for loaded in going::load_all(storage, now.as_second()) {
            match loaded {
                Ok(game) => going.push(game),
                Err(error) => notices.push(format!("One of your games is left out: {error:#}.")),
            }
        }
        let resumed = Resumed {
            game,
            ticket,
            activity,
            going,
            notices,
        };
        (own, resumed)
    }

    /// The name of something that belongs to this copy of the app.
    pub fn name(&self, extension: &str) -> String {
        self.slot.name(extension)
    }

    /// Where the rooms that it hosts are kept.
    pub fn rooms_name(&self) -> String {
        self.name(ROOMS)
    }

    pub fn save(&self, storage: &dyn Storage, table: &Table) -> Result<()> {
        let name = self.name("htac");
        ensure!(
            !self.is_blocked,
            "{} is unreadable and cannot be moved aside",
            storage.locate(&name)
        );
        let mut record = table.snapshot();
        if self.is_filed(table) {
            record.set_tag(FILED_TAG, "yes");
        }
        storage.write_game(&name, &record.to_string())
    }

    pub fn save_ticket(&self, storage: &dyn Storage, ticket: &Ticket) -> Result<()> {
        ticket.save(storage, &self.name(TICKET))
    }

    /// `None` says that the game is on screen.
    pub fn save_activity(
        &self,
        storage: &dyn Storage,
        activity: Option<&SavedActivity>,
    ) -> Result<()> {
        SavedActivity::save(activity, storage, &self.name(ACTIVITY))
    }

    /// Gives a game to the library. If it has had these moves and this result before, only an entry
    /// that is still there is brought up to date.
    pub fn file(&mut self, storage: &dyn Storage, table: &Table, now: Timestamp) -> Result<()> {
        if self.is_filed(table) {
            return library::update(storage, table);
        }
        library::put(storage, table, now)?;
        if library::is_worth_keeping(table) {
            self.mark_filed(table);
            library::remove_set_aside(storage, table);
        }
        Ok(())
    }

    /// For a game that has just come from the library, or been deleted from it.
    pub fn mark_filed(&mut self, table: &Table) {
        self.filed.insert(table.key(), Revision::of(table));
    }

    /// Renames the saved game, which takes no room on a full disk. Returns where it now is.
    pub fn set_aside(&self, storage: &dyn Storage) -> Result<String> {
        storage.set_aside(&self.name("htac"), "kept")
    }

    fn is_filed(&self, table: &Table) -> bool {
        self.filed.get(&table.key()) == Some(&Revision::of(table))
    }

    /// Empties a closed copy's slot: into this one if it has no game, and else into the library.
    fn inherit(
        &mut self,
        other: &mut Self,
        own_game: &mut Option<Table>,
        storage: &dyn Storage,
        now: Timestamp,
        notices: &mut Vec<String>,
    ) {
        let Some(table) = other.read_game(storage, notices) else {
            return;
        };
        let is_kept = if own_game.is_none() {
            self.filed.extend(other.filed.drain());
            self.save(storage, own_game.insert(table)).is_ok()
        } else {
            other.file(storage, &table, now).is_ok()
        };
        if is_kept {
            storage.remove(&other.name("htac")).ok();
        }
    }

    /// Takes a closed copy's lesson or puzzle, if it has one, and leaves it this one's.
    fn exchange_activities(
        &self,
        other: &Self,
        own: &mut Option<SavedActivity>,
        storage: &dyn Storage,
        notices: &mut Vec<String>,
    ) {
        if let Some(theirs) = other.read_activity(storage, notices)
            && self.save_activity(storage, Some(&theirs)).is_ok()
        {
            let displaced = own.replace(theirs);
            other.save_activity(storage, displaced.as_ref()).ok();
        }
    }

    fn read_activity(
        &self,
        storage: &dyn Storage,
        notices: &mut Vec<String>,
    ) -> Option<SavedActivity> {
        SavedActivity::load(storage, &self.name(ACTIVITY)).unwrap_or_else(|error| {
            notices.push(format!(
                "Your place in the last lesson, puzzle or study is lost: {error:#}."
            ));
            None
        })
    }

    fn read_game(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) -> Option<Table> {
        match self.slot.read_game(storage) {
            Ok(saved) => {
                let Saved {
                    mut table,
                    is_filed,
                } = saved?;
                let is_old = table.info.id.is_none() && table.info.status == Status::Playing;
                // A room's unfinished game gets its id from the room.
                if is_old && library::is_worth_keeping(&table) && !table.belongs_to_room() {
                    table.info.id = library::id_of_old(storage, &table);
                }
                if is_filed {
                    self.mark_filed(&table);
                }
                Some(table)
            }
            Err(error) => {
                let name = self.name("htac");
                let aside = storage.set_aside(&name, "damaged");
                self.is_blocked = aside.is_err();
                notices.push(format!(
                    "The saved game could not be read ({}). It is kept as {}.",
                    error.root_cause(),
                    aside.unwrap_or_else(|_| storage.locate(&name)),
                ));
                None
            }
        }
    }
}

/// At least one, lowest first.
fn claim_free_slots(storage: &dyn Storage, notices: &mut Vec<String>) -> Vec<FreeSlot> {
    let known = Slot::all(storage);
    let mut free = Vec::new();
    let mut slot = Slot::FIRST;
    while free.is_empty() || known.contains(&slot) {
        if let Some(claim) = slot.claim(storage) {
            let ticket = Ticket::load(storage, &slot.name(TICKET)).unwrap_or_else(|error| {
                notices.push(format!("The last online room is lost: {error:#}."));
                None
            });
            let autosave = Autosave {
                slot,
                _claim: claim,
                is_blocked: false,
                filed: HashMap::new(),
            };
            free.push(FreeSlot { autosave, ticket });
        }
        slot = slot.next();
    }
    free
}

/// What the first window has on its board. An empty board is nobody's.
fn game_elsewhere(storage: &dyn Storage) -> Option<Table> {
    let mut table = Slot::FIRST.read_game(storage).ok()??.table;
    if table.info.status.is_owner() {
        table.info.status = Status::Elsewhere;
    }
    table.game.has_begun().then_some(table)
}
