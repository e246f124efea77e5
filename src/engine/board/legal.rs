//! Which empty cells the placement rule lets the next move reach.

use super::bits::{CellSet, LineSet};
use crate::rules::{Board, Cell, Flat, Line, Placement};

#[derive(Clone)]
pub(crate) enum LegalCells {
    Free,
    /// With the cells of each flat board, and the board that each move so far has named.
    Relay {
        flats: Vec<CellSet>,
        named: Vec<Flat>,
    },
    /// With the lowest empty cell of each column, and the lines that lie on the floor.
    Gravity {
        surface: CellSet,
        floor_lines: LineSet,
    },
}

impl LegalCells {
    pub(crate) fn new(board: Board) -> Self {
        let shape = board.shape();
        match board.rules().placement() {
            Placement::Free => Self::Free,
            Placement::Relay => {
                let cells_in = |flat| shape.cells_in(Flat(flat)).map(Cell::index).collect();
                Self::Relay {
                    flats: (0..shape.width().pow(2)).map(cells_in).collect(),
                    named: Vec::new(),
                }
            }
            Placement::Gravity => {
                let is_on_floor = |cell: &Cell| shape.coords(*cell)[2] == 0;
                let floor_lines = board
                    .lines()
                    .filter(|&line| board.cells_of(line).iter().all(is_on_floor));
                Self::Gravity {
                    surface: shape.cells().filter(is_on_floor).map(Cell::index).collect(),
                    floor_lines: floor_lines.map(Line::index).collect(),
                }
            }
        }
    }

    pub(crate) fn cells(&self, free: &CellSet) -> CellSet {
        match self {
            Self::Free => *free,
            Self::Relay { flats, named } => named
                .last()
                .map_or(*free, |flat| within(&flats[flat.0], *free)),
            Self::Gravity { surface, .. } => *surface,
        }
    }

    /// What [`cells`](Self::cells) would be after this move.
    pub(crate) fn cells_after(&self, board: Board, free: &CellSet, cell: Cell) -> CellSet {
        let free = free.without(cell.index());
        match self {
            Self::Free => free,
            Self::Relay { flats, .. } => within(&flats[board.shape().flat_named_by(cell).0], free),
            Self::Gravity { surface, .. } => {
                let mut surface = *surface;
                raise(board, &mut surface, cell);
                surface
            }
        }
    }

    /// The legal moves after which none of these threats can be reached.
    pub(crate) fn denying(&self, board: Board, free: &CellSet, threats: CellSet) -> CellSet {
        let Self::Gravity { surface, .. } = self else {
            let is_safe = |cell: &Cell| (self.cells_after(board, free, *cell) & threats).is_empty();
            return self
                .cells(free)
                .cells()
                .filter(is_safe)
                .map(Cell::index)
                .collect();
        };
        let (blocks, area) = (threats & *surface, board.shape().width().pow(2));
        let moves = match blocks.len() {
            0 => *surface,
            1 => blocks,
            _ => CellSet::EMPTY,
        };
        (threats - *surface)
            .iter()
            .fold(moves, |moves, threat| moves.without(threat - area))
    }

    pub(crate) fn change<const ADD: bool>(&mut self, board: Board, cell: Cell) {
        match self {
            Self::Free => {}
            Self::Relay { named, .. } if ADD => named.push(board.shape().flat_named_by(cell)),
            Self::Relay { named, .. } => _ = named.pop(),
            Self::Gravity { surface, .. } => raise(board, surface, cell),
        }
    }

    pub(crate) fn floor_lines(&self) -> Option<&LineSet> {
        if let Self::Gravity { floor_lines, .. } = self {
            Some(floor_lines)
        } else {
            None
        }
    }

    /// What a position holds besides its pieces.
    pub(crate) fn named(&self) -> Option<Flat> {
        if let Self::Relay { named, .. } = self {
            named.last().copied()
        } else {
            None
        }
    }
}

fn within(flat: &CellSet, free: CellSet) -> CellSet {
    Some(free & *flat)
        .filter(|cells| !cells.is_empty())
        .unwrap_or(free)
}

/// Doing it again lowers the column.
fn raise(board: Board, surface: &mut CellSet, cell: Cell) {
    let (width, area) = (board.shape().width(), board.shape().width().pow(2));
    surface.toggle(cell.index());
    if cell.index() / area % width + 1 < width {
        surface.toggle(cell.index() + area);
    }
}
