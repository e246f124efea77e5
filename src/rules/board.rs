//! A shape under a set of rules: everything about a game that is fixed before the first move.

use std::fmt;

use super::{Cell, Line, Placement, Rules, Shape, lines::LineTable};

/// A shape, its rules and its winning lines. Cheap to copy.
#[derive(Clone, Copy)]
pub struct Board {
    shape: Shape,
    rules: Rules,
    lines: &'static LineTable,
}

/// Rules that do not fit a shape, or one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BoardError(Misfit);

/// Another name for [`BoardError`].
pub type NoCentreError = BoardError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Misfit {
    #[error("no-centre needs an odd width, and {0} has no centre cell")]
    NoCentre(Shape),
    #[error("relay needs a 4D board, whose z and w a move's x and y can name; {0} is not one")]
    Relay(Shape),
    #[error("gravity needs a z axis to fall along, and {0} has none")]
    Gravity(Shape),
    #[error(
        "gravity and no-centre do not go together: no piece could come to rest above the banned cell"
    )]
    Hole,
}

impl Board {
    /// Fails for `no-centre` on an even width or with `gravity`, for `gravity` in 2D, and for
    /// `relay` outside 4D.
    pub fn new(shape: Shape, rules: Rules) -> Result<Self, BoardError> {
        let misfit = match rules.placement() {
            Placement::Relay if shape.dimensions() < 4 => Some(Misfit::Relay(shape)),
            Placement::Gravity if shape.dimensions() < 3 => Some(Misfit::Gravity(shape)),
            Placement::Gravity if rules.no_centre() => Some(Misfit::Hole),
            _ => (rules.no_centre() && shape.centre().is_none()).then_some(Misfit::NoCentre(shape)),
        };
        if let Some(misfit) = misfit {
            return Err(BoardError(misfit));
        }
        let banned = shape.centre().filter(|_| rules.no_centre());
        Ok(Self {
            shape,
            rules,
            lines: LineTable::shared(shape, banned),
        })
    }

    /// This shape, under those of the rules that fit it.
    pub(crate) fn nearest(shape: Shape, rules: Rules) -> Self {
        let placements = [rules, rules.with_placement(Placement::Free)].into_iter();
        let choices = placements.flat_map(|rules| [rules, rules.with_no_centre(false)]);
        choices
            .filter_map(|rules| Self::new(shape, rules).ok())
            .next()
            .unwrap_or(Self::classic(shape))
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
