//! Studies are entries of the library too. Unlike a game's, a study's entry is replaced whole, since
//! what has been deleted from it must stay deleted.

use anyhow::Result;
use jiff::Timestamp;

use super::{
    Storage,
    library::{self, Entry},
};
use crate::game::{GameId, Study};

/// Where an open study is kept, and what this window knows to be there.
pub struct Filing {
    id: GameId,
    entry: Option<Entry>,
    seen: Study,
}

impl Filing {
    /// For a study as it was opened.
    pub fn new(study: &Study) -> Self {
        Self {
            id: study.id(),
            entry: None,
            seen: study.clone(),
        }
    }

    /// It changes if the entry turns out to hold work that this window has not seen. The study then
    /// gets an entry of its own, and both are kept.
    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn save(&mut self, storage: &dyn Storage, study: &Study, now: Timestamp) -> Result<()> {
        let entry = self.entry.clone().or_else(|| entry_of(storage, self.id));
        let entry = match entry {
            Some(entry) if self.may_replace(storage, &entry, study)? => entry,
            Some(_) => {
                self.id = GameId::random();
                self.entry = None;
                Entry::new(self.id, now)
            }
            None => Entry::new(self.id, now),
        };
        let mut study = study.clone();
        study.set_id(self.id);
        storage.write_game(&entry.path(), &study.record().to_string())?;
        self.entry = Some(entry);
        self.seen = study;
        Ok(())
    }

    fn may_replace(&self, storage: &dyn Storage, entry: &Entry, study: &Study) -> Result<bool> {
        if storage.read(&entry.path())?.is_none() {
            return Ok(true);
        }
        let stored = load_entry(storage, entry);
        Ok(stored.is_some_and(|stored| self.seen.includes(&stored) || study.includes(&stored)))
    }
}

pub fn load(storage: &dyn Storage, id: GameId) -> Option<Study> {
    load_entry(storage, &entry_of(storage, id)?)
}

fn entry_of(storage: &dyn Storage, id: GameId) -> Option<Entry> {
    library::list(storage).into_iter().find(|it| it.id() == id)
}

/// `None` for one that cannot be read, and for a game.
fn load_entry(storage: &dyn Storage, entry: &Entry) -> Option<Study> {
    let table = library::load(storage, entry).ok()?;
    table.is_study().then(|| Study::of(&table))
}
