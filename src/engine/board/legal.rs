//! Which empty cells the placement rule lets the next move reach.
//!
//! Asking the rule about every cell is right for any placement, but slow. So where the rule says
//! that its legal cells follow a pattern, the pattern is kept up to date move by move.

use super::bits::CellSet;
use crate::rules::{Board, Cell, Flat, LegalCells, Occupancy};

#[derive(Clone)]
pub(crate) struct LegalMoves {
    board: Board,
    pattern: Pattern,
    /// The flat board that each move so far has named, if moves name one. It may be full.
    named: Vec<Flat>,
    sends_to_flat: bool,
}

#[derive(Clone)]
enum Pattern {
    All,
    InNamedFlat {
        /// The cells of each flat board.
        flats: Vec<CellSet>,
    },
    LowestInColumn {
        /// The lowest empty cell of each column.
        surface: CellSet,
    },
    AskEach,
}

impl Pattern {
    fn new(board: Board) -> Self {
        let shape = board.shape();
        match board.rules().placement().legal_cells() {
            LegalCells::All => Self::All,
            LegalCells::InNamedFlat => {
                let cells_in = |flat| shape.cells_in(Flat(flat)).collect();
                Self::InNamedFlat {
                    flats: (0..shape.flat_count()).map(cells_in).collect(),
                }
            }
            LegalCells::LowestInColumn => {
                let is_on_floor = |cell: &Cell| shape.coords(*cell)[2] == 0;
                Self::LowestInColumn {
                    surface: shape.cells().filter(is_on_floor).collect(),
                }
            }
            LegalCells::AskEach => Self::AskEach,
        }
    }
}

impl LegalMoves {
    /// For the empty board.
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            pattern: Pattern::new(board),
            named: Vec::new(),
            sends_to_flat: board.rules().placement().sends_to_flat(),
        }
    }

    /// Ends a set-up. Its pieces were not moves, so only its diagram says where to play.
    pub(crate) fn start_in(&mut self, flat: Option<Flat>) {
        self.named.clear();
        self.named.extend(flat);
    }

    pub(crate) fn cells(&self, free: &CellSet) -> CellSet {
        match &self.pattern {
            Pattern::All => *free,
            Pattern::InNamedFlat { flats } => match self.named() {
                Some(flat) => in_flat_or_anywhere(&flats[flat.0], *free),
                None => *free,
            },
            Pattern::LowestInColumn { surface } => *surface,
            Pattern::AskEach => self.ask_each(free, self.named()),
        }
    }

    /// What [`cells`](Self::cells) would be after this move.
    pub(crate) fn cells_after(&self, free: &CellSet, cell: Cell) -> CellSet {
        let free = free.without(cell.index());
        match &self.pattern {
            Pattern::All => free,
            Pattern::InNamedFlat { flats } => {
                let flat = self.board.shape().flat_named_by(cell);
                in_flat_or_anywhere(&flats[flat.0], free)
            }
            Pattern::LowestInColumn { surface } => {
                let mut surface = *surface;
                toggle_column(self.board, &mut surface, cell);
                surface
            }
            Pattern::AskEach => self.ask_each(&free, self.flat_named_by(cell)),
        }
    }

    /// The legal moves after which none of these threats can be reached.
    pub(crate) fn denying(&self, free: &CellSet, threats: CellSet) -> CellSet {
        if let Pattern::LowestInColumn { surface } = &self.pattern {
            return self.denying_in_columns(*surface, threats);
        }
        let mut moves = CellSet::EMPTY;
        for cell in self.cells(free).cells() {
            if (self.cells_after(free, cell) & threats).is_empty() {
                moves.insert(cell.index());
            }
        }
        moves
    }

    /// A threat on the surface must be blocked, and the cell below any other must stay empty.
    fn denying_in_columns(&self, surface: CellSet, threats: CellSet) -> CellSet {
        let blocks = threats & surface;
        let mut moves = match blocks.len() {
            0 => surface,
            1 => blocks,
            _ => CellSet::EMPTY,
        };
        let layer = self.board.shape().width().pow(2);
        for threat in (threats - surface).iter() {
            moves = moves.without(threat - layer);
        }
        moves
    }

    pub(crate) fn play(&mut self, cell: Cell) {
        if self.sends_to_flat {
            self.named.extend(self.flat_named_by(cell));
        }
        if let Pattern::LowestInColumn { surface } = &mut self.pattern {
            toggle_column(self.board, surface, cell);
        }
    }

    pub(crate) fn undo(&mut self, cell: Cell) {
        self.named.pop();
        if let Pattern::LowestInColumn { surface } = &mut self.pattern {
            toggle_column(self.board, surface, cell);
        }
    }

    /// The flat board that the last move named: all that a position holds besides pieces and turn.
    pub(crate) fn named(&self) -> Option<Flat> {
        self.named.last().copied()
    }

    fn flat_named_by(&self, cell: Cell) -> Option<Flat> {
        let placement = self.board.rules().placement();
        placement.flat_named_by(self.board.shape(), cell)
    }

    fn ask_each(&self, free: &CellSet, named: Option<Flat>) -> CellSet {
        let shape = self.board.shape();
        let banned = self.board.banned();
        let is_free = |cell: Cell| free.contains(cell.index());
        let occupancy = Occupancy {
            shape,
            banned,
            is_taken: &|cell| !is_free(cell) && Some(cell) != banned,
            sent_to: named.filter(|&flat| shape.cells_in(flat).any(is_free)),
        };
        let placement = self.board.rules().placement();
        free.cells()
            .filter(|&cell| placement.check(&occupancy, cell).is_ok())
            .collect()
    }
}

