//! What the networks of Score Four and Cascade see: the pattern on each line, and the threats in
//! each column.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    bitboard::Bitboard,
    network::{Hidden, Network},
};
use crate::{
    engine::{
        board::stacks::{COLUMN, CUBE, LAYER, Lines, Stacks, columns_of},
        data::asset::{Asset, asset},
    },
    rules::{Board, Cell, Flat, Goal, Placement, Rules},
};

pub(crate) type ScoreFour = Gravity<1, 76, 2>;
pub(crate) type Cascade = Gravity<4, 520, 9>;

// A line's pattern has two bits for each cell, which hold one of these states.
const OUT_OF_REACH: u8 = 0;
const PLAYABLE: u8 = 1;
/// Side 0's piece. Side 1's is the next number.
const PIECE: u8 = 2;

/// Stands for every line that holds no piece, or pieces of both sides. Its row is all zeros.
const UNSEEN: u16 = 0;
/// In every position.
const BIAS: usize = 1;
const LINE_FEATURES: usize = 4_096;
/// For each kind of column: its height, and whose threat lies on each of its cells.
const COLUMN_FEATURES: usize = 4 * 256;
const KINDS_OF_COLUMN: usize = 4;

/// How many of x, y and w are at an end of their axis. Score Four's w always is.
fn kind_of_column(cell: usize) -> usize {
    let coords = [cell % 4, cell / 4 % 4, cell / CUBE];
    coords.into_iter().filter(|&coord| coord % 3 == 0).count()
}

/// What the network sees of one cell of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CellView {
    z: usize,
    kind_of_column: usize,
    state: u8,
}

/// The same from either end of a line. `None` if the pattern cannot arise, or is [`UNSEEN`].
fn view_of_line(cells: &[Cell], pattern: u8) -> Option<[CellView; 4]> {
    let forwards: [CellView; 4] = std::array::from_fn(|step| CellView {
        z: cells[step].index() / LAYER % 4,
        kind_of_column: kind_of_column(cells[step].index()),
        state: (pattern >> (2 * step)) & 0b11,
    });
    let holds = |state: u8| forwards.iter().any(|cell| cell.state == state);
    let is_impossible = forwards
        .iter()
        .any(|cell| cell.z == 0 && cell.state == OUT_OF_REACH);
    if is_impossible || holds(PIECE) == holds(PIECE + 1) {
        return None;
    }
    let mut backwards = forwards;
    backwards.reverse();
    Some(forwards.min(backwards))
}

/// One line through a cell.
#[derive(Clone, Copy)]
struct Crossing {
    line: u16,
    /// Which of the [`Geometry::features`] the line has.
    class: u8,
    /// Of the cell's two bits in the line's pattern.
    place: u8,
}

pub(crate) struct Geometry<const CUBES: usize, const WORDS: usize> {
    board: Board,
    lines: Lines<CUBES, WORDS>,
    /// By cell.
    crossings: Vec<Vec<Crossing>>,
    /// By line.
    classes: Vec<u8>,
    /// By class and pattern. Lines that a turn or a mirror exchanges share their features.
    features: Vec<[u16; 256]>,
}

impl<const CUBES: usize, const WORDS: usize> Geometry<CUBES, WORDS> {
    fn new(dimensions: usize) -> Self {
        let rules = Rules::new(Goal::Classic).with_placement(Placement::Gravity);
        let board = Board::of(4, dimensions, rules);
        let mut geometry = Self {
            board,
            lines: Lines::new(board),
            crossings: vec![Vec::new(); CUBES * CUBE],
            classes: Vec::new(),
            features: Vec::new(),
        };
        let mut features_by_view = FxHashMap::default();
        let mut classes_by_course = FxHashMap::default();
        for line in board.lines() {
            let cells = board.cells_of(line);
            let course: [(usize, usize); 4] = std::array::from_fn(|step| {
                let cell = cells[step].index();
                (cell / LAYER % 4, kind_of_column(cell))
            });
            let class = *classes_by_course.entry(course).or_insert_with(|| {
                geometry.features.push(std::array::from_fn(|pattern| {
                    let unused = (BIAS + 1 + features_by_view.len()) as u16;
                    match view_of_line(cells, pattern as u8) {
                        Some(view) => *features_by_view.entry(view).or_insert(unused),
                        None => UNSEEN,
                    }
                }));
                geometry.features.len() as u8 - 1
            });
            geometry.classes.push(class);
            for (step, cell) in cells.iter().enumerate() {
                geometry.crossings[cell.index()].push(Crossing {
                    line: line.index() as u16,
                    class,
                    place: 2 * step as u8,
                });
            }
        }
        assert!(BIAS + features_by_view.len() < LINE_FEATURES);
        geometry
    }
}

/// What differs between the two boards.
pub(crate) trait BuiltIn<const CUBES: usize, const WORDS: usize> {
    fn geometry() -> &'static Geometry<CUBES, WORDS>;
    fn network() -> &'static Network;
}

fn read_network(file: &Asset) -> Network {
    file.read(|text| Network::read(text, ScoreFour::FEATURES))
}

