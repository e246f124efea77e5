//! The files of one running copy of the app: `current.*`, `current-2.*`, and so on.

use anyhow::Result;

use super::{Claim, Storage};
use crate::game::{GameId, Table};

/// In a saved game, it says that the library has had the game as it now stands.
pub(super) const FILED_TAG: &str = "InLibrary";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u32);

/// A slot's game.
pub(super) struct Saved {
    pub table: Table,
    pub is_filed: bool,
}

impl Slot {
    pub const FIRST: Self = Self(1);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Every slot that a copy of the app has ever claimed, the first one first.
    pub fn all(storage: &dyn Storage) -> Vec<Self> {
        let names = storage.list("");
        let mut slots = vec![Self::FIRST];
        let mut next = Self::FIRST.next();
        while names.contains(&next.name("lock")) {
            slots.push(next);
            next = next.next();
        }
        slots
    }

    pub fn name(self, extension: &str) -> String {
        match self {
            Self::FIRST => format!("current.{extension}"),
            Self(number) => format!("current-{number}.{extension}"),
        }
    }

    /// `None` while a copy of the app is running in it.
    pub fn claim(self, storage: &dyn Storage) -> Option<Claim> {
        storage.claim(&self.name("lock"))
    }

    pub fn read_game(self, storage: &dyn Storage) -> Result<Option<Saved>> {
        let Some(mut record) = storage.read_game(&self.name("htac"))? else {
            return Ok(None);
        };
        let is_filed = record.tag(FILED_TAG).is_some();
        record.remove_tag(FILED_TAG);
        let table = Table::restore(&record);
        Ok(Some(Saved { table, is_filed }))
    }

    /// Its game, if that is the one with this id and is not merely being looked at.
    pub fn owned_game(self, storage: &dyn Storage, id: GameId) -> Option<Saved> {
        let saved = self.read_game(storage).ok()??;
        let info = &saved.table.info;
        (info.id == Some(id) && info.status.is_owner()).then_some(saved)
    }
}
