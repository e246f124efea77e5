//! The transposition table: shared between threads without locks, and grown only as a search fills
//! it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::Cell;

const FIRST_SLOTS: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) score: i32,
    pub(crate) bound: Bound,
    pub(crate) depth: u16,
    pub(crate) best: Cell,
}

impl Entry {
    fn pack(self) -> u64 {
        let low =
            (self.best.index() as u64) << 18 | (self.bound as u64) << 16 | u64::from(self.depth);
        u64::from(self.score.cast_unsigned()) << 32 | 1 << 31 | low
    }

    fn unpack(data: u64) -> Self {
        let bound = [Bound::Exact, Bound::AtLeast, Bound::AtMost][(data >> 16) as usize % 4 % 3];
        Self {
            score: (data >> 32) as i32,
            bound,
            depth: data as u16,
            best: Cell::from_index((data >> 18) as usize % 1024),
        }
    }
}

/// The key is stored xor the data, so a slot torn by two writers matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

pub(crate) struct TranspositionTable {
    slots: Vec<Slot>,
    most_slots: usize,
}

impl TranspositionTable {
    /// Stays within `bytes` even while it grows, when the old slots and the new exist together.
    pub(crate) fn new(bytes: usize) -> Self {
        let most_slots = 1 << (bytes / 3 * 2 / size_of::<Slot>()).max(FIRST_SLOTS).ilog2();
        Self {
            slots: empty_slots(FIRST_SLOTS),
            most_slots,
        }
    }

    /// For a search that never pauses to make room.
    pub(crate) fn full_size(bytes: usize) -> Self {
        let most_slots = 1 << (bytes / size_of::<Slot>()).max(FIRST_SLOTS).ilog2();
        Self {
            slots: empty_slots(most_slots),
            most_slots,
        }
    }

    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        (data != 0 && slot.check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data))
    }

    pub(crate) fn put(&self, key: u64, entry: Entry) {
        let (slot, data) = (self.slot(key), entry.pack());
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    /// Grows if it is more than a quarter full, as far as the bound allows. Gives up at once when
    /// `is_stopped`.
    pub(crate) fn make_room(&mut self, is_stopped: impl Fn() -> bool) {
        const SAMPLE: usize = 256;
        let used = self.slots[..SAMPLE]
            .iter()
            .filter(|slot| slot.data.load(Relaxed) != 0)
            .count();
        let size = (self.slots.len() * if used > SAMPLE / 2 { 8 } else { 2 }).min(self.most_slots);
        let mut slots: Vec<Slot> = Vec::new();
        if used <= SAMPLE / 4 || size == self.slots.len() || slots.try_reserve_exact(size).is_err()
        {
            return;
        }
        for index in 0..size {
            if index % FIRST_SLOTS == 0 && is_stopped() {
                return;
            }
            let old = &self.slots[index & (self.slots.len() - 1)];
            let (check, data) = (old.check.load(Relaxed), old.data.load(Relaxed));
            let belongs = (check ^ data) as usize & (size - 1) == index;
            slots.push(if belongs {
                Slot {
                    check: check.into(),
                    data: data.into(),
                }
            } else {
                Slot::default()
            });
        }
        self.slots = slots;
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.slots[key as usize & (self.slots.len() - 1)]
    }
}

fn empty_slots(count: usize) -> Vec<Slot> {
    std::iter::repeat_with(Slot::default).take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::grid::scramble;

    #[test]
    fn growing_keeps_every_entry_and_respects_the_bound() {
        const BYTES: usize = 1 << 20;
        let entry = |n: u64| Entry {
            score: -(n as i32),
            bound: Bound::AtMost,
            depth: n as u16,
            best: Cell::from_index(624),
        };
        let mut table = TranspositionTable::new(BYTES);
        for round in 1..6 {
            let numbers = 0..round * 30_000;
            numbers
                .clone()
                .for_each(|n| table.put(scramble(n), entry(n)));
            let kept: Vec<u64> = numbers
                .filter(|&n| table.get(scramble(n)).is_some())
                .collect();
            table.make_room(|| false);
            assert!(
                kept.len() > 4000
                    && kept
                        .iter()
                        .all(|&n| table.get(scramble(n)) == Some(entry(n)))
            );
        }
        assert_eq!(table.slots.len() * size_of::<Slot>(), BYTES / 2);
    }
}
