//! Reading files within a limit, and writing them so that a kill leaves the old one or the new one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};

use crate::record::{MAX_FILE_BYTES, Record};

const DRAFT_PREFIX: &str = ".hypertac-draft-";

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// If `write` fails, the old file stays as it was.
pub fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    // A device or pipe cannot be renamed over, and a link should keep pointing where it does.
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return write(&mut File::create(path)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// For the app's own files, whose folder may not exist yet.
pub(super) fn write_own(path: &Path, text: &str) -> Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    }
    write_atomically(path, text.as_bytes())
}

/// Renames a file to the first free name like `current.damaged-1.htac`.
pub(super) fn set_aside(path: &Path, why: &str) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number: u32| path.with_extension(format!("{why}-{number}.{extension}")));
    let aside = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    fs::rename(path, &aside).with_context(|| format!("cannot move {} aside", path.display()))?;
    Ok(aside)
}

/// Clears away what a kill in mid-write left. A recent draft may belong to another copy of the app.
pub(super) fn remove_old_drafts(folder: &Path) {
    let is_old = |entry: &fs::DirEntry| {
        let age = entry.metadata().ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        age.is_some_and(|age| age > Duration::from_secs(3600))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && is_old(&entry) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// A game that was read at the very limit of size or tags can pass it once the app has added its own.
pub(super) fn readable_text(record: &Record) -> Result<String> {
    let text = record.to_string();
    text.parse::<Record>().context("it could not be read back")?;
    Ok(text)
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
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
