//! The moves of the library's games, by position. The library is read once, a batch at a time, and
//! after that only its new games are.

use std::collections::HashSet;

use super::{notices::Notices, storage::StorageQueue};
use crate::{
    modes::wording::UNREADABLE_LIBRARY,
    platform::Job,
    store::{
        library::{self, Entry},
        played_moves::{self, Play, PlayedMoves},
    },
};

/// A browser reads between frames, so a batch must take well under one.
const BATCH: usize = 200;

type Batch = Vec<(Entry, Vec<Play>)>;

pub struct LibraryMoves {
    moves: PlayedMoves,
    counted: HashSet<Entry>,
    /// Oldest first.
    unread: Vec<Entry>,
    listing: Option<Job<anyhow::Result<Vec<Entry>>>>,
    reading: Option<Job<anyhow::Result<Batch>>>,
    storage: StorageQueue,
}

impl LibraryMoves {
    pub(super) fn new(storage: StorageQueue) -> Self {
        Self {
            moves: PlayedMoves::default(),
            counted: HashSet::new(),
            unread: Vec::new(),
            listing: None,
            reading: None,
            storage,
        }
    }

    pub fn moves(&self) -> &PlayedMoves {
        &self.moves
    }

    pub fn is_whole(&self) -> bool {
        self.listing.is_none() && self.reading.is_none()
    }

    pub fn refresh(&mut self) {
        self.reading = None;
        let job = self.storage.fetch(|storage, _| Ok(library::list(storage)));
        self.listing = Some(job);
    }

    /// Returns whether the moves have changed.
    pub fn update(&mut self, notices: &mut Notices) -> bool {
        if let Some(entries) = notices.answer(&mut self.listing, UNREADABLE_LIBRARY) {
            self.take_listing(entries);
        } else if let Some(batch) = notices.answer(&mut self.reading, UNREADABLE_LIBRARY) {
            for (entry, plays) in batch {
                self.moves.add(&plays);
                self.counted.insert(entry);
            }
        } else {
            return false;
        }
        if !self.unread.is_empty() {
            let batch = (self.unread).split_off(self.unread.len().saturating_sub(BATCH));
            let job = (self.storage).fetch(|storage, _| Ok(played_moves::read(storage, batch)));
            self.reading = Some(job);
        }
        true
    }

    fn take_listing(&mut self, mut entries: Vec<Entry>) {
        // What a deleted game added is no longer known, so the count begins again.
        let still_there = entries.iter().filter(|&it| self.counted.contains(it));
        if still_there.count() < self.counted.len() {
            self.moves = PlayedMoves::default();
            self.counted.clear();
        }
        entries.retain(|entry| !self.counted.contains(entry));
        entries.reverse();
        self.unread = entries;
    }
}
