//! Finds the rooms in a damaged database, without trusting redb to read it.
//!
//! Every page is tried as a leaf of the rooms' table, so damage to one page costs no other. Pages
//! that redb has freed hold rooms as they once were, and stand in for a record that is lost.

use std::{collections::BTreeMap, hash::Hasher};

use serde::Deserialize;

const PAGE_BYTES: usize = 4096;
const LEAF: u8 = 1;
const SEAL: &str = ",\"check\":\"";

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Age {
    saved_at: u64,
    revision: u64,
}

/// Adds a checksum to a room's record, so that a changed byte is not taken for another move or
/// token.
pub(super) fn sealed(code: &str, record: &str) -> String {
    let fields = record.strip_suffix('}').unwrap_or(record);
    let mut hasher = fnv::FnvHasher::default();
    [code, fields]
        .iter()
        .for_each(|part| hasher.write(part.as_bytes()));
    format!("{fields}{SEAL}{:016x}\"}}", hasher.finish())
}

/// The latest sound record of each room, by code.
pub(super) fn rooms_in(file: &[u8]) -> BTreeMap<&str, &str> {
    let rows = (0..file.len())
        .step_by(PAGE_BYTES)
        .flat_map(|start| leaf_rows(&file[start..]));
    let mut sound: Vec<(Age, &str, &str)> = rows
        // The first release sealed nothing.
        .filter(|(code, record)| {
            record
                .rsplit_once(SEAL)
                .is_none_or(|(fields, _)| is_sealed(code, fields, record))
        })
        .filter_map(|(code, record)| Some((serde_json::from_str(record).ok()?, code, record)))
        .collect();
    sound.sort();
    sound
        .into_iter()
        .map(|(_, code, record)| (code, record))
        .collect()
}

fn is_sealed(code: &str, fields: &str, record: &str) -> bool {
    sealed(code, &format!("{fields}}}")) == record
}

/// A leaf is its kind, a spare byte, the number of rows, where each key ends, where each value
/// ends, and then those.
fn leaf_rows(page: &[u8]) -> impl Iterator<Item = (&str, &str)> {
    let count = match *page {
        [LEAF, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        _ => 0,
    };
    let end = move |index: usize| {
        Some(u32::from_le_bytes(*page.get(4 + 4 * index..)?.first_chunk()?) as usize)
    };
    let text = move |index: usize| {
        let start = index.checked_sub(1).map_or(Some(4 + 8 * count), end)?;
        str::from_utf8(page.get(start..end(index)?)?).ok()
    };
    (0..count.min(PAGE_BYTES)).filter_map(move |row| text(row).zip(text(count + row)))
}
