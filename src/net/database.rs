//! Rooms on disk, in one redb file.

use std::{
    fs::DirBuilder,
    path::{Path, PathBuf},
};

use redb::{ReadableDatabase, ReadableTable, TableDefinition};

use crate::protocol::{RoomCode, STORED_FORMAT};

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
    #[error("the rooms in {} are in use by another Hypertac; stop it, or choose another folder", .0.display())]
    InUse(PathBuf),
    #[error("{} is in format {}, from a newer Hypertac; this one reads format {STORED_FORMAT}", .0.display(), .1)]
    Newer(PathBuf, u32),
    #[error("cannot keep rooms in {}: {}", .0.display(), .1)]
    Database(PathBuf, Box<redb::Error>),
}

pub struct Database {
    database: redb::Database,
    path: PathBuf,
}

impl Database {
    /// Makes the folder if need be, for its owner's eyes only, since the file holds every seat's token.
    pub fn open(folder: &Path) -> Result<Self, DatabaseError> {
        let path = folder.join(FILE_NAME);
        match open_database(folder, &path) {
            Ok((database, STORED_FORMAT)) => Ok(Self { database, path }),
            Ok((_, format)) => Err(DatabaseError::Newer(path, format)),
            Err(redb::Error::DatabaseAlreadyOpen) => Err(DatabaseError::InUse(path)),
            Err(error) => Err(DatabaseError::Database(path, error.into())),
        }
    }

    pub(super) fn for_each_room(&self, mut visit: impl FnMut(&str, &str)) -> Result<(), DatabaseError> {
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
                match room {
                    Some(room) => table.insert(code.as_str(), room.as_str())?,
                    None => table.remove(code.as_str())?,
                };
            }
            drop(table);
            Ok(transaction.commit()?)
        })
    }

    fn attempt(&self, work: impl FnOnce(&redb::Database) -> Result<(), redb::Error>) -> Result<(), DatabaseError> {
        work(&self.database).map_err(|error| DatabaseError::Database(self.path.clone(), error.into()))
    }
}

/// Returns the file's format too, and writes nothing to a file in another.
fn open_database(folder: &Path, path: &Path) -> Result<(redb::Database, u32), redb::Error> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;
    // Made here, so that it is private even in a folder that is not.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(std::fs::File::options().append(true).create(true), 0o600).open(path)?;

    let database = redb::Database::builder().set_cache_size(CACHE_BYTES).create(path)?;
    let transaction = database.begin_write()?;
    let format = transaction.open_table(ABOUT)?.get("format")?.map(|format| format.value());
    if format.is_none() {
        transaction.open_table(ABOUT)?.insert("format", STORED_FORMAT)?;
        transaction.open_table(ROOMS)?;
        transaction.commit()?;
    } else {
        transaction.abort()?;
    }
    Ok((database, format.unwrap_or(STORED_FORMAT)))
}
