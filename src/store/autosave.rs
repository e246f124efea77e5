//! What belongs to one running copy of the app: its game and its online seat.
//!
//! Each copy claims a slot: `current`, then `current-2`, and so on. A launch prefers a slot that
//! was left in an online room. Games in the other free slots, the first aside, move to the library.

use std::mem;

use anyhow::{Result, ensure};

use super::{Claim, Storage, Ticket, library};
use crate::{game::Table, record::Record};

pub struct Autosave {
    slot: String,
    _claim: Claim,
    /// The game's file holds something that could be neither read nor moved aside.
    is_blocked: bool,
    is_failing: bool,
}

/// What the last run left, and what went wrong in reading it.
#[derive(Default)]
pub struct Resumed {
    pub game: Option<Record>,
    pub ticket: Option<Ticket>,
    pub notices: Vec<String>,
}

const FIRST_SLOT: &str = "current";

impl Autosave {
    pub fn open(storage: &dyn Storage) -> (Self, Resumed) {
        let mut notices: Vec<String> = Vec::new();
        let (names, mut free) = (storage.list(""), Vec::<(Self, Option<Ticket>)>::new());
        for slot in (1..).map(|n: u32| {
            if n == 1 {
                FIRST_SLOT.to_owned()
            } else {
                format!("{FIRST_SLOT}-{n}")
            }
        }) {
            let lock = format!("{slot}.lock");
            if !free.is_empty() && !names.contains(&lock) {
                break;
            }
            let Some(claim) = storage.claim(&lock) else {
                continue;
            };
            let autosave = Self {
                slot,
                _claim: claim,
                is_blocked: false,
                is_failing: false,
            };
            let ticket = Ticket::load(storage, &autosave.name("room.json"));
            let lost = |error| notices.push(format!("The last online room is lost: {error:#}."));
            free.push((autosave, ticket.map_err(lost).ok().flatten()));
        }
        let in_room = free
            .iter()
            .position(|(_, ticket)| ticket.as_ref().is_some_and(|ticket| ticket.is_in_room));
        let is_alone = free[0].0.slot == FIRST_SLOT;
        let (mut own, mut ticket) = free.remove(in_room.unwrap_or(0));
        for (mut other, theirs) in free {
            if !theirs.as_ref().is_some_and(|theirs| theirs.is_in_room) {
                other.move_game_to_library(storage, &mut notices);
            }
            // Whichever copy is next asked to join one of its rooms should get its seat.
            if let Some(theirs) = theirs {
                ticket = Some(ticket.unwrap_or_default().with_seats_of(theirs));
            }
        }
        if !is_alone {
            notices.push(
                "Hypertac is already open. This window's game will be kept in the library."
                    .to_owned(),
            );
        }
        let game = own
            .read(storage, &mut notices)
            .or_else(|| storage.read_game(&format!("{FIRST_SLOT}.htac")).ok()?);
        (
            own,
            Resumed {
                game,
                ticket,
                notices,
            },
        )
    }

    /// The name of something that belongs to this copy of the app.
    pub fn name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.slot)
    }

    /// Only the first of a run of failures is an error: a dismissed notice should not come back
    /// with every move.
    pub fn save(&mut self, storage: &dyn Storage, record: &Record) -> Result<()> {
        let name = self.name("htac");
        let write = || {
            ensure!(
                !self.is_blocked,
                "{} is unreadable and cannot be moved aside",
                storage.locate(&name)
            );
            storage.write_game(&name, &record.to_string())
        };
        let written = write();
        if mem::replace(&mut self.is_failing, written.is_err()) {
            Ok(())
        } else {
            written
        }
    }

    /// Puts the saved game in the library before another takes its place. Failing that it is
    /// renamed, which takes no room on a full disk.
    pub fn retire(&self, storage: &dyn Storage, record: &Record) -> Result<()> {
        library::add(storage, record).map_err(|error| {
            match storage.set_aside(&self.name("htac"), "kept") {
                Ok(place) => error.context(format!("it is kept as {place}")),
                Err(_) => error,
            }
        })
    }

    /// The first slot's game stays, to be resumed.
    fn move_game_to_library(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) {
        if self.slot != FIRST_SLOT
            && let Some(record) = self.read(storage, notices)
            && library::add(storage, &Table::open(record).full_record()).is_ok()
        {
            storage.remove(&self.name("htac")).ok();
        }
    }

    fn read(&mut self, storage: &dyn Storage, notices: &mut Vec<String>) -> Option<Record> {
        let name = self.name("htac");
        storage.read_game(&name).unwrap_or_else(|error| {
            let aside = storage.set_aside(&name, "damaged");
            self.is_blocked = aside.is_err();
            let kept = aside.unwrap_or_else(|_| storage.locate(&name));
            notices.push(format!(
                "The saved game could not be read ({}). It is kept as {kept}.",
                error.root_cause()
            ));
            None
        })
    }
}
