//! Rooms on disk, in one redb file.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use redb::{
    ReadableDatabase, ReadableTable, StorageBackend, TableDefinition, backends::InMemoryBackend,
};

use super::salvage;
use crate::{
    panics::without_crash_report,
    protocol::{RoomCode, STORED_FORMAT},
};

const FILE_NAME: &str = "rooms.redb";
/// Every room is in memory anyway, so the cache need only hold the pages that are being rewritten.
const CACHE_BYTES: usize = 4 << 20;
const ABOUT: TableDefinition<&str, u32> = TableDefinition::new("about");
const ROOMS: TableDefinition<&str, &str> = TableDefinition::new("rooms");

/// A room's new record, or `None` to delete it.
pub(super) type Change = (RoomCode, Option<String>);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    #[error(
        "the rooms in {} are in use by another Hypertac; stop it, or choose another folder",
        .0.display()
    )]
    InUse(PathBuf),
    #[error(
        "{} is in format {}, from a newer Hypertac; this one reads format {STORED_FORMAT}",
        .0.display(),
        .1
    )]
    Newer(PathBuf, u32),
    #[error("cannot keep rooms in {}: {}", .0.display(), .1)]
    Database(PathBuf, Box<redb::Error>),
}

pub struct Database {
    database: redb::Database,
    path: PathBuf,
    damage: Option<String>,
}

impl Database {
    /// Makes the folder if need be, for its owner's eyes only, since the file holds every seat's
    /// token.
    pub fn open(folder: &Path) -> Result<Self, DatabaseError> {
        let path = folder.join(FILE_NAME);
        let opening_error = |error| match error {
            redb::Error::DatabaseAlreadyOpen => DatabaseError::InUse(path.clone()),
            error => DatabaseError::Database(path.clone(), Box::new(error)),
        };
        let damage = mend(folder, &path).map_err(opening_error)?;
        let (database, format) = open_database(&path).map_err(opening_error)?;
        if format != STORED_FORMAT {
            return Err(DatabaseError::Newer(path, format));
        }
        Ok(Self {
            database,
            path,
            damage,
        })
    }

    /// If the file was found to be damaged: what was done about it, in sentences.
    pub fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }

    pub(super) fn for_each_room(
        &self,
        mut visit: impl FnMut(&str, &str),
    ) -> Result<(), DatabaseError> {
        self.attempt(|database| {
            for row in database.begin_read()?.open_table(ROOMS)?.iter()? {
                let (code, room) = row?;
                visit(code.value(), room.value());
            }
            Ok(())
        })
    }

    /// Writes or deletes these rooms, all or none, and returns once the disk has them.
    pub(super) fn commit(&self, rooms: &[Change]) -> Result<(), DatabaseError> {
        self.attempt(|database| {
            let transaction = database.begin_write()?;
            let mut table = transaction.open_table(ROOMS)?;
            for (code, room) in rooms {
                let code = code.as_str();
                match room {
                    Some(room) => table.insert(code, salvage::sealed(code, room).as_str())?,
                    None => table.remove(code)?,
                };
            }
            drop(table);
            Ok(transaction.commit()?)
        })
    }

    fn attempt(
        &self,
        work: impl FnOnce(&redb::Database) -> Result<(), redb::Error>,
    ) -> Result<(), DatabaseError> {
        guarded(|| work(&self.database))
            .map_err(|error| DatabaseError::Database(self.path.clone(), error.into()))
    }
}

/// redb panics on some damage.
fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, redb::Error> {
    without_crash_report(work)
        .unwrap_or_else(|| Err(redb::Error::Corrupted("its pages make no sense".to_owned())))
}

/// Checks the file. A damaged one is copied aside, and replaced by one with the rooms that can be
/// found in it.
fn mend(folder: &Path, path: &Path) -> Result<Option<String>, redb::Error> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;
    let mut file = private().read(true).create(true).open(path)?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(redb::Error::DatabaseAlreadyOpen);
    }
    let mut bytes: Vec<u8> = Vec::new();
    file.read_to_end(&mut bytes)?;
    let Err(fault) = guarded(|| check(&bytes)) else {
        return Ok(None);
    };

    let copy = keep_copy(folder, &bytes)?;
    let rooms = salvage::rooms_in(&bytes);
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    let (database, _) = open_database(&draft)?;
    let transaction = database.begin_write()?;
    for (code, room) in &rooms {
        transaction.open_table(ROOMS)?.insert(code, room)?;
    }
    transaction.commit()?;
    drop(database);
    drop(file);
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(Some(format!(
        "{} was damaged ({fault}), and is kept as {}. Rooms saved from it: {}. Any on a damaged page \
         are lost, or have gone back some moves.",
        path.display(),
        copy.display(),
        rooms.len(),
    )))
}

/// Under the first name that is free.
fn keep_copy(folder: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let numbered = |number: u32| folder.join(format!("rooms.damaged-{number}.redb"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    let path = numbered(number);
    let mut file = private().create_new(true).open(&path)?;
    if let Err(error) = file.write_all(bytes).and_then(|()| file.sync_all()) {
        _ = fs::remove_file(&path);
        return Err(error);
    }
    Ok(path)
}

/// For a file that is private even in a folder that is not.
fn private() -> fs::OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Works on a copy in memory, since redb writes to a file that it opens.
fn check(file: &[u8]) -> Result<(), redb::Error> {
    let copy = InMemoryBackend::new();
    copy.set_len(file.len() as u64)?;
    copy.write(0, file)?;
    let mut database = redb::Database::builder()
        .set_cache_size(CACHE_BYTES)
        .create_with_backend(copy)?;
    if !database.check_integrity()? {
        return Err(redb::Error::Corrupted("it fails its checksums".to_owned()));
    }
    Ok(database.begin_write()?.commit()?)
}

/// Returns the file's format too, and writes nothing to a file in another.
fn open_database(path: &Path) -> Result<(redb::Database, u32), redb::Error> {
    let database = redb::Database::builder()
        .set_cache_size(CACHE_BYTES)
        .create(path)?;
    let transaction = database.begin_write()?;
    let format = transaction
        .open_table(ABOUT)?
        .get("format")?
        .map(|format| format.value());
    if let Some(format) = format {
        transaction.abort()?;
        return Ok((database, format));
    }
    transaction
        .open_table(ABOUT)?
        .insert("format", STORED_FORMAT)?;
    transaction.open_table(ROOMS)?;
    transaction.commit()?;
    Ok((database, STORED_FORMAT))
}
