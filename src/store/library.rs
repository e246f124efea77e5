//! Past games: a folder of ordinary game files.
//!
//! A file is named for when it was added and for a hash of its text, so the list comes from names alone, in order,
//! and a game is never added twice. Players' names play no part in a path.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::files::{read_game, readable_text, write_own};
use crate::record::Record;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(String);

pub struct Library {
    folder: PathBuf,
}

impl Library {
    pub fn new(data_folder: &Path) -> Self {
        Self { folder: data_folder.join("games") }
    }

    /// Newest first.
    pub fn list(&self) -> Vec<GameId> {
        let mut games: Vec<GameId> = self.file_names().map(GameId).collect();
        games.sort_unstable_by(|a, b| b.cmp(a));
        games
    }

    /// A game with no moves is not worth keeping.
    pub fn add(&self, record: &Record) -> Result<()> {
        let text = readable_text(record)?;
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        let ending = format!("-{:016x}.htac", hasher.finish());
        if record.position().moves().is_empty() || self.file_names().any(|name| name.ends_with(&ending)) {
            return Ok(());
        }
        write_own(&self.folder.join(format!("{}{ending}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S%3f"))), &text)
    }

    pub fn load(&self, game: &GameId) -> Result<Record> {
        read_game(&self.folder.join(&game.0))
    }

    pub fn delete(&self, game: &GameId) -> Result<()> {
        let path = self.folder.join(&game.0);
        fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))
    }

    fn file_names(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| name.ends_with(".htac"))
    }
}
