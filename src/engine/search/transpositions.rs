//! The transposition table: shared between threads without locks, and grown only as a search fills
//! it.
//!
//! It grows by linear hashing, one slot at a time, so growing can stop anywhere and lose nothing.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::rules::Cell;

const FIRST_SLOTS: usize = 1 << 12;
/// A new slot takes a tenth of a node's time or less, and few nodes need one.
const NODES_PER_NEW_SLOT: u64 = 2;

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

// An entry is packed into 64 bits. From the lowest: the depth, the bound, the best move, a bit that
// tells it from an empty slot, and the score.
const BOUND_SHIFT: u32 = 16;
const BEST_SHIFT: u32 = 18;
const IN_USE: u64 = 1 << 31;
const SCORE_SHIFT: u32 = 32;

impl Entry {
    /// The result of a search that asks only whether the side to move wins.
    pub(crate) fn solved(winning_move: Option<Cell>) -> Self {
        Self {
            score: if winning_move.is_some() { 1 } else { 0 },
            bound: Bound::Exact,
            depth: 0,
            best: winning_move.unwrap_or_default(),
        }
    }

    /// Reads back a [`solved`](Self::solved) entry.
    pub(crate) fn winning_move(self) -> Option<Cell> {
        (self.score > 0).then_some(self.best)
    }

    fn pack(self) -> u64 {
        u64::from(self.depth)
            | ((self.bound as u64) << BOUND_SHIFT)
            | ((self.best.index() as u64) << BEST_SHIFT)
            | IN_USE
            | (u64::from(self.score.cast_unsigned()) << SCORE_SHIFT)
    }

    fn unpack(data: u64) -> Self {
        let bound = match (data >> BOUND_SHIFT) & 0b11 {
            0 => Bound::Exact,
            1 => Bound::AtLeast,
            _ => Bound::AtMost,
        };
        Self {
            score: (data >> SCORE_SHIFT) as i32,
            bound,
            depth: data as u16,
            best: Cell::from_index((data >> BEST_SHIFT) as usize & 0x3FF),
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
    /// Picks enough of a key's low bits to number every slot.
    mask: usize,
}

impl TranspositionTable {
    /// It starts small, and may grow to `bytes`.
    pub(crate) fn new(bytes: usize) -> Self {
        Self::with_slots(FIRST_SLOTS, slots_within(bytes))
    }

    /// For a search that never pauses to make room.
    pub(crate) fn full_size(bytes: usize) -> Self {
        Self::with_slots(slots_within(bytes), slots_within(bytes))
    }

    fn with_slots(count: usize, most_slots: usize) -> Self {
        Self {
            slots: std::iter::repeat_with(Slot::default).take(count).collect(),
            most_slots,
            mask: count.next_power_of_two() - 1,
        }
    }

    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        (data != 0 && slot.check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data))
    }

    pub(crate) fn put(&self, key: u64, entry: Entry) {
        let slot = self.slot(key);
        let data = entry.pack();
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    /// Grows while it is more than a quarter full, but only by what the `nodes` that have just been
    /// searched pay for. So growing never takes much of a move's time.
    pub(crate) fn make_room(&mut self, nodes: u64, is_stopped: impl Fn() -> bool) {
        let paid_for = usize::try_from(nodes / NODES_PER_NEW_SLOT).unwrap_or(usize::MAX);
        let most_slots = self
            .most_slots
            .min(self.slots.len().saturating_add(paid_for));
        while self.slots.len() < most_slots && self.is_crowded() && !is_stopped() {
            // All at once, so that the slots never move. Memory costs nothing until it is written.
            let rest = self.most_slots - self.slots.len();
            if self.slots.try_reserve_exact(rest).is_err() {
                self.most_slots = self.slots.len() + rest / 2;
                return;
            }
            for _ in 0..FIRST_SLOTS.min(most_slots - self.slots.len()) {
                self.add_slot();
            }
        }
    }

    /// By a sample of the slots that are next to be split, which hold the most keys.
    fn is_crowded(&self) -> bool {
        const SAMPLE: usize = 256;
        let next = self.slots.len() - (1 << self.slots.len().ilog2());
        let sample = self.slots[next..].iter().take(SAMPLE);
        sample.filter(|slot| slot.data.load(Relaxed) != 0).count() > SAMPLE / 4
    }

    /// The new slot takes over half of the keys of the one whose number differs in the top bit.
    fn add_slot(&mut self) {
        let new = self.slots.len();
        let top_bit = 1 << new.ilog2();
        self.mask |= top_bit;
        let old = &mut self.slots[new - top_bit];
        let key = *old.check.get_mut() ^ *old.data.get_mut();
        let slot = if key as usize & top_bit != 0 {
            std::mem::take(old)
        } else {
            Slot::default()
        };
        self.slots.push(slot);
    }

    fn slot(&self, key: u64) -> &Slot {
        let index = key as usize & self.mask;
        let is_split = index < self.slots.len();
        &self.slots[select_unpredictable(is_split, index, index & (self.mask >> 1))]
    }
}

fn slots_within(bytes: usize) -> usize {
    (bytes / size_of::<Slot>()).max(FIRST_SLOTS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::grid::scramble;

    fn entry(number: u64) -> Entry {
        Entry {
            score: -(number as i32),
            bound: Bound::AtMost,
            depth: number as u16,
            best: Cell::from_index(624),
        }
    }

    /// Returns the numbers whose entries are in the table afterwards.
    fn fill(table: &TranspositionTable, count: u64) -> Vec<u64> {
        for number in 0..count {
            table.put(scramble(number), entry(number));
        }
        let numbers = 0..count;
        numbers
            .filter(|&number| table.get(scramble(number)).is_some())
            .collect()
    }

    #[test]
    fn growing_keeps_every_entry_and_respects_the_bound() {
        const BYTES: usize = 1_000_000;
        let mut table = TranspositionTable::new(BYTES);
        for round in 1..6 {
            let kept = fill(&table, round * 30_000);
            table.make_room(round * 10_001, || false);
            assert!(kept.len() > 4000);
            for number in kept {
                assert_eq!(table.get(scramble(number)), Some(entry(number)));
            }
        }
        assert_eq!(table.slots.len() * size_of::<Slot>(), BYTES);
    }

    #[test]
    fn it_grows_no_more_than_the_search_has_paid_for() {
        let mut table = TranspositionTable::new(256 << 20);
        fill(&table, 100_000);
        table.make_room(0, || false);
        assert_eq!(table.slots.len(), FIRST_SLOTS);
        table.make_room(1_000, || false);
        assert_eq!(table.slots.len(), FIRST_SLOTS + 500);
    }

    #[test]
    fn growth_that_is_stopped_is_kept() {
        let mut table = TranspositionTable::new(256 << 20);
        let kept = fill(&table, 100_000);
        let looks = std::cell::Cell::new(0);
        table.make_room(u64::MAX, || looks.replace(looks.get() + 1) > 0);
        assert_eq!(table.slots.len(), 2 * FIRST_SLOTS);
        assert!(kept.iter().all(|&it| table.get(scramble(it)).is_some()));
    }
}