impl BuiltIn<1, 2> for ScoreFour {
    #[inline(always)]
    fn geometry() -> &'static Geometry<1, 2> {
        static GEOMETRY: LazyLock<Geometry<1, 2>> = LazyLock::new(|| Geometry::new(3));
        &GEOMETRY
    }

    fn network() -> &'static Network {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| read_network(&asset!("networks/4x4x4-gravity.txt")));
        &NETWORK
    }
}

impl BuiltIn<4, 9> for Cascade {
    #[inline(always)]
    fn geometry() -> &'static Geometry<4, 9> {
        static GEOMETRY: LazyLock<Geometry<4, 9>> = LazyLock::new(|| Geometry::new(4));
        &GEOMETRY
    }

    fn network() -> &'static Network {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| read_network(&asset!("networks/4x4x4x4-gravity.txt")));
        &NETWORK
    }
}

/// A set of the `LINES` lines takes `WORDS` words.
#[derive(Clone, Copy)]
pub(crate) struct Gravity<const CUBES: usize, const LINES: usize, const WORDS: usize> {
    /// The sum of the bias and the lines' rows, kept up move by move.
    lines: Hidden,
    patterns: [u8; LINES],
    stacks: Stacks<CUBES, WORDS>,
}

impl<const CUBES: usize, const LINES: usize, const WORDS: usize> Gravity<CUBES, LINES, WORDS>
where
    Self: BuiltIn<CUBES, WORDS>,
{
    /// Adds to a cell's state in each line through it, and exchanges the lines' old rows of the
    /// network for the new ones.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, cell: usize, change: u8, network: &Network) {
        let geometry = Self::geometry();
        let mut lines = self.lines;
        for crossing in &geometry.crossings[cell] {
            let features = &geometry.features[usize::from(crossing.class)];
            let pattern = &mut self.patterns[usize::from(crossing.line)];
            lines.subtract(network.row(features[usize::from(*pattern)].into()));
            *pattern += change << crossing.place;
            lines.add(network.row(features[usize::from(*pattern)].into()));
        }
        self.lines = lines;
    }

    /// One for each column that holds a threat.
    #[inline(always)]
    fn column_features(&self, mut each: impl FnMut(usize)) {
        /// Multiplying by this gathers two bits from each layer into the top byte.
        const GATHER: u64 = 1 << 56 | 1 << 42 | 1 << 28 | 1 << 14;
        for cube in 0..CUBES {
            let by_side = [0, 1].map(|side| self.stacks.threats(side, cube));
            let mut columns = columns_of(by_side[0] | by_side[1]);
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                columns &= columns - 1;
                let [first, second] = by_side.map(|threats| (threats >> column) & COLUMN);
                let threats = ((first | (second << 1)).wrapping_mul(GATHER) >> 56) as usize;
                let playable = (self.stacks.playable(cube) >> column) & COLUMN;
                let height = playable.trailing_zeros() as usize / LAYER;
                let kind = kind_of_column(cube * CUBE + column);
                each(LINE_FEATURES + kind * COLUMN_FEATURES + height * 256 + threats);
            }
        }
    }
}

impl<const CUBES: usize, const LINES: usize, const WORDS: usize> Bitboard
    for Gravity<CUBES, LINES, WORDS>
where
    Self: BuiltIn<CUBES, WORDS>,
{
    type Tactics = Stacks<CUBES, WORDS>;

    const FEATURES: usize = LINE_FEATURES + KINDS_OF_COLUMN * COLUMN_FEATURES;
    const GLANCE_DEPTH: u16 = if CUBES == 1 { 2 } else { 0 };

    fn board() -> Board {
        Self::geometry().board
    }

    fn built_in() -> &'static Network {
        Self::network()
    }

    fn empty(network: &Network) -> Self {
        let mut empty = Self {
            lines: *network.row(BIAS),
            patterns: [0; LINES],
            stacks: Stacks::empty(&Self::geometry().lines),
        };
        for cell in (0..CUBES * CUBE).filter(|cell| cell % CUBE < LAYER) {
            empty.advance(cell, PLAYABLE, network);
        }
        empty
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn with_piece(&self, us: usize, cell: usize, network: &Network) -> Self {
        let mut next = *self;
        next.stacks.put(us, cell);
        next.advance(cell, PIECE + us as u8 - PLAYABLE, network);
        if cell % CUBE + LAYER < CUBE {
            next.advance(cell + LAYER, PLAYABLE, network);
        }
        next
    }

    /// Gravity never sends play to a flat board.
    fn sent_to(self, _: Option<Flat>) -> Self {
        self
    }

    #[inline(always)]
    fn tactics(&self) -> &Self::Tactics {
        &self.stacks
    }

    fn features(&self, mut each: impl FnMut(usize)) {
        let geometry = Self::geometry();
        each(BIAS);
        for (&class, &pattern) in geometry.classes.iter().zip(&self.patterns) {
            let feature = geometry.features[usize::from(class)][usize::from(pattern)];
            if feature != UNSEEN {
                each(feature.into());
            }
        }
        self.column_features(each);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hidden(&self, network: &Network) -> Hidden {
        let mut hidden = self.lines;
        self.column_features(|feature| hidden.add(network.row(feature)));
        hidden
    }
}
