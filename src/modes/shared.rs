//! What outlives every mode, and what any of them may ask of the app.

use std::{sync::Arc, time::Duration};

use anyhow::Result;

use super::{Action, Dialog, shelf::Shelf, training::Training};
use crate::{
    game::{Table, Time},
    platform::Cue,
    platform::{Answer, Errand, Habitat, Job, Platform, Reporter},
    record::Record,
    rules::Shape,
    store::{Autosave, Resumed, Settings, Storage, Ticket, library},
    view::{BoardView, View},
};

const FLASH_TIME: Duration = Duration::from_secs(5);
const MOST_NOTICES: usize = 4;
/// Playing on from further back than this keeps the abandoned moves in the library.
const MOST_FORGOTTEN: usize = 2;
const NOT_KEPT: &str = "The game could not be added to the library";

/// A remark that goes away by itself.
pub struct Flash {
    pub text: String,
    pub is_refusal: bool,
    pub until: Time,
}

/// What an errand does, away from the window's thread.
pub trait Work<T>: FnOnce(&dyn Storage, &mut Autosave) -> Result<T> + Send + 'static {}
impl<T, F: FnOnce(&dyn Storage, &mut Autosave) -> Result<T> + Send + 'static> Work<T> for F {}

/// What an errand brings back.
type Receipt = Box<dyn FnOnce(&mut Shared) + Send>;

pub struct Shared {
    pub platform: Box<dyn Platform>,
    pub habitat: Habitat,
    pub now: Time,
    pub board: BoardView,
    pub settings: Settings,
    pub dialog: Option<Dialog>,
    /// The system's own file dialog is open.
    pub is_choosing_file: bool,
    pub shows_panels: bool,
    pub is_pointer_down: bool,
    /// These stay until they are dismissed.
    pub notices: Vec<String>,
    pub flash: Option<Flash>,
    /// What a screen reader should say next.
    pub announcement: String,
    /// From 0 to 1.
    pub export_progress: Option<f32>,
    pub shelf: Shelf,
    pub training: Training,
    pub ticket: Option<Ticket>,
    /// The saved game was paused when its mode was left.
    pub was_paused: bool,
    /// A game that came from the library, and need not go back.
    pub borrowed: Option<Record>,
    /// For the app to carry out next.
    pub follow_ups: Vec<Action>,
    pub wake_time: Option<Time>,
    saved: Table,
    receipts: (Option<Job<Receipt>>, Arc<Reporter<Receipt>>),
}

impl Shared {
    pub fn new(
        ctx: &egui::Context,
        platform: Box<dyn Platform>,
        settings: Settings,
        resumed: Resumed,
    ) -> Self {
        let saved = resumed
            .game
            .map_or_else(|| super::parts::stamped(Table::default()), Table::open);
        let (receipts, reporter) = Job::new(ctx);
        Self {
            habitat: platform.habitat(),
            platform,
            now: Time::ZERO,
            board: BoardView::new(saved.game.setup().board().shape(), settings.view),
            settings,
            dialog: None,
            is_choosing_file: false,
            shows_panels: true,
            is_pointer_down: false,
            notices: resumed.notices,
            flash: None,
            announcement: String::new(),
            export_progress: None,
            shelf: Shelf::default(),
            training: Training::default(),
            ticket: resumed.ticket,
            was_paused: false,
            borrowed: None,
            follow_ups: Vec::new(),
            wake_time: None,
            saved,
            receipts: (Some(receipts), Arc::new(reporter)),
        }
    }

    /// Whether the screen is mainly touched, and not pointed at.
    pub fn has_fingers(&self) -> bool {
        matches!(
            self.habitat,
            Habitat::Page {
                has_fingers: true,
                ..
            }
        )
    }

    /// On the same shape of board as before, the camera carries on.
    pub fn set_board(&mut self, shape: Shape, view: View) {
        if self.board.shape != shape {
            self.board = BoardView::new(shape, view);
        }
        self.board.clear_marks();
        self.board.shows_cursor = false;
        self.board.camera.set_view(view);
    }

    pub fn wake_at(&mut self, time: Time) {
        self.wake_time = Some(self.wake_time.map_or(time, |sooner| sooner.min(time)));
    }

