//! Joins the lobby to the clock, the disk and the sockets.
//!
//! Work goes in rounds. Connections feed the lobby whatever has arrived; the pump commits every
//! changed room in one transaction, and only then sends the frames. The busier the server, the more
//! moves share each commit.

use std::{
    cell::{Cell, RefCell},
    net::IpAddr,
    pin::pin,
    rc::Rc,
    sync::Arc,
    thread,
    time::Duration,
};

use rustc_hash::FxHashMap;
use tokio::{sync::Notify, task, time};

use super::{link::Link, pace::Pace, stopwatch::Stopwatch};
use crate::{
    game::Time,
    protocol::{
        CloseReason, Dialect, Lobby, Outgoing, PeerId, Quotas, RoomCode, Token, random_bits,
    },
    system::net::{Database, DatabaseError, database::Change},
};

/// How long a stopping server waits for its clients to hang up.
const PARTING_TIME: Duration = Duration::from_millis(200);
/// While a game's clock runs, the server wakes this often. That is the most of a stall that a
/// player can be charged.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// Given a failure of the disk, stops the server by returning it, or lets play go on in memory.
pub(super) type DiskPolicy = Box<dyn FnMut(DatabaseError) -> Result<(), DatabaseError>>;

pub(super) struct Hub {
    pub quotas: Quotas,
    pub pace: Pace,
    lobby: RefCell<Lobby>,
    links: RefCell<FxHashMap<PeerId, Rc<Link>>>,
    stopwatch: Stopwatch,
    work: Notify,
    round: Cell<u64>,
    round_begun: Notify,
    is_stopping: Cell<bool>,
}

impl Hub {
    pub fn new(quotas: Quotas) -> Self {
        let stopwatch = Stopwatch::new();
        Self {
            quotas,
            pace: Pace::default(),
            lobby: RefCell::new(Lobby::new(
                quotas,
                || Token::from_random(random_bits()),
                stopwatch.now(),
            )),
            links: RefCell::default(),
            stopwatch,
            work: Notify::new(),
            round: Cell::new(0),
            round_begun: Notify::new(),
            is_stopping: Cell::new(false),
        }
    }

    /// Lets the lobby know of something, and has a round follow.
    pub fn feed<T>(&self, event: impl FnOnce(&mut Lobby, Time) -> T) -> T {
        self.work.notify_one();
        event(&mut self.lobby.borrow_mut(), self.now())
    }

    /// `None` if the server is stopping.
    pub fn attach(
        &self,
        code: RoomCode,
        dialect: Dialect,
        address: IpAddr,
        link: Rc<Link>,
    ) -> Option<PeerId> {
        if self.is_stopping.get() {
            return None;
        }
        let peer = self.feed(|lobby, now| lobby.connect(code, dialect, address, now));
        self.links.borrow_mut().insert(peer, link);
        Some(peer)
    }

    pub fn detach(&self, peer: PeerId) {
        self.links.borrow_mut().remove(&peer);
        self.feed(|lobby, now| lobby.disconnect(peer, now));
    }

    pub fn round(&self) -> u64 {
        self.round.get()
    }

    pub async fn next_round(&self) {
        self.round_begun.notified().await;
    }

    pub fn stop(&self, why: &CloseReason) {
        self.is_stopping.set(true);
        self.feed(|lobby, now| lobby.shut_down(why, now));
    }

    pub fn restore(&self, database: &Database) -> Result<(), DatabaseError> {
        database.for_each_room(|code, room| {
            if let Err(why) = self.restore_room(code, room) {
                log::warn!("skipping the stored room {code:?}: {why}");
            }
        })
    }

    fn restore_room(&self, code: &str, room: &str) -> anyhow::Result<()> {
        self.lobby.borrow_mut().restore(code.parse()?, room)?;
        Ok(())
    }

    /// Runs rounds until the server stops, or the disk fails it.
    pub async fn pump(
        self: Rc<Self>,
        database: Option<Database>,
        mut on_disk_failure: DiskPolicy,
    ) -> Result<(), DatabaseError> {
        let mut database = database.map(Arc::new);
        let mut alarm = pin!(time::sleep(Duration::ZERO));
        loop {
            tokio::select! {
                biased;
                () = self.work.notified() => {}
                () = &mut alarm => {}
            }
            let is_last = self.is_stopping.get();
            let began = self.now();
            let (rooms, frames) = self.begin_round(database.is_some());
            if let Some(disk) = &database
                && !rooms.is_empty()
                && let Err(error) = commit(Arc::clone(disk), rooms).await
            {
                on_disk_failure(error)?;
                database = None;
            }
            self.deliver(&frames);
            if is_last {
                break;
            }
            if let Some(rest) = self.pace.rest(began, self.now()) {
                // The whole thread sleeps, or each message would wake it. Then the connections read
                // what has gathered.
                thread::sleep(rest);
                task::yield_now().await;
            }
            let due = self.next_due();
            if alarm.is_elapsed() || due != self.stopwatch.alarm() {
                alarm.as_mut().reset(self.stopwatch.set_alarm(due).into());
            }
        }
        let parted = async {
            while !self.links.borrow().is_empty() {
                self.work.notified().await;
            }
        };
        _ = time::timeout(PARTING_TIME, parted).await;
        Ok(())
    }

    fn now(&self) -> Time {
        self.stopwatch.now()
    }

    fn next_due(&self) -> Time {
        let lobby = self.lobby.borrow();
        let now = self.now();
        if !lobby.has_running_clock() {
            return lobby.next_tick();
        }
        // An alarm that is soon enough is kept, so that a busy server does not set it every round.
        let mut watch = self.stopwatch.alarm();
        if !(now..=now + WATCH_INTERVAL).contains(&watch) {
            watch = now + WATCH_INTERVAL;
        }
        watch.min(lobby.next_tick())
    }

    /// Returns what to save, and what to send once it is saved.
    fn begin_round(&self, is_saving: bool) -> (Vec<Change>, Vec<(PeerId, Outgoing)>) {
        self.round.set(self.round.get() + 1);
        self.round_begun.notify_waiters();
        let mut lobby = self.lobby.borrow_mut();
        let now = self.now();
        lobby.tick(now);
        let unsaved = lobby.take_unsaved();
        let mut changes = Vec::new();
        if is_saving {
            for code in unsaved {
                let record = lobby.stored(&code, now);
                changes.push((code, record));
            }
        }
        (changes, lobby.take_outgoing())
    }

    /// One write to each peer, however many frames it has.
    fn deliver(&self, frames: &[(PeerId, Outgoing)]) {
        let links = self.links.borrow();
        for (peer, frame) in frames {
            if let Some(link) = links.get(peer) {
                link.push(frame);
            }
        }
        for (peer, _) in frames {
            if let Some(link) = links.get(peer) {
                link.flush();
            }
        }
    }
}

/// On another thread, so that the connections go on reading meanwhile.
async fn commit(database: Arc<Database>, rooms: Vec<Change>) -> Result<(), DatabaseError> {
    match task::spawn_blocking(move || database.commit(&rooms)).await {
        Ok(committed) => committed,
        Err(panicked) => std::panic::resume_unwind(panicked.into_panic()),
    }
}
