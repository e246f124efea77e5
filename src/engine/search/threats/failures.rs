//! The positions in which no run was found, each with the allowance that was tried.

/// An allowance that stands for "however long".
pub(crate) const ENDLESS: u8 = u8::MAX;

/// The table starts at a size that costs nothing to clear, and ends at 512 KiB, within the
/// second-level cache.
const FIRST_SLOTS: usize = 1 << 11;
const MOST_SLOTS: usize = 1 << 16;
/// A slot holds a key whose low byte is replaced by the allowance.
const KEY_BITS: u64 = !0xFF;

pub(crate) struct Failures {
    slots: Vec<u64>,
}

impl Failures {
    pub(crate) fn new() -> Self {
        Self {
            slots: vec![0; FIRST_SLOTS],
        }
    }

    /// Grows to a slot for each position visited so far, as far as the bound allows.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, visited: u64) {
        while visited > self.slots.len() as u64 && self.slots.len() < MOST_SLOTS {
            // Each entry is now in both of the slots that its key might map to.
            self.slots.extend_from_within(..);
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<u8> {
        // If the keys match they cancel out, and only the allowance is left.
        u8::try_from(self.slots[self.index_of(key)] ^ (key & KEY_BITS)).ok()
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, key: u64, allowance: u8) {
        let index = self.index_of(key);
        self.slots[index] = (key & KEY_BITS) | u64::from(allowance);
    }

    #[inline(always)]
    fn index_of(&self, key: u64) -> usize {
        (key >> 48) as usize & (self.slots.len() - 1)
    }
}
