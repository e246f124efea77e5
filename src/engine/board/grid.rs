//! The position as the searches hold it: unchecked, able to pass, and with its lines sorted by how
//! full they are.

use super::{
    bits::{CellSet, LineSet},
    legal::LegalMoves,
};
use crate::rules::{Board, Cell, Diagram, Line, LineEffect, Player, Position, Technique};

pub(crate) const MAX_CELLS: usize = 625;
pub(crate) const MAX_WIDTH: usize = 5;

/// SplitMix64's finaliser.
pub(crate) const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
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
/// In the key when O is to move.
const TURN_KEY: u64 = scramble(u64::MAX);
const EMPTY_BOARD_KEY: u64 = scramble(!1);

/// A line is *open* for a player while the other has no piece on it, and *lacks* the pieces that
/// would complete it.
#[derive(Clone)]
pub(crate) struct Grid {
    board: Board,
    // These two follow from the rules. They are kept because every node asks for them.
    line_effect: LineEffect,
    has_runs: bool,
    mover: Player,
    key: u64,
    free: CellSet,
    free_count: usize,
    legal_moves: LegalMoves,
    owned: [CellSet; 2],
    /// X's and O's, on each line.
    pieces: Vec<[u8; 2]>,
    /// By player, and by how many pieces they lack.
    open: [[LineSet; MAX_WIDTH + 1]; 2],
    open_counts: [[i32; MAX_WIDTH + 1]; 2],
}

impl Grid {
    pub(crate) fn new(position: &Position) -> Self {
        let mut grid = Self::at_start(position);
        for &cell in position.moves() {
            grid.play(cell);
        }
        grid
    }

    /// The position before its first move.
    pub(crate) fn at_start(position: &Position) -> Self {
        match position.setup() {
            Some(setup) => Self::from_diagram(position.board(), setup),
            None => Self::empty(position.board()),
        }
    }

    /// The diagram must be one that the rules accept.
    pub(crate) fn from_diagram(board: Board, diagram: &Diagram) -> Self {
        let mut grid = Self::empty(board);
        for player in Player::BOTH {
            grid.give_turn_to(player);
            for &cell in diagram.pieces(player) {
                grid.put(cell);
            }
        }
        grid.give_turn_to(diagram.to_move);
        grid.legal_moves.start_in(diagram.flat);
        grid
    }

