//! A strategy: X's move in each position where it has no win that is quick to find.

use std::{
    fmt,
    str::FromStr,
    sync::{LazyLock, OnceLock},
};

use rustc_hash::FxHashMap;

use crate::{
    engine::{
        board::{
            grid::Grid,
            symmetry::{Pieces, Symmetries},
        },
        data::{
            asset::{Asset, asset},
            format::{self, Cells, DataError},
        },
    },
    record::cell_name,
    rules::{Board, Cell, Position},
};

const KIND: &str = "strategy";

static FILES: [Asset; 7] = [
    asset!("strategies/3x3x3.txt"),
    asset!("strategies/3x3x3-no-centre.txt"),
    asset!("strategies/3x3x3x3.txt"),
    asset!("strategies/3x3x3x3-no-centre.txt"),
    asset!("strategies/3x3x3x3-relay.txt"),
    asset!("strategies/4x4x4.txt"),
    asset!("strategies/4x4x4x4.txt"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    board: Board,
    /// Each position is the least of its images, unless the strategy [is
    /// ordered](Self::is_ordered).
    entries: FxHashMap<Pieces, Cell>,
}

/// A game's moves, unless it began with pieces on the board or with a flat board to play in. Either
/// side may have moved first, since the rules treat both alike.
pub(crate) fn moves_from_empty_board(position: &Position) -> Option<&[Cell]> {
    match position.setup() {
        Some(setup) if !setup.x.is_empty() || !setup.o.is_empty() || setup.flat.is_some() => None,
        _ => Some(position.moves()),
    }
}

impl Strategy {
    /// Read on first use.
    pub fn built_in(board: Board) -> Option<&'static Self> {
        static READ: [OnceLock<Strategy>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let index = Self::index_of(board)?;
        Some(READ[index].get_or_init(|| FILES[index].read(str::parse)))
    }

    pub(crate) fn is_built_in(board: Board) -> bool {
        Self::index_of(board).is_some()
    }

    fn index_of(board: Board) -> Option<usize> {
        static BOARDS: LazyLock<Vec<Board>> =
            LazyLock::new(|| FILES.iter().map(|file| file.board(KIND)).collect());
        BOARDS.iter().position(|&known| known == board)
    }

    pub(crate) fn new(board: Board, entries: FxHashMap<Pieces, Cell>) -> Self {
        Self { board, entries }
    }

    pub(crate) fn insert(&mut self, grid: &Grid, cell: Cell) {
        let symmetries = Symmetries::of(self.board.shape());
        let (pieces, symmetry) = symmetries.least_of(grid);
        self.entries
            .entry(pieces)
            .or_insert(symmetries.image(symmetry, cell));
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// Under relay the order of the moves matters, so an entry lists each side's cells as they were
    /// played.
    pub fn is_ordered(&self) -> bool {
        self.board.rules().placement().sends_to_flat()
    }

    /// How an ordered strategy lists a game.
    pub(crate) fn in_order(position: &Position) -> Option<Pieces> {
        let moves = moves_from_empty_board(position)?;
        let first_players = moves.iter().step_by(2);
        let second_players = moves.iter().skip(1).step_by(2);
        Some(first_players.chain(second_players).copied().collect())
    }

    pub(crate) fn move_in_order(&self, position: &Position) -> Option<Cell> {
        self.entries.get(&Self::in_order(position)?).copied()
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// Each position with its move, those with the fewest pieces first.
    pub(crate) fn entries(&self) -> Vec<(&[Cell], Cell)> {
        let mut entries: Vec<_> = self
            .entries
            .iter()
            .map(|(pieces, &cell)| (&pieces[..], cell))
            .collect();
        entries.sort_unstable_by_key(|&(pieces, _)| (pieces.len(), pieces));
        entries
    }

    /// The entry for X's and O's cells, and the symmetry that takes them to it.
    pub(crate) fn entry(&self, x: &[Cell], o: &[Cell]) -> Option<(Cell, usize)> {
        // An entry does not record where X's cells end, so unequal numbers could match a wrong one.
        if x.len() != o.len() {
            return None;
        }
        let (pieces, symmetry) = Symmetries::of(self.board.shape()).least(x, o);
        Some((*self.entries.get(&pieces)?, symmetry))
    }
}

impl FromStr for Strategy {
    type Err = DataError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (board, rows) = format::read(text, KIND)?;
        let cells = Cells::new(board);
        let mut entries = FxHashMap::default();
        for row in rows {
            let [x, o, reply] = row.fields()?;
            let x = cells.list(&row, x)?;
            let o = cells.list(&row, o)?;
            let reply = cells.one(&row, reply)?;
            if x.len() != o.len() {
                return Err(row.error("X and O must have as many pieces as each other"));
            }
            if entries.insert([x, o].concat(), reply).is_some() {
                return Err(row.error("this position is already listed"));
            }
        }
        Ok(Self { board, entries })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.board.shape();
        format::write_header(f, KIND, self.board, "X's cells, O's cells, and X's move")?;
        for (pieces, cell) in self.entries() {
            let (x, o) = pieces.split_at(pieces.len() / 2);
            let x = format::list(shape, x);
            let o = format::list(shape, o);
            writeln!(f, "{x} {o} {}", cell_name(shape, cell))?;
        }
        Ok(())
    }
}
