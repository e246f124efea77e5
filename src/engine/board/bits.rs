//! Small sets of cells or lines, one bit each.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::Cell;

pub(crate) type CellSet = Bits<10>;
pub(crate) type LineSet = Bits<14>;

impl CellSet {
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.iter().map(Cell::from_index)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Cell::index).collect()
    }
}

/// A set of indices below `64 * WORDS`. Its operations are plain loops, which the compiler turns
/// into vector code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// The same set in fewer words, which must be enough to hold it.
    #[inline(always)]
    pub(crate) fn narrow<const FEWER: usize>(&self) -> Bits<FEWER> {
        Bits(std::array::from_fn(|word| self.0[word]))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[Self::word_of(index)] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, index: usize) {
        self.0[Self::word_of(index)] ^= 1 << (index % 64);
    }

    #[inline(always)]
    pub(crate) fn without(mut self, index: usize) -> Self {
        self.0[Self::word_of(index)] &= !(1 << (index % 64));
        self
    }

    #[inline(always)]
    pub(crate) fn contains(&self, index: usize) -> bool {
        (self.0[Self::word_of(index)] >> (index % 64)) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> Members<'_, WORDS> {
        let mut occupied = 0;
        for &word in self.0.iter().rev() {
            occupied = (occupied << 1) | u32::from(word != 0);
        }
        Members {
            set: self,
            occupied,
            start: 0,
            rest: 0,
        }
    }

    #[inline(always)]
    fn word_of(index: usize) -> usize {
        if WORDS == 1 { 0 } else { index / 64 }
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

/// A set's indices in rising order. It jumps between the words that hold any, since most sets are
/// sparse.
pub(crate) struct Members<'a, const WORDS: usize> {
    set: &'a Bits<WORDS>,
    /// One bit for each word that holds members and has not been begun.
    occupied: u32,
    /// The index of the present word's first bit.
    start: usize,
    /// The present word's members that are still to come.
    rest: u64,
}

impl<const WORDS: usize> Iterator for Members<'_, WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.rest == 0 {
            let word = self.occupied.trailing_zeros() as usize;
            self.rest = *self.set.0.get(word)?;
            self.start = word * 64;
            self.occupied &= self.occupied - 1;
        }
        let index = self.start + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(index)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        for index in indices {
            set.insert(index);
        }
        set
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
