//! Which puzzles have been solved.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::json;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    /// By id, including any that this release does not know.
    pub solved: BTreeSet<String>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, solved: BTreeSet::new() }
    }
}

impl Progress {
    pub fn path(data_folder: &Path) -> PathBuf {
        data_folder.join("puzzles.json")
    }

    pub fn load(path: &Path) -> Result<Self> {
        Ok(json::load(path, VERSION)?.unwrap_or_default())
    }

    /// Takes in what is on disk first, since another copy of the app may have added to it.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.solved.extend(Self::load(path)?.solved);
        json::save(path, self)
    }
}
