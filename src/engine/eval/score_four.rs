//! 4x4x4 with gravity. A cell's bit is its index, so a layer is 16 bits and to fall is to shift
//! right.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    bitboard::{Bitboard, MoveSet},
    network::{Hidden, Network},
};
use crate::{
    engine::{board::grid::scramble, data::asset::asset},
    rules::{Board, Cell, Flat, Goal, Placement, Rules},
};

const LINES: usize = 76;
const LAYER: usize = 16;
const FLOOR: u64 = 0xffff;
const COLUMN: u64 = 0x0001_0001_0001_0001;

// A line's pattern has two bits for each cell, which hold one of these states.
const OUT_OF_REACH: u8 = 0;
const PLAYABLE: u8 = 1;
/// Side 0's piece. Side 1's is the next number.
const PIECE: u8 = 2;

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

/// What the network sees of one cell of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CellView {
    z: usize,
    kind_of_column: usize,
    state: u8,
}

/// The same from either end of a line. `None` if the pattern cannot arise, or both sides are on it.
fn view_of_line(cells: &[Cell], pattern: u8) -> Option<[CellView; 4]> {
    let forwards: [CellView; 4] = std::array::from_fn(|step| CellView {
        z: cells[step].index() / LAYER,
        kind_of_column: kind_of_column(cells[step].index() % LAYER),
        state: (pattern >> (2 * step)) & 0b11,
    });
    let holds = |state: u8| forwards.iter().any(|cell| cell.state == state);
    let is_impossible = forwards
        .iter()
        .any(|cell| cell.z == 0 && cell.state == OUT_OF_REACH);
    if is_impossible || (holds(PIECE) && holds(PIECE + 1)) {
        return None;
    }
    let mut backwards = forwards;
    backwards.reverse();
    Some(forwards.min(backwards))
}

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let board = ScoreFour::board();
    let mut geometry = Geometry {
        through: std::array::from_fn(|_| Vec::new()),
        cells: [0; LINES],
        features: [[0; 256]; LINES],
    };
    let mut features_by_view = FxHashMap::default();
    for line in board.lines() {
        let cells = board.cells_of(line);
        let line = line.index();
        for (step, cell) in cells.iter().enumerate() {
            geometry.through[cell.index()].push((line as u8, 2 * step as u8));
            geometry.cells[line] |= 1 << cell.index();
        }
        for pattern in 0..=u8::MAX {
            if let Some(view) = view_of_line(cells, pattern) {
                let unused = features_by_view.len() as u16 + 1;
                let feature = *features_by_view.entry(view).or_insert(unused);
                geometry.features[line][usize::from(pattern)] = feature;
            }
        }
    }
    assert!(features_by_view.len() < LINE_FEATURES);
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
    piece_count: u8,
}

impl ScoreFour {
    #[inline(always)]
    fn playable(&self) -> u64 {
        let taken = self.pieces[0] | self.pieces[1];
        ((taken << LAYER) | FLOOR) & !taken
    }

    /// Adds to a line's pattern, and exchanges its old row of the network for the new one.
    #[inline(always)]
    fn advance(&mut self, line: usize, change: u8, geometry: &Geometry, network: &Network) {
        let features = &geometry.features[line];
        let pattern = &mut self.patterns[line];
        self.lines
            .subtract(network.row(features[usize::from(*pattern)].into()));
        *pattern += change;
        self.lines
            .add(network.row(features[usize::from(*pattern)].into()));
    }

    /// One for each column that holds a threat.
    #[inline(always)]
    fn column_features(&self, mut each: impl FnMut(usize)) {
        /// Multiplying by this gathers two bits from each layer into the top byte.
        const GATHER: u64 = 1 << 56 | 1 << 42 | 1 << 28 | 1 << 14;
        let any = self.threats[0] | self.threats[1];
        let mut columns = (any | any >> LAYER | any >> (2 * LAYER) | any >> (3 * LAYER)) & FLOOR;
        while columns != 0 {
            let column = columns.trailing_zeros() as usize;
            columns &= columns - 1;
            let [first, second] = self.threats.map(|threats| (threats >> column) & COLUMN);
            let threats = ((first | (second << 1)).wrapping_mul(GATHER) >> 56) as usize;
            let playable = (self.playable() >> column) & COLUMN;
            let height = playable.trailing_zeros() as usize / LAYER;
            each(LINE_FEATURES + kind_of_column(column) * COLUMN_FEATURES + height * 256 + threats);
        }
    }

    fn line_features(&self, mut each: impl FnMut(usize)) {
        for (features, &pattern) in GEOMETRY.features.iter().zip(&self.patterns) {
            each(features[usize::from(pattern)].into());
        }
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
            asset!("networks/4x4x4-gravity.txt")
                .read(|text| Network::read(text, ScoreFour::FEATURES))
        });
        &NETWORK
    }

    fn empty(network: &Network) -> Self {
        let mut empty = Self {
            lines: Hidden::default(),
            patterns: [0; LINES],
            pieces: [0; 2],
            threats: [0; 2],
            piece_count: 0,
        };
        for &(line, place) in GEOMETRY.through[..LAYER].iter().flatten() {
            empty.patterns[usize::from(line)] += PLAYABLE << place;
        }
        let mut lines = Hidden::default();
        empty.line_features(|feature| lines.add(network.row(feature)));
        Self { lines, ..empty }
    }

    #[inline(always)]
    fn with_piece(&self, us: usize, cell: usize, network: &Network) -> Self {
        let geometry = &*GEOMETRY;
        let mut next = *self;
        next.pieces[us] |= 1 << cell;
        next.piece_count += 1;

        // 1. The lines through the cell gain a piece, and those with one gap left are threats.
        let change = PIECE + us as u8 - PLAYABLE;
        let ours = next.pieces[us];
        let mut threats = 0;
        for &(line, place) in &geometry.through[cell] {
            next.advance(line.into(), change << place, geometry, network);
            let gaps = geometry.cells[usize::from(line)] & !ours;
            let has_one_gap_at_most = gaps & gaps.wrapping_sub(1) == 0;
            threats |= if has_one_gap_at_most { gaps } else { 0 };
        }
        next.threats[us] |= threats;

        // 2. The cell above comes within reach.
        if let Some(lines_above) = geometry.through.get(cell + LAYER) {
            for &(line, place) in lines_above {
                next.advance(line.into(), PLAYABLE << place, geometry, network);
            }
        }

        // 3. Only an empty cell can be a threat.
        let taken = next.pieces[0] | next.pieces[1];
        next.threats = next.threats.map(|threats| threats & !taken);
        next
    }

    /// Gravity never sends play to a flat board.
    fn sent_to(self, _: Option<Flat>) -> Self {
        self
    }

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.piece_count.into()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        scramble(scramble(self.pieces[0]) ^ self.pieces[1])
    }

    #[inline(always)]
    fn wins(&self) -> MoveSet {
        (self.threats[self.side_to_move()] & self.playable()).into()
    }

    #[inline(always)]
    fn safe_moves(&self) -> MoveSet {
        let playable = self.playable();
        let threats = self.threats[1 - self.side_to_move()];
        let moves = match playable & threats {
            0 => playable,
            blocks if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        let below_threats = threats >> LAYER;
        (moves & !below_threats).into()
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
