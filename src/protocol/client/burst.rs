//! Holds snapshots back while they come in a burst, as after a laptop wakes, so that the player
//! does not sit through a replay of them all.

use std::{mem, time::Duration};

use super::Snapshot;
use crate::game::Time;

/// More snapshots than this at once are a burst.
const BURST_SIZE: usize = 4;
/// A burst has ended when nothing has come for this long.
const LULL: Duration = Duration::from_millis(100);
const LONGEST_BURST: Duration = Duration::from_secs(1);
const MOST_ENDINGS_HELD: usize = 3;

#[derive(Debug, Default)]
pub(super) struct BurstFilter {
    /// The latest snapshot, behind the endings of earlier games, which a rematch must not hide.
    held: Vec<Snapshot>,
    /// How many have come since the last call of `take_settled`.
    arrived: usize,
    burst: Option<Burst>,
}

#[derive(Clone, Copy, Debug)]
struct Burst {
    began_at: Time,
    ends_at: Time,
}

impl BurstFilter {
    pub fn push(&mut self, snapshot: Snapshot) {
        if let Some(last) = self.held.last() {
            let is_earlier_ending =
                last.series.round != snapshot.series.round && last.game.result().is_some();
            if !is_earlier_ending || self.held.len() > MOST_ENDINGS_HELD {
                self.held.pop();
            }
        }
        self.held.push(snapshot);
        self.arrived += 1;
    }

    /// When the present burst will be taken to have ended.
    pub fn deadline(&self) -> Option<Time> {
        self.burst.map(|burst| burst.ends_at)
    }

    /// What is held, or nothing while a burst lasts.
    pub fn take_settled(&mut self, now: Time) -> Vec<Snapshot> {
        if self.burst.is_none() && self.arrived > BURST_SIZE {
            self.burst = Some(Burst {
                began_at: now,
                ends_at: now,
            });
        }
        if let Some(burst) = &mut self.burst {
            if self.arrived > 0 {
                burst.ends_at = (now + LULL).min(burst.began_at + LONGEST_BURST);
            }
            if now < burst.ends_at {
                self.arrived = 0;
                return Vec::new();
            }
        }
        self.take_all()
    }

    pub fn take_all(&mut self) -> Vec<Snapshot> {
        mem::take(self).held
    }
}
