//! The position as the searches hold it: unchecked, able to pass, and with its lines sorted by how
//! full they are.

use super::{
    bits::{CellSet, LineSet},
    legal::LegalCells,
    technique::Technique,
};
use crate::rules::{Board, Cell, Goal, Line, Player, Position};

pub(crate) const MAX_CELLS: usize = 625;
pub(crate) const MAX_WIDTH: usize = 5;

/// SplitMix64's finaliser.
pub(crate) const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// Zobrist keys, by cell and player.
pub(crate) static PIECE_KEYS: [[u64; 2]; MAX_CELLS] = {
    let mut keys = [[0; 2]; MAX_CELLS];
    let mut index = 0;
    while index < 2 * MAX_CELLS {
        keys[index / 2][index % 2] = scramble(index as u64);
        index += 1;
    }
    keys
};
const TURN_KEY: u64 = scramble(u64::MAX);

/// A line is *open* for a player while the other has no piece on it, and *lacks* the pieces that
/// would complete it.
#[derive(Clone)]
pub(crate) struct Grid {
    board: Board,
    mover: Player,
    key: u64,
    free: CellSet,
    free_count: usize,
    legal_cells: LegalCells,
    owned: [CellSet; 2],
    pieces: Vec<[u8; 2]>,
    /// By player, and by how many pieces they lack.
    open: [[LineSet; MAX_WIDTH + 1]; 2],
    open_counts: [[i32; MAX_WIDTH + 1]; 2],
}

impl Grid {
    pub(crate) fn new(position: &Position) -> Self {
        Self::from_moves(position.board(), position.moves().iter().copied())
    }

    pub(crate) fn from_moves(board: Board, moves: impl IntoIterator<Item = Cell>) -> Self {
        let mut grid = Self {
            board,
            mover: Player::X,
            key: scramble(!1),
            free: board.playable_cells().map(Cell::index).collect(),
            free_count: board.playable_count(),
            legal_cells: LegalCells::new(board),
            owned: [CellSet::EMPTY; 2],
            pieces: vec![[0; 2]; board.line_count()],
            open: [[LineSet::EMPTY; MAX_WIDTH + 1]; 2],
            open_counts: [[0; MAX_WIDTH + 1]; 2],
        };
        for side in 0..2 {
            grid.open[side][board.shape().width()] = (0..board.line_count()).collect();
            grid.open_counts[side][board.shape().width()] = board.line_count() as i32;
        }
        moves.into_iter().for_each(|cell| grid.play(cell));
        grid
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn goal(&self) -> Goal {
        self.board.rules().goal()
    }

    pub(crate) fn width(&self) -> usize {
        self.board.shape().width()
    }

    pub(crate) fn mover(&self) -> Player {
        self.mover
    }

    /// Whether a line wins and every threat is a real one, so that runs of threats decide the game.
    pub(crate) fn has_runs(&self) -> bool {
        Technique::Runs.holds_for(self.board.rules())
    }

    /// A hash of the pieces, the turn, and the board sent to.
    pub(crate) fn key(&self) -> u64 {
        self.legal_cells.named().map_or(self.key, |flat| {
            self.key ^ scramble(TURN_KEY + flat.0 as u64)
        })
    }

    pub(crate) fn legal(&self) -> CellSet {
        self.legal_cells.cells(&self.free)
    }

    pub(crate) fn legal_after(&self, cell: Cell) -> CellSet {
        self.legal_cells.cells_after(self.board, &self.free, cell)
    }

    /// Under gravity, the lines whose every cell can be played from the start.
    pub(crate) fn floor_lines(&self) -> Option<&LineSet> {
        self.legal_cells.floor_lines()
    }

    /// A legal move that wins on the spot by making a line.
    pub(crate) fn winning_move(&self) -> Option<Cell> {
        if self.goal() != Goal::Classic || self.open_count(self.mover, 1) == 0 {
            return None;
        }
        (self.completions(self.mover) & self.legal()).cells().next()
    }

    pub(crate) fn free(&self) -> &CellSet {
        &self.free
    }

    pub(crate) fn free_count(&self) -> usize {
        self.free_count
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.free.cells()
    }

    pub(crate) fn cells_owned(&self, player: Player) -> impl Iterator<Item = Cell> {
        self.owned[player.index()].cells()
    }

    /// Through the centre of the board.
    pub(crate) fn opposite(&self, cell: Cell) -> Cell {
        Cell::from_index(self.board.shape().cell_count() - 1 - cell.index())
    }

    pub(crate) fn owns(&self, player: Player, cell: Cell) -> bool {
        self.owned[player.index()].contains(cell.index())
    }

    /// X's pieces on a line, and O's.
    pub(crate) fn pieces_on(&self, line: Line) -> [u8; 2] {
        self.pieces[line.index()]
    }

    pub(crate) fn open(&self, player: Player, lacking: usize) -> &LineSet {
        &self.open[player.index()][lacking]
    }

    pub(crate) fn open_count(&self, player: Player, lacking: usize) -> i32 {
        self.open_counts[player.index()][lacking]
    }

    pub(crate) fn open_lines(&self, player: Player, lacking: usize) -> impl Iterator<Item = Line> {
        self.open(player, lacking).iter().map(Line::from_index)
    }

    pub(crate) fn gaps(&self, line: Line) -> impl Iterator<Item = Cell> {
        self.board
            .cells_of(line)
            .iter()
            .copied()
            .filter(|cell| self.free.contains(cell.index()))
    }

    /// The cells that would complete a line for a player.
    pub(crate) fn completions(&self, player: Player) -> CellSet {
        if self.open_count(player, 1) == 0 {
            return CellSet::EMPTY;
        }
        self.open_lines(player, 1)
            .flat_map(|line| self.gaps(line))
            .map(Cell::index)
            .collect()
    }

    pub(crate) fn completion(&self, player: Player) -> Option<Cell> {
        (self.open_count(player, 1) > 0)
            .then(|| self.gaps(self.open_lines(player, 1).next()?).next())?
    }

    /// The cells where a player would make two threats at once along these lines.
    pub(crate) fn forks(&self, player: Player, among: &LineSet) -> CellSet {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        let pairs = *self.open(player, 2) & *among;
        for cell in pairs
            .iter()
            .flat_map(|line| self.gaps(Line::from_index(line)))
            .map(Cell::index)
        {
            if !once.contains(cell) {
                once.toggle(cell);
            } else if !twice.contains(cell) {
                twice.toggle(cell);
            }
        }
        twice
    }

    /// The Erdős–Selfridge criterion: false proves that a player can be kept from every line that
    /// lacks at most `moves` pieces.
    pub(crate) fn may_force_line(&self, player: Player, moves: usize) -> bool {
        let potential: i32 = (1..=moves.min(MAX_WIDTH))
            .map(|lacking| self.open_count(player, lacking) << (MAX_WIDTH - lacking))
            .sum();
        potential << usize::from(player == self.mover) >= 1 << MAX_WIDTH
    }

    /// The wins if there are any, and else the moves that do not lose on the spot. Where runs
    /// decide, a block counts as sensible even if two are needed.
    pub(crate) fn sensible_moves(&self) -> CellSet {
        let (us, them, legal) = (self.mover, self.mover.opponent(), self.legal());
        match self.goal() {
            Goal::Classic if self.winning_move().is_some() => self.completions(us) & legal,
            Goal::Classic if self.open_count(them, 1) > 0 => {
                let threats = self.completions(them);
                if self.has_runs() {
                    threats
                } else {
                    self.legal_cells.denying(self.board, &self.free, threats)
                }
            }
            Goal::Classic | Goal::MostLines => legal,
            Goal::Misere => legal - self.completions(us),
        }
    }

    pub(crate) fn pass(&mut self) {
        self.mover = self.mover.opponent();
        self.key ^= TURN_KEY;
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.free.contains(cell.index()));
        self.change::<true>(cell);
        self.pass();
    }

