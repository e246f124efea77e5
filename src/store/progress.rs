//! Which puzzles have been solved.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;

const NAME: &str = "puzzles.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ProgressFile {
    version: u32,
    solved: BTreeSet<String>,
}

/// By id, including any that this release does not know.
pub fn load(storage: &dyn Storage) -> Result<BTreeSet<String>> {
    Ok(storage
        .read_json(NAME, VERSION)?
        .map(|file: ProgressFile| file.solved)
        .unwrap_or_default())
}

/// Takes in what is stored first, since another copy of the app may have added to it.
pub fn add(storage: &dyn Storage, mut solved: BTreeSet<String>) -> Result<()> {
    solved.extend(load(storage)?);
    let file = ProgressFile {
        version: VERSION,
        solved,
    };
    storage.write_json(NAME, &file)
}
