//! A strategy: X's move in each position where it has no win that is quick to find.

use std::{fmt, str::FromStr, sync::OnceLock};

use rustc_hash::FxHashMap;

use crate::{
    engine::{
        board::{
            grid::Grid,
            symmetry::{Pieces, Symmetries},
        },
        data::format::{self, Cells, DataError},
    },
    record::cell_name,
    rules::{Board, Cell, Placement, Player, Position},
};

const KIND: &str = "strategy";

/// By shape and rules, as they are written.
static BUILT_IN: [(&str, &str); 7] = [
    (
        "3x3x3 classic",
        include_str!("../../../assets/strategies/3x3x3.txt"),
    ),
    (
        "3x3x3 classic,no-centre",
        include_str!("../../../assets/strategies/3x3x3-no-centre.txt"),
    ),
    (
        "3x3x3x3 classic",
        include_str!("../../../assets/strategies/3x3x3x3.txt"),
    ),
    (
        "3x3x3x3 classic,no-centre",
        include_str!("../../../assets/strategies/3x3x3x3-no-centre.txt"),
    ),
    (
        "3x3x3x3 relay",
        include_str!("../../../assets/strategies/3x3x3x3-relay.txt"),
    ),
    (
        "4x4x4 classic",
        include_str!("../../../assets/strategies/4x4x4.txt"),
    ),
    (
        "4x4x4x4 classic",
        include_str!("../../../assets/strategies/4x4x4x4.txt"),
    ),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    board: Board,
    /// Each position is the least of its images, unless the strategy [is
    /// ordered](Self::is_ordered).
    entries: FxHashMap<Pieces, Cell>,
}

/// What a strategy proves of a position that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StrategyStatus {
    WonBy(Cell),
    WonByRun,
    /// X had a run, and has made only threats since. That proves nothing, but is worth a long look.
    Running,
    /// O is to move.
    Lost,
}

impl Strategy {
    /// Read on first use.
    pub fn built_in(board: Board) -> Option<&'static Self> {
        static READ: [OnceLock<Option<Strategy>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let index = Self::index_of(board)?;
        READ[index]
            .get_or_init(|| BUILT_IN[index].1.parse().ok())
            .as_ref()
    }

    pub(crate) fn is_built_in(board: Board) -> bool {
        Self::index_of(board).is_some()
    }

    fn index_of(board: Board) -> Option<usize> {
        let name = format!("{} {}", board.shape(), board.rules());
        BUILT_IN.iter().position(|&(known, _)| known == name)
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
        self.board.rules().placement() == Placement::Relay
    }

    pub(crate) fn in_order(position: &Position) -> Pieces {
        [0, 1]
            .into_iter()
            .flat_map(|first| position.moves().iter().copied().skip(first).step_by(2))
            .collect()
    }

    pub(crate) fn move_in_order(&self, position: &Position) -> Option<Cell> {
        self.entries.get(&Self::in_order(position)).copied()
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
        let (pieces, symmetry) = Symmetries::of(self.board.shape()).least(x, o);
        Some((*self.entries.get(&pieces)?, symmetry))
    }

    /// Follows the game from its start, and gives `None` if X has left the strategy and not come
    /// back to it.
    pub(crate) fn standing(&self, position: &Position) -> Option<StrategyStatus> {
        let symmetries = Symmetries::of(self.board.shape());
        let mut grid = Grid::from_moves(self.board, []);
        let mut standing = self.standing_of_x(&grid, false);
        for &cell in position.moves() {
            let planned = match standing {
                Some(StrategyStatus::WonBy(planned)) => {
                    Some(grid.after(planned, |grid| symmetries.least_of(grid).0))
                }
                _ => None,
            };
            grid.play(cell);
            let was_running = matches!(
                standing,
                Some(StrategyStatus::WonByRun | StrategyStatus::Running)
            );
            standing = match grid.mover() {
                Player::X => {
                    let known = self.standing_of_x(&grid, standing == Some(StrategyStatus::Lost));
                    known.or(was_running.then_some(StrategyStatus::Running))
                }
                Player::O if was_running => {
                    grid.completion(Player::X).map(|_| StrategyStatus::Running)
                }
                Player::O => planned
                    .filter(|planned| *planned == symmetries.least_of(&grid).0)
                    .map(|_| StrategyStatus::Lost),
            };
        }
        standing
    }

    fn standing_of_x(&self, grid: &Grid, is_won: bool) -> Option<StrategyStatus> {
        /// No strategy has an entry this late, which spares long games the lookups.
        const MOST_PIECES: usize = 64;
        if let Some(cell) = grid
            .completion(Player::X)
            .or_else(|| grid.completion(Player::O))
        {
            return is_won.then_some(StrategyStatus::WonBy(cell));
        }
        let [x, o] = Player::BOTH.map(|player| grid.cells_owned(player).collect::<Vec<_>>());
        let Some((cell, symmetry)) = (2 * x.len() < MOST_PIECES)
            .then(|| self.entry(&x, &o))
            .flatten()
        else {
            return is_won.then_some(StrategyStatus::WonByRun);
        };
        let symmetries = Symmetries::of(self.board.shape());
        grid.free_cells()
            .find(|&free| symmetries.image(symmetry, free) == cell)
            .map(StrategyStatus::WonBy)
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
            let (x, o, reply) = (
                cells.list(&row, x)?,
                cells.list(&row, o)?,
                cells.one(&row, reply)?,
            );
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
        self.entries().into_iter().try_for_each(|(pieces, cell)| {
            let (x, o) = pieces.split_at(pieces.len() / 2);
            writeln!(
                f,
                "{} {} {}",
                format::list(shape, x),
                format::list(shape, o),
                cell_name(shape, cell)
            )
        })
    }
}
