//! Spaces a busy server's rounds, so that many moves share each wake-up and each commit.
//!
//! The spacing grows with the number of connections that are talking, so a few players never wait
//! at all.

use std::{cell::Cell, time::Duration};

use crate::game::Time;

const WINDOW: Duration = Duration::from_millis(50);
const SPACING_PER_TALKER: Duration = Duration::from_micros(10);
/// A sleep shorter than this costs as much as it saves.
const SHORTEST_REST: Duration = Duration::from_micros(300);
const LONGEST_SPACING: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct Pace {
    window_start: Cell<Time>,
    /// Connections heard from in this window, and in the one before.
    talkers: Cell<[u32; 2]>,
}

impl Pace {
    /// Notes a message from a connection that was last heard at `before`.
    pub fn hear(&self, before: Time, now: Time) {
        let [mut current, mut previous] = self.talkers.get();
        let age = now.saturating_sub(self.window_start.get());
        if age >= WINDOW {
            (current, previous) = (0, if age < 2 * WINDOW { current } else { 0 });
            self.window_start.set(now);
        }
        self.talkers.set([
            current + u32::from(before < self.window_start.get()),
            previous,
        ]);
    }

    /// How long to rest after a round that began at `began`.
    pub fn rest(&self, began: Time, now: Time) -> Option<Duration> {
        let [_, talkers] = self.talkers.get();
        let next = began + LONGEST_SPACING.min(SPACING_PER_TALKER * talkers);
        let is_current = now < self.window_start.get() + 2 * WINDOW;
        next.checked_sub(now)
            .filter(|&rest| is_current && rest >= SHORTEST_REST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rest after a second in which this many connections each spoke every millisecond.
    fn rest_after(talkers: u32, lull: Duration) -> Option<Duration> {
        let (pace, at) = (Pace::default(), Time::from_millis);
        (100..1100).for_each(|ms| (0..talkers).for_each(|_| pace.hear(at(ms - 1), at(ms))));
        pace.rest(at(1100) + lull, at(1100) + lull)
    }

    #[test]
    fn only_a_crowd_is_made_to_wait_and_never_for_long() {
        assert_eq!(rest_after(4, Duration::ZERO), None);
        assert_eq!(
            rest_after(100, Duration::ZERO),
            Some(Duration::from_millis(1))
        );
        assert_eq!(rest_after(1000, Duration::ZERO), Some(LONGEST_SPACING));
        assert_eq!(rest_after(1000, Duration::from_secs(1)), None);
    }
}
