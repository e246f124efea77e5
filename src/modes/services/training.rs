//! Keeps the journal, and the ratings that follow from it.

use std::{collections::BTreeSet, rc::Rc};

use anyhow::Result;

use super::{
    notices::Notices,
    storage::{StorageQueue, Subject},
};
use crate::{
    platform::{Job, Platform},
    store::{
        journal::{self, Journal, JournalEvent, Note},
        progress,
        ratings::Ratings,
    },
};

pub struct Training {
    ratings: Ratings,
    solved: BTreeSet<String>,
    journal: Journal,
    /// From earlier runs, and from any other copy of the app.
    others: Vec<Note>,
    has_read: bool,
    readings: Vec<Option<Job<Stored>>>,
    storage: StorageQueue,
    platform: Rc<dyn Platform>,
}

struct Stored {
    solved: Result<BTreeSet<String>>,
    pages: Vec<Result<Vec<Note>>>,
}

impl Training {
    pub(super) fn new(storage: StorageQueue, platform: Rc<dyn Platform>) -> Self {
        Self {
            ratings: Ratings::default(),
            solved: BTreeSet::new(),
            journal: Journal::new(platform.local_time().timestamp()),
            others: Vec::new(),
            has_read: false,
            readings: Vec::new(),
            storage,
            platform,
        }
    }

    pub fn ratings(&self) -> &Ratings {
        &self.ratings
    }

    /// However that was done.
    pub fn is_solved(&self, puzzle: &str) -> bool {
        self.solved.contains(puzzle)
    }

    /// Days since 1970, by the local calendar.
    pub fn today(&self) -> i64 {
        journal::day_number(self.platform.local_time().date())
    }

    /// Reads what is stored. Nothing is read until it is needed, so a launch pays nothing for it.
    pub fn refresh(&mut self) {
        self.has_read = true;
        let run = self.journal.run().to_owned();
        let reading = self.storage.fetch(move |storage, _| Stored {
            solved: progress::load(storage),
            pages: journal::read_other_pages(storage, &run),
        });
        self.readings.push(Some(reading));
    }

    /// The same, but only once something has needed it.
    pub fn refresh_if_read(&mut self) {
        if self.has_read {
            self.refresh();
        }
    }

    pub(super) fn update(&mut self, notices: &mut Notices) {
        while let Some(reading) = self.readings.first_mut()
            && let Some(stored) = Job::poll(reading, |_| true)
        {
            self.readings.remove(0);
            if let Some(stored) = notices.report("Your records could not be read", stored) {
                self.take_in(stored, notices);
            }
        }
    }

    pub fn note(&mut self, event: JournalEvent) {
        self.note_on(self.today(), event);
    }

    pub fn note_on(&mut self, day: i64, event: JournalEvent) {
        // Notes count in order of time, so this one must follow even one from a clock that was
        // ahead.
        let known = self.others.iter().chain(self.journal.notes());
        let latest = known.map(|note| note.at).max().unwrap_or(i64::MIN);
        let now = self.platform.local_time().timestamp().as_millisecond();
        let at = now.max(latest.saturating_add(1));

        let page = self.journal.add(Note { at, day, event });
        let subject = Subject::JournalPage(page.name.clone());
        self.storage
            .write(subject, move |storage, _| page.save(storage));
        self.recount();
    }

    pub fn note_solved(&mut self, puzzle: &str) {
        self.solved.insert(puzzle.to_owned());
        let solved = self.solved.clone();
        self.storage
            .write(Subject::SolvedPuzzles, move |storage, _| {
                progress::add(storage, solved.clone())
            });
    }

    fn take_in(&mut self, stored: Stored, notices: &mut Notices) {
        if let Some(solved) = notices.report("Puzzle progress could not be read", stored.solved) {
            self.solved.extend(solved);
        }
        self.others.clear();
        for page in stored.pages {
            if let Some(notes) = notices.report("Some of your records are left out", page) {
                self.others.extend(notes);
            }
        }
        self.recount();
    }

    fn recount(&mut self) {
        self.ratings = Ratings::of(self.others.iter().chain(self.journal.notes()));
    }
}
