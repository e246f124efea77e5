//! A board with moves played on it.

use std::cmp::Ordering;

use super::{Board, Cell, Flat, Goal, Line, Outcome, Placement, Player};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The cell belongs to a larger board.
    #[error("that cell is off the board")]
    OffBoard,
    /// The cell is the centre, under `no-centre`.
    #[error("the centre is banned in this game")]
    Banned,
    /// This side has a piece there.
    #[error("that cell is already occupied by {0}")]
    Occupied(Player),
    /// The cell is outside the flat board that the last move named, under `relay`.
    #[error("the last move sent play to the flat board z={} w={}", z + 1, w + 1)]
    WrongBoard {
        /// That board's z, from 0.
        z: usize,
        /// That board's w, from 0.
        w: usize,
    },
    /// The cell below is empty, under `gravity`.
    #[error("a piece cannot rest there while the cell below it is empty")]
    Unsupported,
}

/// The moves so far, and all that follows from them. Always reachable by legal play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    moves: Vec<Cell>,
    owners: Vec<Option<Player>>,
    pieces_on_line: Vec<[u8; 2]>,
    scores: [usize; 2],
}

impl Position {
    /// The empty board, X to move.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            moves: Vec::new(),
            owners: vec![None; board.shape().cell_count()],
            pieces_on_line: vec![[0; 2]; board.line_count()],
            scores: [0; 2],
        }
    }

    /// The position after these moves, from the empty board.
    pub fn from_moves(board: Board, moves: &[Cell]) -> Result<Self, IllegalMove> {
        let mut position = Self::new(board);
        moves.iter().try_for_each(|&cell| position.play(cell))?;
        Ok(position)
    }

    /// The shape and rules.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The moves so far, X's first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Whose piece is on a cell.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners.get(cell.index()).copied().flatten()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.outcome()
            .is_none()
            .then(|| Player::at_ply(self.moves.len()))
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let full = self.moves.len() == self.board.playable_count();
        let leader = match self.scores[0].cmp(&self.scores[1]) {
            Ordering::Greater => Some(Player::X),
            Ordering::Less => Some(Player::O),
            Ordering::Equal => None,
        };
        match (self.board.rules().goal(), leader) {
            (Goal::Classic, Some(leader)) => Some(Outcome::Win(leader)),
            (Goal::Misere, Some(leader)) => Some(Outcome::Win(leader.opponent())),
            _ => full.then(|| leader.map_or(Outcome::Draw, Outcome::Win)),
        }
    }

    /// How many lines a side has completed.
    pub fn score(&self, player: Player) -> usize {
        self.scores[player.index()]
    }

    /// How many of a side's pieces lie on a line. Panics if the line is from a larger board.
    pub fn pieces_on(&self, line: Line, player: Player) -> usize {
        self.pieces_on_line[line.index()][player.index()].into()
    }

    /// The lines that a side has completed.
    pub fn completed_lines(&self, player: Player) -> impl Iterator<Item = Line> {
        self.board
            .lines()
            .filter(move |&line| self.pieces_on(line, player) == self.board.shape().width())
    }

    /// Every legal move, in order of index.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board
            .shape()
            .cells()
            .filter(|&cell| self.check(cell).is_ok())
    }

    /// Who would be playing this cell, or why it cannot be played.
    pub fn check(&self, cell: Cell) -> Result<Player, IllegalMove> {
        let mover = self.to_move().ok_or(IllegalMove::GameOver)?;
        match self.owners.get(cell.index()) {
            None => Err(IllegalMove::OffBoard),
            Some(&Some(owner)) => Err(IllegalMove::Occupied(owner)),
            Some(None) if self.board.banned() == Some(cell) => Err(IllegalMove::Banned),
            Some(None) if self.landing(cell) != Some(cell) => Err(IllegalMove::Unsupported),
            Some(None) => match (self.sent_to(), self.board.shape()) {
                (Some(flat), shape) if flat != shape.flat_of(cell) => {
                    Err(IllegalMove::WrongBoard {
                        z: flat.0 % shape.width(),
                        w: flat.0 / shape.width(),
                    })
                }
                _ => Ok(mover),
            },
        }
    }

    /// Where a piece put on this cell would come to rest: `None` only under `gravity`, when its
    /// column is full.
    pub(crate) fn landing(&self, cell: Cell) -> Option<Cell> {
        if self.board.rules().placement() != Placement::Gravity {
            return Some(cell);
        }
        self.board
            .shape()
            .column_of(cell)
            .find(|&cell| self.owner(cell).is_none())
    }

    /// The flat board that the next move must be in, if there is one.
    pub(crate) fn sent_to(&self) -> Option<Flat> {
        let last = self
            .moves
            .last()
            .filter(|_| self.board.rules().placement() == Placement::Relay)?;
        let flat = self.board.shape().flat_named_by(*last);
        let is_playable =
            |cell: Cell| self.owner(cell).is_none() && self.board.banned() != Some(cell);
        self.board
            .shape()
            .cells_in(flat)
            .any(is_playable)
            .then_some(flat)
    }

    /// Plays a move for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.check(cell)?;
        self.owners[cell.index()] = Some(mover);
        self.moves.push(cell);
        for line in self.board.lines_through(cell) {
            let pieces = &mut self.pieces_on_line[line.index()][mover.index()];
            *pieces += 1;
            self.scores[mover.index()] +=
                usize::from(usize::from(*pieces) == self.board.shape().width());
        }
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        let mover = Player::at_ply(self.moves.len());
        self.owners[cell.index()] = None;
        for line in self.board.lines_through(cell) {
            let pieces = &mut self.pieces_on_line[line.index()][mover.index()];
            self.scores[mover.index()] -=
                usize::from(usize::from(*pieces) == self.board.shape().width());
            *pieces -= 1;
        }
        Some(cell)
    }
}
