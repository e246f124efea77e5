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
    hasher.write(code.as_bytes());
    hasher.write(fields.as_bytes());
    format!("{fields}{SEAL}{:016x}\"}}", hasher.finish())
}

/// The latest sound record of each room, by code.
pub(super) fn rooms_in(file: &[u8]) -> BTreeMap<&str, &str> {
    let mut sound: Vec<(Age, &str, &str)> = Vec::new();
    for start in (0..file.len()).step_by(PAGE_BYTES) {
        let Some(leaf) = Leaf::at(&file[start..]) else {
            continue;
        };
        for row in 0..leaf.rows.min(PAGE_BYTES) {
            if let Some((code, record)) = leaf.row(row)
                && is_intact(code, record)
                && let Ok(age) = serde_json::from_str(record)
            {
                sound.push((age, code, record));
            }
        }
    }
    // Oldest first, so that each room's latest record replaces its others.
    sound.sort();
    let mut rooms = BTreeMap::new();
    for (_, code, record) in sound {
        rooms.insert(code, record);
    }
    rooms
}

/// The oldest records have no checksum, and are taken on trust.
fn is_intact(code: &str, record: &str) -> bool {
    match record.rsplit_once(SEAL) {
        Some((fields, _)) => sealed(code, &format!("{fields}}}")) == record,
        None => true,
    }
}

/// A leaf of one of redb's trees: its kind, a spare byte, the number of rows, the offset at which
/// each item ends, and then the items. The items are all the keys, and then all the values.
struct Leaf<'a> {
    /// To the end of the file, since a leaf may span pages.
    bytes: &'a [u8],
    rows: usize,
}

impl<'a> Leaf<'a> {
    const HEADER_BYTES: usize = 4;
    const OFFSET_BYTES: usize = 4;

    fn at(bytes: &'a [u8]) -> Option<Self> {
        let &[LEAF, _, low, high, ..] = bytes else {
            return None;
        };
        let rows = usize::from(u16::from_le_bytes([low, high]));
        Some(Self { bytes, rows })
    }

    /// A key and its value.
    fn row(&self, row: usize) -> Option<(&'a str, &'a str)> {
        Some((self.item(row)?, self.item(self.rows + row)?))
    }

    fn item(&self, index: usize) -> Option<&'a str> {
        let start = match index {
            0 => Self::HEADER_BYTES + 2 * self.rows * Self::OFFSET_BYTES,
            _ => self.end_of(index - 1)?,
        };
        let item = self.bytes.get(start..self.end_of(index)?)?;
        str::from_utf8(item).ok()
    }

    fn end_of(&self, index: usize) -> Option<usize> {
        let at = Self::HEADER_BYTES + index * Self::OFFSET_BYTES;
        let offset = self.bytes.get(at..)?.first_chunk()?;
        Some(u32::from_le_bytes(*offset) as usize)
    }
}
