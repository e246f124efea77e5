//! Keeps the journal, and the records that follow from it.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Shared, records::Records};
use crate::store::{
    journal::{Deed, Journal, Note, today},
    progress,
};

#[derive(Default)]
pub struct Training {
    pub records: Records,
    /// Every puzzle that has been solved, however that was done.
    pub solved: BTreeSet<String>,
    journal: Journal,
    /// From earlier runs, and from any other copy of the app.
    others: Vec<Note>,
}

impl Training {
    fn recount(&mut self) {
        self.records = Records::of(self.others.iter().chain(&self.journal.notes));
    }
}

/// Takes in what is stored. Nothing is read until it is needed, so a launch pays nothing for it.
pub fn refresh(shared: &Shared) {
    let (read, failure) = (
        shared.training.journal.others(),
        "Puzzle progress could not be read",
    );
    shared.fetch(
        failure,
        |storage, _| progress::load(storage),
        |it, solved| it.training.solved.extend(solved),
    );
    shared.fetch(failure, |storage, _| Ok(read(storage)), take_pages);
}

fn take_pages(shared: &mut Shared, pages: Vec<Result<Vec<Note>>>) {
    let pages = pages
        .into_iter()
        .filter_map(|page| shared.report("Some of your records are left out", page));
    shared.training.others = pages.flatten().collect();
    shared.training.recount();
}

pub fn note(deed: Deed, shared: &mut Shared) {
    note_on(today(), deed, shared);
}

pub fn note_on(day: i64, deed: Deed, shared: &mut Shared) {
    let save = shared.training.journal.add(Note {
        at: jiff::Timestamp::now().as_millisecond(),
        day,
        deed,
    });
    shared.store("Your records could not be saved", |storage, _| {
        save(storage)
    });
    shared.training.recount();
}

pub fn note_solved(id: &str, shared: &mut Shared) {
    shared.training.solved.insert(id.to_owned());
    let (solved, failure) = (
        shared.training.solved.clone(),
        "Puzzle progress could not be saved",
    );
    shared.fetch(
        failure,
        |storage, _| progress::add(storage, solved),
        |it, all| it.training.solved.extend(all),
    );
}