    /// Wakes whenever the whole seconds left until `end` change.
    pub fn count_down_to(&mut self, end: Option<Time>) {
        if let Some(left) = end.and_then(|end| end.checked_sub(self.now)) {
            self.wake_at(self.now + Duration::from_nanos(u64::from(left.subsec_nanos()) + 1));
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.announcement = text.into();
        self.flash = Some(Flash {
            text: self.announcement.clone(),
            is_refusal: false,
            until: self.now + FLASH_TIME,
        });
    }

    pub fn refuse(&mut self, why: impl Into<String>) {
        self.say(why);
        self.flash
            .iter_mut()
            .for_each(|flash| flash.is_refusal = true);
    }

    pub fn notify(&mut self, notice: String) {
        self.notices.retain(|old| *old != notice);
        self.notices
            .drain(..self.notices.len().saturating_sub(MOST_NOTICES - 1));
        self.announcement.clone_from(&notice);
        self.notices.push(notice);
    }

    /// Turns a failure into a notice.
    pub fn report<T>(
        &mut self,
        what: &str,
        result: Result<T, impl Into<anyhow::Error>>,
    ) -> Option<T> {
        result
            .map_err(|error| self.notify(format!("{what}: {:#}.", error.into())))
            .ok()
    }

    pub fn sound(&self, cue: Cue) {
        if self.settings.sound {
            self.platform.play(cue);
        }
    }

    /// The engine's next answer. A search that fails is reported, and is then [`Answer::Done`].
    pub fn hear(&mut self, job: &mut Option<Job<Answer>>) -> Option<Answer> {
        let heard = Job::poll(job, Answer::is_last)?;
        Some(
            self.report("The engine gave no answer", heard)
                .unwrap_or(Answer::Done),
        )
    }

    /// If the `work` fails, a notice begins with `failure`.
    pub fn store(&self, failure: &'static str, work: impl Work<()>) {
        self.platform
            .store(self.errand(failure, |storage, autosave| {
                work(storage, autosave).map(|()| None)
            }));
    }

    /// The same, and `then` is done here with what was found.
    pub fn fetch<T: Send + 'static>(
        &self,
        failure: &'static str,
        work: impl Work<T>,
        then: fn(&mut Self, T),
    ) {
        let receipt =
            move |found: T| Some(Box::new(move |shared: &mut Self| then(shared, found)) as Receipt);
        self.platform
            .store(self.errand(failure, move |storage, autosave| {
                work(storage, autosave).map(receipt)
            }));
    }

    pub fn take_receipts(&mut self) {
        while let Some(Ok(receipt)) = Job::poll(&mut self.receipts.0, |_| false) {
            receipt(self);
        }
    }

    /// The game as it was last saved, with its clock stopped. It waits here behind lessons and
    /// puzzles.
    pub fn saved(&self) -> &Table {
        &self.saved
    }

    /// Follows every change to the game. An ending, or a line of play that is given up, goes to the
    /// library too.
    pub fn save(&mut self, table: &Table) {
        let (old, new) = (&self.saved.game, &table.game);
        let has_changed = (old.moves(), old.result()) != (new.moves(), new.result());
        let kept = old
            .moves()
            .iter()
            .zip(new.moves())
            .take_while(|(old, new)| old == new)
            .count();
        if has_changed && (old.result().is_some() || old.moves().len() > kept + MOST_FORGOTTEN) {
            self.retire();
        }
        self.write(table);
        if has_changed {
            self.keep_if_finished();
        }
    }

    /// Saves another game in place of the last, which goes to the library.
    pub fn replace_game(&mut self, table: &Table) {
        if self.saved.game.has_begun() && self.saved.full_record() != table.full_record() {
            self.retire();
        }
        self.write(table);
        self.set_board(table.game.setup().board().shape(), self.settings.view);
        (self.board.cursor, self.dialog, self.was_paused) = (Default::default(), None, false);
    }

    pub fn keep_if_finished(&self) {
        if self.saved.game.result().is_some() {
            let record = self.saved.full_record();
            self.store(NOT_KEPT, move |storage, _| library::add(storage, &record));
        }
    }

    fn retire(&self) {
        let record = self.saved.full_record();
        if self.borrowed.as_ref() != Some(&record) {
            self.store(NOT_KEPT, move |storage, autosave| {
                autosave.retire(storage, &record)
            });
        }
    }

    fn write(&mut self, table: &Table) {
        self.saved.clone_from(table);
        self.saved.game.stop_clock(self.now);
        let (record, failure) = (
            self.saved.record(),
            "The game is not being saved, but you can play on",
        );
        let errand = self.errand(failure, move |storage, autosave| {
            autosave.save(storage, &record).map(|()| None)
        });
        self.platform.store(Errand {
            is_autosave: true,
            ..errand
        });
    }

    fn errand(&self, failure: &'static str, work: impl Work<Option<Receipt>>) -> Errand {
        let reporter = Arc::clone(&self.receipts.1);
        let notice = move |error| {
            Some(Box::new(move |it: &mut Self| _ = it.report::<()>(failure, Err(error))) as _)
        };
        let run = move |storage: &dyn Storage, autosave: &mut Autosave| {
            work(storage, autosave)
                .unwrap_or_else(notice)
                .into_iter()
                .for_each(|receipt| reporter.send(receipt))
        };
        Errand {
            is_autosave: false,
            run: Box::new(run),
        }
    }
}
