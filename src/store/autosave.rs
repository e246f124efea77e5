//! The game on screen, kept on disk.
//!
//! Each running copy of the app locks a slot of its own: `current.htac`, then `current-2.htac`, and so on. A game left
//! in a later slot moves to the library at the next launch.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use super::{
    Library,
    files::{read_game, readable_text, remove_old_drafts, set_aside, write_own},
};
use crate::record::Record;

pub struct Autosave {
    path: PathBuf,
    /// Held for as long as this copy runs. The system releases it even after a kill.
    _lock: Option<File>,
    /// The file holds something that could be neither read nor moved aside.
    is_blocked: bool,
}

enum Claim {
    /// `None` where locks do not work, as on a read-only disk.
    Ours(Option<File>),
    Taken,
}

impl Autosave {
    /// Takes a slot, and returns the last game too. What went wrong on the way is added to `notices`.
    pub fn open(folder: &Path, library: &Library, notices: &mut Vec<String>) -> (Self, Option<Record>) {
        fs::create_dir_all(folder).ok();
        remove_old_drafts(folder);
        let slots = (1..).map(|slot| slot_path(folder, slot));
        for path in slots.clone().skip(1).take_while(|path| path.with_extension("lock").exists()) {
            if let Claim::Ours(_lock) = claim(&path)
                && let Ok(Some(record)) = read_or_set_aside(&path, notices)
                && library.add(&record).is_ok()
            {
                fs::remove_file(&path).ok();
            }
        }
        let first = slot_path(folder, 1);
        let (path, lock) = slots
            .filter(|path| *path == first || !path.exists())
            .find_map(|path| match claim(&path) {
                Claim::Ours(lock) => Some((path, lock)),
                Claim::Taken => None,
            })
            .unwrap_or((first.clone(), None));
        let resumed = if path == first {
            read_or_set_aside(&first, notices)
        } else {
            notices.push("Hypertac is already open. This window's game will be kept in the library.".to_owned());
            Ok(read_game(&first).ok())
        };
        (Self { path, _lock: lock, is_blocked: resumed.is_err() }, resumed.ok().flatten())
    }

    /// A path for something else that belongs to this copy of the app.
    pub fn beside(&self, extension: &str) -> PathBuf {
        self.path.with_extension(extension)
    }

    /// Keeps the saved game under another name, which takes no room on a full disk.
    pub fn set_aside(&self) -> Result<PathBuf> {
        set_aside(&self.path, "kept")
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        ensure!(!self.is_blocked, "{} is unreadable and cannot be moved aside", self.path.display());
        write_own(&self.path, &readable_text(record)?)
    }
}

fn slot_path(folder: &Path, slot: u32) -> PathBuf {
    folder.join(if slot == 1 { "current.htac".to_owned() } else { format!("current-{slot}.htac") })
}

fn claim(slot: &Path) -> Claim {
    let Ok(file) = File::options().create(true).append(true).open(slot.with_extension("lock")) else {
        return Claim::Ours(None);
    };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Claim::Taken,
        locked => Claim::Ours(locked.ok().map(|()| file)),
    }
}

/// Fails only if an unreadable file is still in the way.
fn read_or_set_aside(path: &Path, notices: &mut Vec<String>) -> Result<Option<Record>> {
    if !path.exists() {
        return Ok(None);
    }
    read_game(path).map(Some).or_else(|error| {
        let aside = set_aside(path, "damaged");
        let kept = aside.as_deref().unwrap_or(path).display();
        notices.push(format!("The saved game could not be read ({}). It is kept as {kept}.", error.root_cause()));
        aside.map(|_| None)
    })
}
