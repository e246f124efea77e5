//! The ids of the games that have been deleted for good, and nothing else of them.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::game::GameId;

const NAME: &str = "deleted.json";
const VERSION: u32 = 1;
/// This keeps the file well inside what can be read, and a browser's storage free for games.
const MOST_IDS: usize = 10_000;

#[derive(Serialize, Deserialize)]
struct DeletedFile {
    version: u32,
    /// Latest last.
    ids: Vec<GameId>,
}

pub(super) fn load(storage: &dyn Storage) -> Result<Vec<GameId>> {
    let file: Option<DeletedFile> = storage.read_json(NAME, VERSION)?;
    Ok(file.map(|file| file.ids).unwrap_or_default())
}

pub(super) fn add(storage: &dyn Storage, id: GameId) -> Result<()> {
    // A damaged file is set aside by the first reading. One that cannot be is not overwritten.
    let mut ids = load(storage).or_else(|_| load(storage))?;
    ids.retain(|&known| known != id);
    ids.push(id);
    ids.drain(..ids.len().saturating_sub(MOST_IDS));
    let version = VERSION;
    storage.write_json(NAME, &DeletedFile { version, ids })
}
