//! 4x4x4 with gravity. A cell's bit is its index, so a layer is 16 bits and to fall is to shift
//! right.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    bitboard::{Bitboard, MoveSet},
    network::{Hidden, Network},
};
use crate::{
    engine::board::grid::scramble,
    rules::{Board, Cell, Goal, Placement, Rules},
};

const LINES: usize = 76;
const LAYER: usize = 16;
const FLOOR: u64 = 0xffff;
const COLUMN: u64 = 0x0001_0001_0001_0001;

/// A line's pattern has two bits for each cell: 0 if it is out of reach, then these, with O's after
/// X's.
const PLAYABLE: u8 = 1;
const X_PIECE: u8 = 2;

/// Feature 0 stands for every line that both sides have a piece on.
const LINE_FEATURES: usize = 2_048;
/// For each of the three kinds of column: its height, and whose threat lies on each of its cells.
const COLUMN_FEATURES: usize = 4 * 256;

struct Geometry {
    /// For each cell, the lines through it and the place of its two bits in their patterns.
    through: [Vec<(u8, u8)>; 64],
    cells: [u64; LINES],
    /// Lines that a turn or a mirror exchanges share their features.
    features: [[u16; 256]; LINES],
}

/// 0 for the middle four columns, 1 at an edge and 2 at a corner.
fn kind_of_column(column: usize) -> usize {
    [column % 4, column / 4]
        .into_iter()
        .filter(|&coord| coord % 3 == 0)
        .count()
}

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let board = ScoreFour::board();
    let mut geometry = Geometry {
        through: std::array::from_fn(|_| Vec::new()),
        cells: [0; LINES],
        features: [[0; 256]; LINES],
    };
    let mut numbers: FxHashMap<[(usize, usize, u8); 4], u16> = FxHashMap::default();
    for (line, cells) in board
        .lines()
        .map(|line| (line.index(), board.cells_of(line)))
    {
        for (step, cell) in cells.iter().copied().map(Cell::index).enumerate() {
            geometry.through[cell].push((line as u8, 2 * step as u8));
            geometry.cells[line] |= 1 << cell;
        }
        for pattern in 0..=u8::MAX {
            let forwards: [_; 4] = std::array::from_fn(|step| {
                let cell = cells[step].index();
                (
                    cell / LAYER,
                    kind_of_column(cell % LAYER),
                    pattern >> (2 * step) & 3,
                )
            });
            let holds = |state: u8| forwards.iter().any(|cell| cell.2 == state);
            let is_possible = forwards.iter().all(|&(z, _, state)| z > 0 || state > 0);
            if is_possible && !(holds(X_PIECE) && holds(X_PIECE + 1)) {
                let (backwards, next) = (
                    std::array::from_fn(|step| forwards[3 - step]),
                    numbers.len() as u16 + 1,
                );
                geometry.features[line][usize::from(pattern)] =
                    *numbers.entry(forwards.min(backwards)).or_insert(next);
            }
        }
    }
    assert!(numbers.len() < LINE_FEATURES);
    geometry
});

#[derive(Clone, Copy)]
pub(crate) struct ScoreFour {
    /// The sum of the lines' rows, kept up move by move.
    lines: Hidden,
    patterns: [u8; LINES],
    pieces: [u64; 2],
    /// The empty cells that would complete a line for each side.
    threats: [u64; 2],
    plies: u8,
}

impl ScoreFour {
    #[inline(always)]
    fn playable(&self) -> u64 {
        let taken = self.pieces[0] | self.pieces[1];
        (taken << LAYER | FLOOR) & !taken
    }

    #[inline(always)]
    fn advance(&mut self, line: usize, change: u8, geometry: &Geometry, network: &Network) {
        let (features, pattern) = (&geometry.features[line], &mut self.patterns[line]);
        self.lines
            .subtract(network.row(features[usize::from(*pattern)].into()));
        *pattern += change;
        self.lines
            .add(network.row(features[usize::from(*pattern)].into()));
    }