fn in_flat_or_anywhere(flat: &CellSet, free: CellSet) -> CellSet {
    let in_flat = free & *flat;
    if in_flat.is_empty() { free } else { in_flat }
}

/// Raises a column's surface past this cell. Doing it again lowers it.
fn toggle_column(board: Board, surface: &mut CellSet, cell: Cell) {
    let width = board.shape().width();
    let layer = width * width;
    let z = cell.index() / layer % width;
    surface.toggle(cell.index());
    if z + 1 < width {
        surface.toggle(cell.index() + layer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Goal, Placement, Position, Rules, Shape};

    /// Most-lines fills the board, so that full flat boards and columns come up.
    fn boards() -> Vec<Board> {
        let mut boards = Vec::new();
        for &placement in Placement::ALL {
            for no_centre in [false, true] {
                let rules = Rules::new(Goal::MostLines)
                    .with_placement(placement)
                    .with_no_centre(no_centre);
                let shapes = Shape::all().filter(|shape| shape.cell_count() <= 125);
                boards.extend(shapes.filter_map(|shape| Board::new(shape, rules).ok()));
            }
        }
        boards
    }

    #[test]
    fn each_pattern_and_asking_each_cell_give_the_moves_that_the_rules_allow() {
        let mut random = fastrand::Rng::with_seed(1);
        for board in boards() {
            for pattern in [Pattern::new(board), Pattern::AskEach] {
                let mut moves = LegalMoves {
                    pattern,
                    ..LegalMoves::new(board)
                };
                let mut free: CellSet = board.playable_cells().collect();
                let mut position = Position::new(board);
                while let Some(cell) = random.choice(Vec::from_iter(position.legal_moves())) {
                    let before: CellSet = position.legal_moves().collect();
                    position.play(cell).unwrap();
                    let after: CellSet = position.legal_moves().collect();
                    assert_eq!(moves.cells_after(&free, cell), after, "{board:?}");

                    moves.play(cell);
                    moves.undo(cell);
                    assert_eq!(moves.cells(&free), before, "{board:?}");

                    moves.play(cell);
                    free = free.without(cell.index());
                    assert_eq!(moves.cells(&free), after, "{board:?}");
                }
            }
        }
    }
}
