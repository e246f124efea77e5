//! The server's time, which leaves out its own stalls. A move that was waiting to be read is then
//! not late.

use std::{
    cell::Cell,
    time::{Duration, Instant, SystemTime},
};

use crate::game::Time;

/// Oversleeping by more than this is a stall.
const LATENESS: Duration = Duration::from_millis(50);
/// How long before its alarm a stall leaves the time, for the connections to be read in.
const GRACE: Duration = Duration::from_millis(40);

pub(super) struct Stopwatch {
    last_reading: Cell<(Time, Instant)>,
    alarm: Cell<Time>,
    /// Each alarm is put off only once, so that time passes even on a machine that is always late.
    grace: Cell<Duration>,
}

impl Stopwatch {
    /// The wall clock is read once, so that setting it cannot disturb a game's clocks.
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            last_reading: Cell::new((now, Instant::now())),
            alarm: Cell::new(now),
            grace: Cell::new(GRACE),
        }
    }

    pub fn now(&self) -> Time {
        let instant = Instant::now();
        let (then, read_at) = self.last_reading.get();
        let mut now = then + (instant - read_at);
        if now > self.alarm.get() + LATENESS {
            now = then.max(self.alarm.get() - self.grace.take());
        }
        self.last_reading.set((now, instant));
        now
    }

    pub fn alarm(&self) -> Time {
        self.alarm.get()
    }

    /// Returns when to wake for it.
    pub fn set_alarm(&self, alarm: Time) -> Instant {
        let now = self.now();
        if self.alarm.replace(alarm) != alarm {
            self.grace.set(GRACE);
        }
        let (_, read_at) = self.last_reading.get();
        read_at + alarm.saturating_sub(now)
    }
}
