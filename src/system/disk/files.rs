//! Reading files within a limit, and writing them so that a kill leaves the old one or the new one.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::record::{MAX_FILE_BYTES, Record};

const DRAFT_PREFIX: &str = ".hypertac-draft-";

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, false, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// For a picture, which takes long to make. No draft exists until it is whole, so a kill meanwhile
/// leaves none.
pub fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes: Vec<u8> = Vec::new();
    write(&mut bytes).with_context(|| format!("cannot write {}", path.display()))?;
    write_atomically(path, &bytes)
}

fn replace(path: &Path, is_private: bool, bytes: &[u8]) -> Result<()> {
    // A device or pipe cannot be renamed over, and a link should keep pointing where it does.
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return Ok(fs::write(path, bytes)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut drafts = tempfile::Builder::new();
    drafts.prefix(DRAFT_PREFIX);
    let draft = if is_private {
        drafts.tempfile_in(folder)
    } else {
        drafts.make_in(folder, |at| File::create_new(at))
    }?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// For the app's own files, whose folder may not exist yet. A new one is private, since it may hold
/// a secret.
pub(super) fn write_own(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        replace(path, true, text.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Clears away what a kill in mid-write left. A recent draft may belong to another copy of the app.
pub(super) fn remove_old_drafts(folder: &Path) {
    let is_old = |entry: &fs::DirEntry| {
        let age = entry
            .metadata()
            .ok()
            .and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        age.is_some_and(|age| age > Duration::from_secs(3600))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
            && is_old(&entry)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub fn read_game(path: &Path) -> Result<Record> {
    let read = || read_game_from(File::open(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_game_from(source: impl Read) -> Result<Record> {
    Ok(Record::from_bytes(&read_limited(source)?)?)
}

/// Stops one byte past the limit, so that an endless source is refused at once.
pub(super) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
