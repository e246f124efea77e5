//! A board with moves played on it.

use super::{
    Board, Cell, Diagram, DiagramError, Flat, IllegalMove, Line, Occupancy, Outcome, Player,
    diagram,
};

/// A start, the legal moves played since, and all that follows from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    setup: Option<Diagram>,
    moves: Vec<Cell>,
    owners: Vec<Option<Player>>,
    pieces_on_line: Vec<[u8; 2]>,
    scores: [usize; 2],
    piece_count: usize,
    turn: Player,
    // These two follow from the rest. They are kept because every check of a move needs them.
    outcome: Option<Outcome>,
    sent_to: Option<Flat>,
}

impl Position {
    /// The empty board, X to move.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            setup: None,
            moves: Vec::new(),
            owners: vec![None; board.shape().cell_count()],
            pieces_on_line: vec![[0; 2]; board.line_count()],
            scores: [0; 2],
            piece_count: 0,
            turn: Player::X,
            outcome: None,
            sent_to: None,
        }
    }

    /// The position after these moves, from the empty board.
    pub fn from_moves(board: Board, moves: &[Cell]) -> Result<Self, IllegalMove> {
        let mut position = Self::new(board);
        for &cell in moves {
            position.play(cell)?;
        }
        Ok(position)
    }

    /// The position that a diagram shows, with no moves played. The sides may have any numbers of
    /// pieces, and the game may be over already.
    pub fn from_diagram(board: Board, diagram: &Diagram) -> Result<Self, DiagramError> {
        diagram::check(board, diagram)?;
        let mut position = Self::new(board);
        for player in Player::BOTH {
            for &cell in diagram.pieces(player) {
                position.put(cell, player);
            }
        }

        let check_piece = board.rules().placement().rule().check_piece;
        for &cell in diagram.x.iter().chain(&diagram.o) {
            position.with_occupancy(|occupancy| check_piece(occupancy, cell))?;
        }
        let both_have_lines = position.scores.iter().all(|&score| score > 0);
        if both_have_lines && board.rules().goal().ends_at_first_line() {
            return Err(DiagramError::BothHaveLines);
        }

        position.turn = diagram.to_move;
        position.outcome = position.judge();
        position.sent_to = diagram.flat.filter(|&flat| position.has_room_in(flat));
        // Read back, so that diagrams that mean the same give equal positions.
        let setup = position.diagram();
        if setup != Diagram::default() {
            position.setup = Some(setup);
        }
        Ok(position)
    }

    /// A picture of any pieces on any of the board's cells, for an editor. It never has a result,
    /// and is not to be played on.
    #[cfg(feature = "gui")]
    pub(crate) fn sketch(board: Board, diagram: &Diagram) -> Self {
        let mut position = Self::new(board);
        for player in Player::BOTH {
            for &cell in diagram.pieces(player) {
                position.put(cell, player);
            }
        }
        position.turn = diagram.to_move;
        position.sent_to = diagram.flat.filter(|&flat| position.has_room_in(flat));
        position
    }

    /// The present pieces, in order of index, and whose turn it is or would be.
    pub fn diagram(&self) -> Diagram {
        Diagram {
            x: self.pieces(Player::X).collect(),
            o: self.pieces(Player::O).collect(),
            to_move: self.turn,
            flat: self.sent_to(),
        }
    }

    /// The diagram that the game started from, or `None` for the empty board with X to move.
    pub fn setup(&self) -> Option<&Diagram> {
        self.setup.as_ref()
    }

    /// The position before the first move.
    pub fn start(&self) -> Self {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start
    }

    /// Who plays once `ply` moves have been made since the start.
    pub fn mover_at(&self, ply: usize) -> Player {
        let first = self.setup().map_or(Player::X, |setup| setup.to_move);
        if ply.is_multiple_of(2) {
            first
        } else {
            first.opponent()
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The cells that hold a side's pieces, in order of index.
    pub fn pieces(&self, player: Player) -> impl Iterator<Item = Cell> {
        let cells = self.board.shape().cells();
        cells.filter(move |&cell| self.owner(cell) == Some(player))
    }

    /// How many pieces are on the board, those of the set-up included.
    pub fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// The shape and rules.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The moves since the start. The pieces of a set-up are not among them.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Whose piece is on a cell.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners.get(cell.index()).copied().flatten()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.outcome().is_none().then_some(self.turn)
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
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
            None => return Err(IllegalMove::OffBoard),
            Some(&Some(owner)) => return Err(IllegalMove::Occupied(owner)),
            Some(None) => {}
        }
        if self.board.banned() == Some(cell) {
            return Err(IllegalMove::Banned);
        }
        let placement = self.board.rules().placement();
        self.with_occupancy(|occupancy| placement.check(occupancy, cell))?;
        Ok(mover)
    }

    /// Where a piece put on this cell would come to rest. That is the cell itself unless pieces
    /// fall, and `None` if they do and its column is full.
    pub fn landing(&self, cell: Cell) -> Option<Cell> {
        match self.board.rules().placement().rule().landing {
            Some(landing) => self.with_occupancy(|occupancy| landing(occupancy, cell)),
            None => Some(cell),
        }
    }

    /// The flat board that the next move must be in, if there is one.
    pub fn sent_to(&self) -> Option<Flat> {
        self.sent_to
    }

    /// Plays a move for the side to move. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.check(cell)?;
        self.put(cell, mover);
        self.moves.push(cell);
        self.turn = mover.opponent();
        self.outcome = self.judge();
        self.sent_to = self.flat_after_last_move();
        Ok(())
    }

    /// Takes back the last move, and returns it. The pieces of a set-up stay.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.turn = self.turn.opponent();
        self.lift(cell, self.turn);
        self.outcome = None;
        self.sent_to = self.flat_after_last_move();
        Some(cell)
    }

    fn judge(&self) -> Option<Outcome> {
        let is_full = self.piece_count == self.board.playable_count();
        (self.board.rules().goal().rule().outcome)(self.scores, is_full)
    }

    fn flat_after_last_move(&self) -> Option<Flat> {
        let flat_named_by = self.board.rules().placement().rule().flat_named_by?;
        let flat = match self.moves.last() {
            Some(&last) => flat_named_by(self.board.shape(), last),
            None => self.setup()?.flat?,
        };
        self.has_room_in(flat).then_some(flat)
    }

    fn has_room_in(&self, flat: Flat) -> bool {
        let mut cells = self.board.shape().cells_in(flat);
        cells.any(|cell| self.owner(cell).is_none() && self.board.banned() != Some(cell))
    }

    /// Puts a question to the placement, which sees only which cells are taken.
    fn with_occupancy<T>(&self, question: impl FnOnce(&Occupancy<'_>) -> T) -> T {
        question(&Occupancy {
            shape: self.board.shape(),
            banned: self.board.banned(),
            is_taken: &|cell| self.owner(cell).is_some(),
            sent_to: self.sent_to,
        })
    }

    fn put(&mut self, cell: Cell, player: Player) {
        self.owners[cell.index()] = Some(player);
        self.piece_count += 1;
        for line in self.board.lines_through(cell) {
            let pieces = &mut self.pieces_on_line[line.index()][player.index()];
            *pieces += 1;
            if usize::from(*pieces) == self.board.shape().width() {
                self.scores[player.index()] += 1;
            }
        }
    }

    fn lift(&mut self, cell: Cell, player: Player) {
        self.owners[cell.index()] = None;
        self.piece_count -= 1;
        for line in self.board.lines_through(cell) {
            let pieces = &mut self.pieces_on_line[line.index()][player.index()];
            if usize::from(*pieces) == self.board.shape().width() {
                self.scores[player.index()] -= 1;
            }
            *pieces -= 1;
        }
    }
}
