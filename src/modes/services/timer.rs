//! The time of the present frame, and when the next one is wanted.

use std::time::Duration;

use crate::game::Time;

#[derive(Default)]
pub struct Timer {
    now: Time,
    wake_time: Option<Time>,
}

impl Timer {
    pub fn now(&self) -> Time {
        self.now
    }

    pub(super) fn set(&mut self, now: Time) {
        self.now = now;
    }

    pub fn wake_time(&self) -> Option<Time> {
        self.wake_time
    }

    /// Whoever still wants waking asks again in every update.
    pub fn forget_wake_time(&mut self) {
        self.wake_time = None;
    }

    pub fn wake_at(&mut self, time: Time) {
        self.wake_time = Some(self.wake_time.map_or(time, |sooner| sooner.min(time)));
    }

    pub fn wake_at_once(&mut self) {
        self.wake_at(self.now);
    }

    /// Wakes whenever the whole seconds left until `end` change.
    pub fn count_down_to(&mut self, end: Option<Time>) {
        if let Some(left) = end.and_then(|end| end.checked_sub(self.now)) {
            let to_next_second = Duration::from_nanos(u64::from(left.subsec_nanos()) + 1);
            self.wake_at(self.now + to_next_second);
        }
    }
}