    /// With X to move.
    pub(crate) fn empty(board: Board) -> Self {
        let mut grid = Self {
            board,
            line_effect: board.rules().goal().line_effect(),
            has_runs: board.rules().allows(Technique::Runs),
            mover: Player::X,
            key: EMPTY_BOARD_KEY,
            free: board.playable_cells().collect(),
            free_count: board.playable_count(),
            legal_moves: LegalMoves::new(board),
            owned: [CellSet::EMPTY; 2],
            pieces: vec![[0; 2]; board.line_count()],
            open: [[LineSet::EMPTY; MAX_WIDTH + 1]; 2],
            open_counts: [[0; MAX_WIDTH + 1]; 2],
        };
        let width = board.shape().width();
        for side in 0..2 {
            grid.open[side][width] = (0..board.line_count()).collect();
            grid.open_counts[side][width] = board.line_count() as i32;
        }
        grid
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn line_effect(&self) -> LineEffect {
        self.line_effect
    }

    pub(crate) fn line_wins(&self) -> bool {
        self.line_effect == LineEffect::Wins
    }

    pub(crate) fn width(&self) -> usize {
        self.board.shape().width()
    }

    pub(crate) fn mover(&self) -> Player {
        self.mover
    }

    /// Whether a line wins and every threat is a real one, so that runs of threats decide the game.
    pub(crate) fn has_runs(&self) -> bool {
        self.has_runs
    }

    /// A hash of the pieces, the turn, and the board sent to.
    pub(crate) fn key(&self) -> u64 {
        match self.legal_moves.named() {
            Some(flat) => self.key ^ scramble(TURN_KEY + flat.0 as u64),
            None => self.key,
        }
    }

    pub(crate) fn legal(&self) -> CellSet {
        self.legal_moves.cells(&self.free)
    }

    pub(crate) fn legal_after(&self, cell: Cell) -> CellSet {
        self.legal_moves.cells_after(&self.free, cell)
    }

    /// A legal move that wins on the spot by making a line.
    pub(crate) fn winning_move(&self) -> Option<Cell> {
        if !self.line_wins() || !self.has_threat(self.mover) {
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

    /// A line's empty cells.
    pub(crate) fn gaps(&self, line: Line) -> impl Iterator<Item = Cell> {
        self.board
            .cells_of(line)
            .iter()
            .copied()
            .filter(|cell| self.free.contains(cell.index()))
    }

    /// The cells that would complete a line for a player.
    pub(crate) fn completions(&self, player: Player) -> CellSet {
        let mut cells = CellSet::EMPTY;
        if self.has_threat(player) {
            for line in self.open_lines(player, 1) {
                for gap in self.gaps(line) {
                    cells.insert(gap.index());
                }
            }
        }
        cells
    }

    /// One of the [`completions`](Self::completions).
    pub(crate) fn completion(&self, player: Player) -> Option<Cell> {
        if !self.has_threat(player) {
            return None;
        }
        let line = self.open_lines(player, 1).next()?;
        self.gaps(line).next()
    }

    /// Whether a player has a line that lacks one piece, within reach or not.
    pub(crate) fn has_threat(&self, player: Player) -> bool {
        self.open_count(player, 1) > 0
    }

    pub(crate) fn has_line(&self, player: Player) -> bool {
        self.open_count(player, 0) > 0
    }

    /// The cells where a player would make two threats at once along these lines.
    pub(crate) fn forks(&self, player: Player, among: &LineSet) -> CellSet {
        let mut once = CellSet::EMPTY;
        let mut twice = CellSet::EMPTY;
        let pairs = *self.open(player, 2) & *among;
        for line in pairs.iter().map(Line::from_index) {
            for gap in self.gaps(line) {
                if once.contains(gap.index()) {
                    twice.insert(gap.index());
                }
                once.insert(gap.index());
            }
        }
        twice
    }

    /// The Erdős–Selfridge criterion: false proves that a player can be kept from every line that
    /// lacks at most `moves` pieces.
    pub(crate) fn may_force_line(&self, player: Player, moves: usize) -> bool {
        // A line that lacks N pieces counts 2 to the power of -N, here scaled to whole numbers.
        const ONE: i32 = 1 << MAX_WIDTH;
        let mut potential = 0;
        for lacking in 1..=moves.min(MAX_WIDTH) {
            potential += self.open_count(player, lacking) * (ONE >> lacking);
        }
        if player == self.mover {
            potential *= 2;
        }
        potential >= ONE
    }

    /// The wins if there are any, and else the moves that do not lose on the spot. Where runs
    /// decide, a block counts as sensible even if two are needed.
    pub(crate) fn sensible_moves(&self) -> CellSet {
        let us = self.mover;
        let them = us.opponent();
        let legal = self.legal();
        match self.line_effect {
            LineEffect::Wins if self.winning_move().is_some() => self.completions(us) & legal,
            LineEffect::Wins if !self.has_threat(them) => legal,
            LineEffect::Wins if self.has_runs => self.completions(them),
            LineEffect::Wins => self.legal_moves.denying(&self.free, self.completions(them)),
            LineEffect::Loses => legal - self.completions(us),
            LineEffect::Scores => legal,
        }
    }

    pub(crate) fn pass(&mut self) {
        self.mover = self.mover.opponent();
        self.key ^= TURN_KEY;
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.free.contains(cell.index()));
        self.put(cell);
        self.pass();
    }

    pub(crate) fn undo(&mut self, cell: Cell) {
        self.pass();
        self.lift(cell);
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

    fn give_turn_to(&mut self, player: Player) {
        if self.mover != player {
            self.pass();
        }
    }

    /// Adds a piece of the side to move.
    fn put(&mut self, cell: Cell) {
        let us = self.mover.index();
        let them = self.mover.opponent().index();
        let width = self.width();
        self.toggle_piece(cell);
        self.free_count -= 1;
        self.legal_moves.play(cell);
        for line in self.board.lines_through(cell) {
            let line = line.index();
            let ours = usize::from(self.pieces[line][us]);
            let theirs = usize::from(self.pieces[line][them]);
            self.pieces[line][us] += 1;
            if theirs == 0 {
                self.remove_open(us, width - ours, line);
                self.add_open(us, width - ours - 1, line);
            }
            if ours == 0 {
                self.remove_open(them, width - theirs, line);
            }
        }
    }

    /// Undoes [`put`](Self::put).
    fn lift(&mut self, cell: Cell) {
        let us = self.mover.index();
        let them = self.mover.opponent().index();
        let width = self.width();
        self.toggle_piece(cell);
        self.free_count += 1;
        self.legal_moves.undo(cell);
        for line in self.board.lines_through(cell) {
            let line = line.index();
            self.pieces[line][us] -= 1;
            let ours = usize::from(self.pieces[line][us]);
            let theirs = usize::from(self.pieces[line][them]);
            if theirs == 0 {
                self.add_open(us, width - ours, line);
                self.remove_open(us, width - ours - 1, line);
            }
            if ours == 0 {
                self.add_open(them, width - theirs, line);
            }
        }
    }

    #[inline(always)]
    fn toggle_piece(&mut self, cell: Cell) {
        let us = self.mover.index();
        self.key ^= PIECE_KEYS[cell.index()][us];
        self.free.toggle(cell.index());
        self.owned[us].toggle(cell.index());
    }

    #[inline(always)]
    fn add_open(&mut self, side: usize, lacking: usize, line: usize) {
        self.open[side][lacking].toggle(line);
        self.open_counts[side][lacking] += 1;
    }

    #[inline(always)]
    fn remove_open(&mut self, side: usize, lacking: usize, line: usize) {
        self.open[side][lacking].toggle(line);
        self.open_counts[side][lacking] -= 1;
    }
}
