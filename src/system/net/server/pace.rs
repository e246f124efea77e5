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
    /// How many connections have been heard from in this window.
    talkers: Cell<u32>,
    /// The same for the window before, which sets the spacing.
    earlier_talkers: Cell<u32>,
}

impl Pace {
    /// Notes a message from a connection that was last heard at `before`.
    pub fn note_message(&self, before: Time, now: Time) {
        let age = now.saturating_sub(self.window_start.get());
        if age >= WINDOW {
            let talkers = self.talkers.take();
            let was_lull = age >= 2 * WINDOW;
            self.earlier_talkers.set(if was_lull { 0 } else { talkers });
            self.window_start.set(now);
        }
        if before < self.window_start.get() {
            self.talkers.set(self.talkers.get() + 1);
        }
    }

    /// How long to rest after a round that began at `began`.
    pub fn rest(&self, began: Time, now: Time) -> Option<Duration> {
        let is_lull = now >= self.window_start.get() + 2 * WINDOW;
        let spacing = LONGEST_SPACING.min(SPACING_PER_TALKER * self.earlier_talkers.get());
        let rest = (began + spacing).saturating_sub(now);
        if is_lull || rest < SHORTEST_REST {
            return None;
        }
        Some(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rest after a second in which this many connections each spoke every millisecond.
    fn rest_after(talkers: u32, lull: Duration) -> Option<Duration> {
        let pace = Pace::default();
        let at = Time::from_millis;
        for ms in 100..1100 {
            for _ in 0..talkers {
                pace.note_message(at(ms - 1), at(ms));
            }
        }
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
