//! The ticket that leads back to the online rooms that this window has been in.

use super::storage::{StorageQueue, Subject};
use crate::store::Ticket;

pub struct Seats {
    ticket: Option<Ticket>,
    storage: StorageQueue,
}

impl Seats {
    pub(super) fn new(ticket: Option<Ticket>, storage: StorageQueue) -> Self {
        Self { ticket, storage }
    }

    pub fn ticket(&self) -> Option<&Ticket> {
        self.ticket.as_ref()
    }

    pub fn save(&mut self, ticket: &Ticket) {
        let ticket = self.ticket.insert(ticket.clone()).clone();
        self.storage
            .write(Subject::Ticket, move |storage, autosave| {
                autosave.save_ticket(storage, &ticket)
            });
    }
}
