//! This window's game as it was last saved, and its way into the library.

use std::{mem, rc::Rc};

use anyhow::Result;

use super::storage::{StorageQueue, Subject};
use crate::{
    game::{Status, Table, Time},
    platform::{Job, Platform},
    store::{
        Handover, Sighting,
        library::{self, Entry},
    },
};

pub struct SavedGame {
    table: Table,
    storage: StorageQueue,
    platform: Rc<dyn Platform>,
}

impl SavedGame {
    pub(super) fn new(table: Table, storage: StorageQueue, platform: Rc<dyn Platform>) -> Self {
        Self {
            table,
            storage,
            platform,
        }
    }

    /// Its clock is stopped. It waits here behind lessons and puzzles.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Follows every change to the game. The library hears of its result, and of a change of name
    /// after that.
    pub fn save(&mut self, table: &Table, now: Time) {
        let has_news = table.game.first_result() != self.table.game.first_result()
            || table.info.players.seats != self.table.info.players.seats
            || !self.table.info.status.is_owner();
        self.set(table, now);
        if has_news {
            self.file_if_finished();
        }
        self.write();
    }

    /// Saves another game in place of the last, which goes to the library.
    pub(super) fn replace(&mut self, table: &Table, now: Time) {
        self.move_to_library();
        self.set(table, now);
        self.file_if_finished();
        self.write();
    }

    /// Says that the library has the game as it stands, so that it is not added again.
    pub fn mark_filed(&self) {
        let table = self.table.clone();
        self.platform.store(Box::new(move |_, autosave| {
            autosave.mark_filed(&table);
        }));
        self.write();
    }

    /// If the entry is this game's, it stays deleted unless more is played.
    pub fn delete_from_library(&self, entry: Entry) -> Job<Result<Entry>> {
        self.storage.cancel(&Subject::LibraryEntry(entry.id()));
        if entry.id() == self.table.key() {
            self.mark_filed();
        }
        self.storage
            .fetch(move |storage, _| library::delete(storage, &entry).map(|()| entry))
    }

    pub fn ask_to_take_over(&self) -> Job<Result<Handover>> {
        let table = self.table.clone();
        let now = self.platform.local_time().timestamp();
        self.storage
            .fetch(move |storage, autosave| autosave.take_over(storage, &table, now))
    }

    pub fn look_in_other_windows(&self) -> Job<Sighting> {
        let table = self.table.clone();
        self.storage
            .fetch(move |storage, autosave| autosave.look_for(storage, &table))
    }

    pub fn look_in_library(&self) -> Job<Option<Table>> {
        let table = self.table.clone();
        self.storage
            .fetch(move |storage, _| library::copy_of(storage, &table))
    }

    fn set(&mut self, table: &Table, now: Time) {
        self.table.clone_from(table);
        self.table.game.stop_clock(now);
    }

    fn write(&self) {
        if self.table.info.status != Status::Elsewhere {
            let table = self.table.clone();
            self.storage.write(Subject::Game, move |storage, autosave| {
                autosave.save(storage, &table)
            });
        }
    }

    fn file_if_finished(&self) {
        if self.table.info.status.is_owner() && self.table.game.first_result().is_some() {
            let table = self.table.clone();
            let now = self.platform.local_time().timestamp();
            let subject = Subject::LibraryEntry(table.key());
            self.storage.write(subject, move |storage, autosave| {
                autosave.file(storage, &table, now)
            });
        }
    }

    /// If the library cannot take the game, its saved file is moved out of the next one's way.
    fn move_to_library(&self) {
        let has_moves = self.table.game.tree().nodes().len() > 1;
        if self.table.info.status == Status::Elsewhere || !has_moves {
            return;
        }
        let table = self.table.clone();
        let now = self.platform.local_time().timestamp();
        // By a second try, the saved file is another game's.
        let mut is_first_try = true;
        let subject = Subject::LibraryEntry(table.key());
        self.storage.write(subject, move |storage, autosave| {
            let may_set_aside = mem::take(&mut is_first_try);
            let Err(error) = autosave.file(storage, &table, now) else {
                return Ok(());
            };
            if may_set_aside && let Ok(place) = autosave.set_aside(storage) {
                return Err(error.context(format!("it is kept as {place}")));
            }
            Err(error)
        });
    }
}
