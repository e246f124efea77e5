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

use super::{DiskPolicy, link::Link, pace::Pace, stopwatch::Stopwatch};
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
        let peer = (!self.is_stopping.get())
            .then(|| self.feed(|lobby, now| lobby.connect(code, dialect, address, now)))?;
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
            let restored: anyhow::Result<()> =
                (|| Ok(self.lobby.borrow_mut().restore(code.parse()?, room)?))();
            restored.unwrap_or_else(|why| log::warn!("skipping the stored room {code:?}: {why}"));
        })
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
            let (is_last, began) = (self.is_stopping.get(), self.now());
            let (rooms, frames) = self.begin_round(database.is_some());
            if let Some(disk) = database.clone().filter(|_| !rooms.is_empty()) {
                let committed = task::spawn_blocking(move || disk.commit(&rooms)).await;
                if let Err(error) =
                    committed.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
                {
                    on_disk_failure(error)?;
                    database = None;
                }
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
        let (lobby, now, alarm) = (self.lobby.borrow(), self.now(), self.stopwatch.alarm());
        let watch = if (now..=now + WATCH_INTERVAL).contains(&alarm) {
            alarm
        } else {
            now + WATCH_INTERVAL
        };
        if lobby.has_running_clock() {
            watch.min(lobby.next_tick())
        } else {
            lobby.next_tick()
        }
    }

    fn begin_round(&self, is_saving: bool) -> (Vec<Change>, Vec<(PeerId, Outgoing)>) {
        self.round.set(self.round.get() + 1);
        self.round_begun.notify_waiters();
        let (mut lobby, now) = (self.lobby.borrow_mut(), self.now());
        lobby.tick(now);
        let unsaved = lobby.take_unsaved().into_iter().filter(|_| is_saving);
        (
            unsaved
                .map(|code| (code.clone(), lobby.stored(&code, now)))
                .collect(),
            lobby.take_outgoing(),
        )
    }

    /// One write to each peer, however many frames it has.
    fn deliver(&self, frames: &[(PeerId, Outgoing)]) {
        let links = self.links.borrow();
        let addressed = || {
            frames
                .iter()
                .filter_map(|(peer, frame)| Some((links.get(peer)?, frame)))
        };
        addressed().for_each(|(link, frame)| link.push(frame));
        addressed().for_each(|(link, _)| link.flush());
    }
}
