//! Reading and writing away from the window's thread. A write that fails is kept, and is tried
//! again with each later write, every few seconds, and on quitting.

use std::{
    mem,
    rc::Rc,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;

use super::notices::{Notices, Topic};
use crate::{
    game::{GameId, Time},
    platform::{Job, Platform},
    store::{Autosave, Storage},
};

const RETRY_INTERVAL: Duration = Duration::from_secs(10);

/// What a write is about. A later write takes the place of one about the same thing that is still
/// waiting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Game,
    LibraryEntry(GameId),
    Study(GameId),
    JournalPage(String),
    SolvedPuzzles,
    Openings,
    Ticket,
    Going(GameId),
    Activity,
    Settings,
    Window,
}

impl Subject {
    fn failure(&self) -> &'static str {
        match self {
            Self::Game => "The game is not being saved, but you can play on",
            Self::LibraryEntry(_) => "The game could not be added to the library",
            Self::Study(_) => "The study is not being saved, so use Save as",
            Self::JournalPage(_) => "Your records could not be saved",
            Self::SolvedPuzzles => "Puzzle progress could not be saved",
            Self::Openings => "The list of openings that were dealt could not be saved",
            Self::Ticket => "Your seat cannot be kept through a restart",
            Self::Going(_) => "Your games could not be saved",
            Self::Activity => "Your place in the lesson, puzzle or study could not be saved",
            Self::Settings => "Settings could not be saved",
            Self::Window => "The window's size could not be saved",
        }
    }
}

type Work = Box<dyn FnMut(&dyn Storage, &mut Autosave) -> Result<()> + Send>;

struct Write {
    subject: Subject,
    work: Work,
}

#[derive(Default)]
struct Backlog {
    /// Oldest first.
    waiting: Vec<Write>,
    /// Only the first of a run of failures is news: a dismissed notice should not come back with
    /// every move.
    failing: Vec<Subject>,
    news: Vec<News>,
    retry_time: Option<Time>,
}

enum News {
    Failed(String),
    /// Every write that had failed has now worked.
    Recovered,
}

/// Every clone is the same queue.
#[derive(Clone)]
pub struct StorageQueue {
    ctx: egui::Context,
    platform: Rc<dyn Platform>,
    backlog: Arc<Mutex<Backlog>>,
}

impl StorageQueue {
    pub(super) fn new(ctx: &egui::Context, platform: Rc<dyn Platform>) -> Self {
        Self {
            ctx: ctx.clone(),
            platform,
            backlog: Arc::default(),
        }
    }

    pub fn write(
        &self,
        subject: Subject,
        work: impl FnMut(&dyn Storage, &mut Autosave) -> Result<()> + Send + 'static,
    ) {
        let mut backlog = lock(&self.backlog);
        backlog.waiting.retain(|write| write.subject != subject);
        let work = Box::new(work);
        backlog.waiting.push(Write { subject, work });
        drop(backlog);
        self.flush();
    }

    /// Drops a write that has not been done yet.
    pub fn cancel(&self, subject: &Subject) {
        let mut backlog = lock(&self.backlog);
        backlog.waiting.retain(|write| write.subject != *subject);
        backlog.failing.retain(|failing| failing != subject);
    }

    /// For work that is tried once, after every write so far, and whose answer is wanted.
    pub fn fetch<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Storage, &mut Autosave) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, reporter) = Job::new(&self.ctx);
        self.platform.store(Box::new(move |storage, autosave| {
            reporter.send(work(storage, autosave));
        }));
        job
    }

    /// Tries every write that is waiting.
    pub fn flush(&self) {
        let backlog = Arc::clone(&self.backlog);
        let ctx = self.ctx.clone();
        self.platform.store(Box::new(move |storage, autosave| {
            write_all(&backlog, storage, autosave);
            if !lock(&backlog).news.is_empty() {
                ctx.request_repaint();
            }
        }));
    }

    pub(super) fn retry_time(&self) -> Option<Time> {
        lock(&self.backlog).retry_time
    }

    pub(super) fn update(&self, notices: &mut Notices, now: Time) {
        let mut backlog = lock(&self.backlog);
        for news in mem::take(&mut backlog.news) {
            match news {
                News::Failed(text) => notices.notify_about(Topic::Saving, text),
                News::Recovered => notices.withdraw(Topic::Saving),
            }
        }
        let is_due = backlog.retry_time.take_if(|time| *time <= now).is_some();
        if backlog.failing.is_empty() {
            backlog.retry_time = None;
        } else {
            backlog.retry_time.get_or_insert(now + RETRY_INTERVAL);
        }
        drop(backlog);
        if is_due {
            self.flush();
        }
    }
}

/// The lock is not held while writing, since the window's thread takes it every frame.
fn write_all(backlog: &Mutex<Backlog>, storage: &dyn Storage, autosave: &mut Autosave) {
    let writes = mem::take(&mut lock(backlog).waiting);
    let mut failed: Vec<Write> = Vec::new();
    for mut write in writes {
        let written = (write.work)(storage, autosave);
        lock(backlog).note(&write.subject, &written);
        if written.is_err() {
            failed.push(write);
        }
    }
    let waiting = &mut lock(backlog).waiting;
    failed.retain(|write| waiting.iter().all(|newer| newer.subject != write.subject));
    waiting.splice(..0, failed);
}

impl Backlog {
    fn note(&mut self, subject: &Subject, written: &Result<()>) {
        match (written, self.failing.contains(subject)) {
            (Ok(()), true) => {
                self.failing.retain(|failing| failing != subject);
                if self.failing.is_empty() {
                    self.news.push(News::Recovered);
                }
            }
            (Err(error), false) => {
                self.failing.push(subject.clone());
                let text = format!("{}: {error:#}.", subject.failure());
                self.news.push(News::Failed(text));
            }
            (Ok(()), false) | (Err(_), true) => {}
        }
    }
}

fn lock(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}
