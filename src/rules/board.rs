//! A shape under a set of rules: everything about a game that is fixed before the first move.

use std::fmt;

use super::{BoardError, Cell, Line, Placement, Rules, Shape, error::Misfit, lines::LineTable};

/// A shape, its rules and its winning lines. Cheap to copy.
#[derive(Clone, Copy)]
pub struct Board {
    shape: Shape,
    rules: Rules,
    banned: Option<Cell>,
    lines: &'static LineTable,
}

impl Board {
    /// Fails for `no-centre` on an even width or with `gravity`, for `gravity` in 2D, and for
    /// `relay` outside 4D.
    pub fn new(shape: Shape, rules: Rules) -> Result<Self, BoardError> {
        let placement = rules.placement().rule();
        (placement.check_board)(shape, rules.no_centre()).map_err(BoardError)?;
        let mut banned = None;
        if rules.no_centre() {
            let no_centre_cell = BoardError(Misfit::NoCentreCell(shape));
            banned = Some(shape.centre().ok_or(no_centre_cell)?);
        }
        Ok(Self {
            shape,
            rules,
            banned,
            lines: LineTable::shared(shape, banned),
        })
    }

    /// This shape, under those of the rules that fit it.
    pub(crate) fn nearest(shape: Shape, rules: Rules) -> Self {
        let unplaced = rules.with_placement(Placement::default());
        Self::new(shape, rules)
            .or_else(|_| Self::new(shape, rules.with_no_centre(false)))
            .or_else(|_| Self::new(shape, unplaced))
            .or_else(|_| Self::new(shape, unplaced.with_no_centre(false)))
            .unwrap_or_else(|_| Self::classic(shape))
    }

    /// For the boards that the program itself names.
    pub(crate) fn of(width: usize, dimensions: usize, rules: Rules) -> Self {
        let board = Shape::new(width, dimensions).and_then(|shape| Self::new(shape, rules).ok());
        board.expect("the rules fit the shape")
    }

    /// This shape under the classic rules.
    pub fn classic(shape: Shape) -> Self {
        Self {
            shape,
            rules: Rules::default(),
            banned: None,
            lines: LineTable::shared(shape, None),
        }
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
        self.banned
    }

    /// Every cell but a banned one.
    pub fn playable_cells(self) -> impl Iterator<Item = Cell> + Clone {
        let banned = self.banned();
        self.shape.cells().filter(move |&cell| Some(cell) != banned)
    }

    /// How many moves fill the board.
    pub fn playable_count(self) -> usize {
        match self.banned {
            Some(_) => self.shape.cell_count() - 1,
            None => self.shape.cell_count(),
        }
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
        self.lines
            .through
            .get(cell.index())
            .map_or(&[], Vec::as_slice)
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
