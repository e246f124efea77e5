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
}

impl TranspositionTable {
    /// Stays within `bytes` even while it grows, when the old slots and the new exist together.
    pub(crate) fn new(bytes: usize) -> Self {
        let most_slots = slots_within(bytes / 3 * 2);
        Self {
            slots: empty_slots(FIRST_SLOTS),
            most_slots,
        }
    }

    /// For a search that never pauses to make room.
    pub(crate) fn full_size(bytes: usize) -> Self {
        let most_slots = slots_within(bytes);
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
        let slot = self.slot(key);
        let data = entry.pack();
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
        let growth = if used > SAMPLE / 2 { 8 } else { 2 };
        let size = (self.slots.len() * growth).min(self.most_slots);
        if used <= SAMPLE / 4 || size == self.slots.len() {
            return;
        }
        let mut slots: Vec<Slot> = Vec::new();
        if slots.try_reserve_exact(size).is_err() {
            return;
        }
        for index in 0..size {
            if index % FIRST_SLOTS == 0 && is_stopped() {
                return;
            }
            let old = &self.slots[index & (self.slots.len() - 1)];
            let check = old.check.load(Relaxed);
            let data = old.data.load(Relaxed);
            let key = check ^ data;
            let belongs = key as usize & (size - 1) == index;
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

/// A power of two, so that a key's low bits choose its slot.
fn slots_within(bytes: usize) -> usize {
    let slots = (bytes / size_of::<Slot>()).max(FIRST_SLOTS);
    1 << slots.ilog2()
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
            for n in numbers.clone() {
                table.put(scramble(n), entry(n));
            }
            let kept: Vec<u64> = numbers
                .filter(|&n| table.get(scramble(n)).is_some())
                .collect();
            table.make_room(|| false);
            assert!(kept.len() > 4000);
            for n in kept {
                assert_eq!(table.get(scramble(n)), Some(entry(n)));
            }
        }
        assert_eq!(table.slots.len() * size_of::<Slot>(), BYTES / 2);
    }
}
