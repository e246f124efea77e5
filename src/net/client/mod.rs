//! A client that keeps the network on a thread of its own.

mod dial;
mod worker;

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use tokio::{runtime, sync::mpsc::UnboundedSender};

use self::worker::Worker;
use super::Invitation;
use crate::{
    protocol::{Intent, Settings, Snapshot, Token},
    rules::Player,
};

/// Which room to enter, and how.
#[derive(Clone, Debug)]
pub struct Join {
    invitation: Invitation,
    name: String,
    token: Option<Token>,
    create: Option<Settings>,
    watch: bool,
}

impl Join {
    /// Takes a free seat in a room that exists, or else watches. A name past the limit is shortened.
    pub fn new(invitation: Invitation, name: &str) -> Self {
        Self { invitation, name: name.to_owned(), token: None, create: None, watch: false }
    }

    /// Returns to a seat. The server may be restarting too, so even the first connection is then retried.
    pub fn token(self, token: Option<Token>) -> Self {
        Self { token, ..self }
    }

    /// Makes the room if it does not exist.
    pub fn create(self, settings: Settings) -> Self {
        Self { create: Some(settings), ..self }
    }

    /// Watches even if a seat is free.
    pub fn watch(self) -> Self {
        Self { watch: true, ..self }
    }
}

/// Every text is a sentence, ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Always the first event.
    Connecting,
    /// The connection is down, for this reason, and is being retried. The next [`Event::Room`] means that it is back.
    Reconnecting(String),
    /// Comes before the first room of each connection, and after each rematch. Spectators get none.
    Seated { side: Player, token: Token },
    /// The whole state. Its clocks and waits count from `received`.
    Room { snapshot: Box<Snapshot>, received: Instant },
    /// Why an intent changed nothing.
    Refused(String),
    /// The client has given up, and this says what to try. Always the last event.
    Failed(String),
}

/// Leaves the room when dropped, without waiting. The seat stays with its token.
pub struct Client {
    intents: UnboundedSender<(u64, Intent)>,
    events: mpsc::Receiver<Event>,
}

impl Client {
    /// `wake` is called after each event, from any thread.
    pub fn connect(join: Join, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (intents, inbox) = tokio::sync::mpsc::unbounded_channel();
        let (outbox, events) = mpsc::channel();
        let emit = Arc::new(move |event: Event| {
            if outbox.send(event).is_ok() {
                wake();
            }
        });
        emit(Event::Connecting);
        let worker = Worker::new(join, inbox, emit.clone());
        let started = runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
            thread::Builder::new().name("client".to_owned()).spawn(move || runtime.block_on(worker.run()))
        });
        if let Err(error) = started {
            emit(Event::Failed(format!("Cannot start a connection: {error}. Close some programs and try again.")));
        }
        Self { intents, events }
    }

    /// Answers the snapshot with this revision. While the connection is down, intents wait for it.
    pub fn send(&self, revision: u64, intent: Intent) {
        // After `Event::Failed` there is nobody to receive it.
        _ = self.intents.send((revision, intent));
    }

    pub fn poll(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }
}
