//! A shape under a set of rules: everything about a game that is fixed before the first move.

use std::fmt;

use super::{Cell, Line, Rules, Shape, lines::LineTable};

/// A shape, its rules and its winning lines. Cheap to copy.
#[derive(Clone, Copy)]
pub struct Board {
    shape: Shape,
    rules: Rules,
    lines: &'static LineTable,
}

/// `no-centre` was asked of a board that has no centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no-centre needs an odd width, and {0} has no centre cell")]
pub struct NoCentreError(Shape);

impl Board {
    /// Fails only for `no-centre` on an even width.
    pub fn new(shape: Shape, rules: Rules) -> Result<Self, NoCentreError> {
        let banned = rules.no_centre().then(|| shape.centre().ok_or(NoCentreError(shape))).transpose()?;
        Ok(Self { shape, rules, lines: LineTable::shared(shape, banned) })
    }

    /// This shape under the classic rules.
    pub fn classic(shape: Shape) -> Self {
        Self { shape, rules: Rules::default(), lines: LineTable::shared(shape, None) }
    }

    /// The width and dimensions.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// The rules.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The cell that may not be played, if any.
    pub fn banned(self) -> Option<Cell> {
        self.shape.centre().filter(|_| self.rules.no_centre())
    }

    /// Every cell but a banned one.
    pub fn playable_cells(self) -> impl Iterator<Item = Cell> + Clone {
        let banned = self.banned();
        self.shape.cells().filter(move |&cell| Some(cell) != banned)
    }

    /// How many moves fill the board.
    pub fn playable_count(self) -> usize {
        self.shape.cell_count() - usize::from(self.rules.no_centre())
    }

    /// How many winning lines there are.
    pub fn line_count(self) -> usize {
        self.lines.cells.len() / self.shape.width()
    }

    /// Every winning line.
    pub fn lines(self) -> impl Iterator<Item = Line> + Clone {
        (0..self.line_count()).map(Line::from_index)
    }

    /// A line's cells from end to end. Panics if the line is from a larger board.
    pub fn cells_of(self, line: Line) -> &'static [Cell] {
        let width = self.shape.width();
        &self.lines.cells[line.index() * width..][..width]
    }

    /// The lines through a cell: none for a cell that is banned or off the board.
    pub fn lines_through(self, cell: Cell) -> &'static [Line] {
        self.lines.through.get(cell.index()).map_or(&[], Vec::as_slice)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::classic(Shape::default())
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.rules) == (other.shape, other.rules)
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.shape, self.rules)
    }
}
