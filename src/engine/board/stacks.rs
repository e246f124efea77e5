//! A board 4 wide with gravity, as bits: Score Four's one cube, or Cascade's four.
//!
//! A cube is one word, in which a layer is 16 bits and to fall is to shift right. A move is the
//! number of a column.

use super::{
    bits::Bits,
    grid::{PIECE_KEYS, scramble},
    tactics::{ForcingMoves, MoveSet, Tactics},
};
use crate::rules::Board;

pub(crate) const CUBE: usize = 64;
pub(crate) const LAYER: usize = 16;
pub(crate) const FLOOR: u64 = 0xffff;
/// A cube's first column.
pub(crate) const COLUMN: u64 = 0x0001_0001_0001_0001;

/// The columns of a cube that hold any of these cells.
#[inline(always)]
pub(crate) fn columns_of(cells: u64) -> u64 {
    let folded = cells | cells >> (2 * LAYER);
    (folded | folded >> LAYER) & FLOOR
}

/// Which cells lie on which lines. A set of lines takes `WORDS` words.
pub(crate) struct Lines<const CUBES: usize, const WORDS: usize> {
    cells_of: Vec<[u64; CUBES]>,
    through: Vec<Bits<WORDS>>,
}

impl<const CUBES: usize, const WORDS: usize> Lines<CUBES, WORDS> {
    pub(crate) fn new(board: Board) -> Self {
        let mut cells_of = vec![[0; CUBES]; board.line_count()];
        let mut through = vec![Bits::EMPTY; CUBES * CUBE];
        for line in board.lines() {
            for cell in board.cells_of(line) {
                cells_of[line.index()][cell.index() / CUBE] |= 1 << (cell.index() % CUBE);
                through[cell.index()].insert(line.index());
            }
        }
        Self { cells_of, through }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stacks<const CUBES: usize, const WORDS: usize> {
    lines: &'static Lines<CUBES, WORDS>,
    taken: [u64; CUBES],
    /// By side, the empty cells that would complete a line.
    threats: [[u64; CUBES]; 2],
    /// By side, the lines that hold two of its pieces and no others.
    pairs: [Bits<WORDS>; 2],
    /// The same with one piece.
    singles: [Bits<WORDS>; 2],
    bare: Bits<WORDS>,
    key: u64,
    piece_count: usize,
}

impl<const CUBES: usize, const WORDS: usize> Stacks<CUBES, WORDS> {
    pub(crate) fn empty(lines: &'static Lines<CUBES, WORDS>) -> Self {
        Self {
            lines,
            taken: [0; CUBES],
            threats: [[0; CUBES]; 2],
            pairs: [Bits::EMPTY; 2],
            singles: [Bits::EMPTY; 2],
            bare: (0..lines.cells_of.len()).collect(),
            key: scramble(0),
            piece_count: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn playable(&self, cube: usize) -> u64 {
        ((self.taken[cube] << LAYER) | FLOOR) & !self.taken[cube]
    }

    #[inline(always)]
    pub(crate) fn threats(&self, side: usize, cube: usize) -> u64 {
        self.threats[side][cube]
    }

    /// The cell below must be filled already.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn put(&mut self, us: usize, cell: usize) {
        let us = us % 2;
        let them = 1 - us;
        let through = self.lines.through[cell];
        self.taken[cell / CUBE % CUBES] |= 1 << (cell % CUBE);
        self.key ^= PIECE_KEYS[cell][us];
        self.piece_count += 1;

        // 1. Each of our pairs through the cell leaves a threat, and only an empty cell can be one.
        let completed = self.pairs[us] & through;
        if !completed.is_empty() {
            for line in completed.iter() {
                for cube in 0..CUBES {
                    self.threats[us][cube] |= self.lines.cells_of[line][cube];
                }
            }
        }
        for cube in 0..CUBES {
            self.threats[0][cube] &= !self.taken[cube];
            self.threats[1][cube] &= !self.taken[cube];
        }

        // 2. Our other lines gain a piece, and theirs are closed.
        self.pairs[us] = (self.pairs[us] - through) | (self.singles[us] & through);
        self.singles[us] = (self.singles[us] - through) | (self.bare & through);
        self.pairs[them] = self.pairs[them] - through;
        self.singles[them] = self.singles[them] - through;
        self.bare = self.bare - through;
    }

    /// The columns that hold the cells which `in_cube` picks.
    #[inline(always)]
    fn columns(in_cube: impl Fn(usize) -> u64) -> u64 {
        let mut columns = 0;
        for cube in 0..CUBES {
            columns |= columns_of(in_cube(cube)) << (LAYER * cube);
        }
        columns
    }
}

impl<const CUBES: usize, const WORDS: usize> Tactics for Stacks<CUBES, WORDS> {
    const CELLS: usize = CUBES * CUBE;
    const HAS_FORCING_MOVES: bool = true;

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.piece_count
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    fn wins(&self) -> MoveSet {
        let ours = &self.threats[self.side_to_move()];
        Self::columns(|cube| ours[cube] & self.playable(cube)).into()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn safe_moves(&self) -> MoveSet {
        let theirs = &self.threats[1 - self.side_to_move()];
        let not_under = Self::columns(|cube| self.playable(cube) & !(theirs[cube] >> LAYER));
        let moves = match Self::columns(|cube| self.playable(cube) & theirs[cube]) {
            0 => not_under,
            blocks if blocks & (blocks - 1) == 0 => blocks & not_under,
            _ => 0,
        };
        moves.into()
    }

    #[inline(always)]
    fn played(&self, cell: usize) -> Self {
        let mut next = *self;
        next.put(self.side_to_move(), cell);
        next
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn forcing_moves(&self) -> ForcingMoves {
        let us = self.side_to_move();
        let playable: [u64; CUBES] = std::array::from_fn(|cube| self.playable(cube));
        let under_threats: [u64; CUBES] =
            std::array::from_fn(|cube| playable[cube] & (self.threats[us][cube] >> LAYER));

        // A move forces if it uncovers a threat, or fills a gap of a pair whose other gap can then
        // be played. That gap may be the cell above it.
        let mut once = under_threats;
        let mut twice = [0; CUBES];
        for line in self.pairs[us].iter() {
            let cells = &self.lines.cells_of[line];
            let mut out_of_reach = 0;
            let mut is_under_threat = false;
            for cube in 0..CUBES {
                let gaps = cells[cube] & !self.taken[cube];
                out_of_reach |= gaps & !playable[cube] & !(gaps << LAYER);
                is_under_threat |= gaps & under_threats[cube] != 0;
            }
            if out_of_reach != 0 {
                continue;
            }
            for cube in 0..CUBES {
                let gaps = cells[cube] & playable[cube];
                twice[cube] |= if is_under_threat {
                    gaps
                } else {
                    gaps & once[cube]
                };
                once[cube] |= gaps;
            }
        }
        let safe = self.safe_moves();
        ForcingMoves {
            all: safe & MoveSet::from(Self::columns(|cube| once[cube])),
            decisive: safe & MoveSet::from(Self::columns(|cube| twice[cube])),
        }
    }

    #[inline(always)]
    fn pairs_made_by(&self, cell: usize) -> usize {
        (self.singles[self.side_to_move()] & self.lines.through[cell]).len()
    }

    #[inline(always)]
    fn cell_of(&self, column: usize) -> usize {
        let cube = column / LAYER % CUBES;
        let cell = self.playable(cube) & (COLUMN << (column % LAYER));
        cube * CUBE + cell.trailing_zeros() as usize
    }

    #[inline(always)]
    fn bit_of(cell: usize) -> usize {
        cell / CUBE % CUBES * LAYER + cell % LAYER
    }
}
