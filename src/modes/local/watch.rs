//! Keeping an eye on a game that is only being looked at, in case another window is playing it.

use std::time::Duration;

use crate::{
    game::{Status, Table, Time},
    modes::Services,
    platform::Job,
    store::Sighting,
};

const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Watch {
    job: Option<Job<Sighting>>,
    due: Time,
    /// `None` until the first answer.
    seen: Option<Sighting>,
}

impl Watch {
    /// `None` for another window's game, in the moment before it is known how that stands.
    pub(super) fn sighting(&self, table: &Table) -> Option<Sighting> {
        if !is_in_doubt(table) {
            Some(Sighting::Nowhere)
        } else if table.info.status == Status::Elsewhere {
            self.seen
        } else {
            self.seen.or(Some(Sighting::Nowhere))
        }
    }

    pub(super) fn update(&mut self, table: &Table, services: &mut Services) {
        let now = services.timer.now();
        if let Some(answer) = Job::poll(&mut self.job, |_| true) {
            self.seen = Some(answer.unwrap_or(Sighting::Nowhere));
            self.due = now + INTERVAL;
        }
        // A file that no window was playing is asked about once, so that the app can sleep.
        let is_settled =
            table.info.status == Status::Viewing && self.seen == Some(Sighting::Nowhere);
        if !is_in_doubt(table) || is_settled || self.job.is_some() {
            return;
        }
        if now >= self.due {
            self.job = Some(services.saved.look_in_other_windows());
        } else {
            services.timer.wake_at(self.due);
        }
    }
}

/// A room's game needs no watching: it is the room's whichever window has it.
fn is_in_doubt(table: &Table) -> bool {
    let info = &table.info;
    let is_unfinished = table.game.first_result().is_none();
    is_unfinished && !info.status.is_owner() && info.id.is_some() && !table.belongs_to_room()
}