    pub(crate) fn undo(&mut self, cell: Cell) {
        self.pass();
        self.change::<false>(cell);
    }

    /// Looks at the position after a move.
    pub(crate) fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(cell);
        let seen = look(self);
        self.undo(cell);
        seen
    }

    /// Looks at the position as if it were the other side's turn.
    pub(crate) fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.pass();
        let seen = look(self);
        self.pass();
        seen
    }

    fn change<const ADD: bool>(&mut self, cell: Cell) {
        let (us, them, width) = (
            self.mover.index(),
            self.mover.opponent().index(),
            self.width(),
        );
        let sign = if ADD { 1 } else { -1 };
        self.key ^= PIECE_KEYS[cell.index()][us];
        self.free.toggle(cell.index());
        self.legal_cells.change::<ADD>(self.board, cell);
        self.owned[us].toggle(cell.index());
        self.free_count = self.free_count.wrapping_add_signed(-sign as isize);
        for line in self
            .board
            .lines_through(cell)
            .iter()
            .map(|line| line.index())
        {
            let pieces = &mut self.pieces[line];
            // Both as they are without this piece.
            let (ours, theirs) = (
                usize::from(pieces[us]) - usize::from(!ADD),
                usize::from(pieces[them]),
            );
            pieces[us] = (ours + usize::from(ADD)) as u8;
            let mut shift = |side: usize, lacking: usize, change: i32| {
                self.open[side][lacking].toggle(line);
                self.open_counts[side][lacking] += change;
            };
            if theirs == 0 {
                shift(us, width - ours, -sign);
                shift(us, width - ours - 1, sign);
            }
            if ours == 0 {
                shift(them, width - theirs, -sign);
            }
        }
    }
}