    #[inline(always)]
    fn column_features(&self, mut each: impl FnMut(usize)) {
        /// Multiplying by this gathers two bits from each layer into the top byte.
        const GATHER: u64 = 1 << 56 | 1 << 42 | 1 << 28 | 1 << 14;
        let any = self.threats[0] | self.threats[1];
        let mut columns = (any | any >> LAYER | any >> (2 * LAYER) | any >> (3 * LAYER)) & FLOOR;
        while columns != 0 {
            let column = columns.trailing_zeros() as usize;
            columns &= columns - 1;
            let [x, o] = self.threats.map(|threats| threats >> column & COLUMN);
            let threats = ((x | o << 1).wrapping_mul(GATHER) >> 56) as usize;
            let height = (self.playable() >> column & COLUMN).trailing_zeros() as usize / LAYER;
            each(LINE_FEATURES + kind_of_column(column) * COLUMN_FEATURES + height * 256 + threats);
        }
    }

    fn line_features(&self, mut each: impl FnMut(usize)) {
        (0..LINES).for_each(|line| {
            each(GEOMETRY.features[line][usize::from(self.patterns[line])].into())
        });
    }
}

impl Bitboard for ScoreFour {
    const CELLS: usize = 64;
    const FEATURES: usize = LINE_FEATURES + 3 * COLUMN_FEATURES;

    fn board() -> Board {
        static BOARD: LazyLock<Board> = LazyLock::new(|| {
            Board::of(
                4,
                3,
                Rules::new(Goal::Classic).with_placement(Placement::Gravity),
            )
        });
        *BOARD
    }

    fn built_in() -> &'static Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::read(
                include_str!("../../../assets/networks/4x4x4-gravity.txt"),
                ScoreFour::FEATURES,
            )
            .expect("the built-in network is well formed")
        });
        &NETWORK
    }

    fn empty(network: &Network) -> Self {
        let mut empty = Self {
            lines: Hidden::default(),
            patterns: [0; LINES],
            pieces: [0; 2],
            threats: [0; 2],
            plies: 0,
        };
        for &(line, place) in GEOMETRY.through[..LAYER].iter().flatten() {
            empty.patterns[usize::from(line)] += PLAYABLE << place;
        }
        let mut lines = Hidden::default();
        empty.line_features(|feature| lines.add(network.row(feature)));
        Self { lines, ..empty }
    }

    #[inline(always)]
    fn after(&self, cell: usize, network: &Network) -> Self {
        let (mut next, geometry, us) = (*self, &*GEOMETRY, self.plies % 2);
        let ours = self.pieces[usize::from(us)] | 1 << cell;
        let mut threats = 0;
        for &(line, place) in &geometry.through[cell] {
            next.advance(
                line.into(),
                (X_PIECE + us - PLAYABLE) << place,
                geometry,
                network,
            );
            let gaps = geometry.cells[usize::from(line)] & !ours;
            threats |= if gaps & gaps.wrapping_sub(1) == 0 {
                gaps
            } else {
                0
            };
        }
        for &(line, place) in geometry.through.get(cell + LAYER).into_iter().flatten() {
            next.advance(line.into(), PLAYABLE << place, geometry, network);
        }
        next.pieces[usize::from(us)] = ours;
        next.threats[usize::from(us)] |= threats;
        next.threats = next
            .threats
            .map(|threats| threats & !(next.pieces[0] | next.pieces[1]));
        next.plies += 1;
        next
    }

    #[inline(always)]
    fn plies(&self) -> usize {
        self.plies.into()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        scramble(scramble(self.pieces[0]) ^ self.pieces[1])
    }

    #[inline(always)]
    fn wins(&self) -> MoveSet {
        (self.threats[self.plies() % 2] & self.playable()).into()
    }

    #[inline(always)]
    fn safe_moves(&self) -> MoveSet {
        let (playable, threats) = (self.playable(), self.threats[1 - self.plies() % 2]);
        let moves = match playable & threats {
            0 => playable,
            blocks if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        (moves & !(threats >> LAYER)).into()
    }

    fn features(&self, mut each: impl FnMut(usize)) {
        self.line_features(&mut each);
        self.column_features(each);
    }

    #[inline(always)]
    fn hidden(&self, network: &Network) -> Hidden {
        let mut hidden = self.lines;
        self.column_features(|feature| hidden.add(network.row(feature)));
        hidden
    }
}
