//! The size of a board, and the cells in it.

use std::{fmt, ops::RangeInclusive, str::FromStr};

const WIDTHS: RangeInclusive<usize> = 3..=5;
const DIMENSIONS: RangeInclusive<usize> = 2..=4;

/// A cell, by its index: `x + n·y + n²·z + n³·w` on a board `n` wide, with coordinates from 0.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Cell(u16);

impl Cell {
    /// The index, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// For callers that already know that `index` is on their board.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }
}

/// One of the flat boards of x and y, by its index `z + n·w`.
///
/// [`Shape::parse_flat`] and [`Shape::flat_digits`] read and write it as its z and w, like `31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Flat(pub(crate) usize);

/// How wide a board is, and in how many dimensions. Written `3x3x3x3`; `3^4` is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    width: u8,
    dimensions: u8,
}

impl Shape {
    /// `None` unless the width is 3 to 5 and there are 2 to 4 dimensions.
    pub fn new(width: usize, dimensions: usize) -> Option<Self> {
        (WIDTHS.contains(&width) && DIMENSIONS.contains(&dimensions)).then_some(Self {
            width: width as u8,
            dimensions: dimensions as u8,
        })
    }

    /// Every supported shape.
    pub fn all() -> impl Iterator<Item = Self> {
        WIDTHS
            .flat_map(|width| DIMENSIONS.filter_map(move |dimensions| Self::new(width, dimensions)))
    }

    /// Cells along each axis, which is also the length of a line.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of axes.
    pub const fn dimensions(self) -> usize {
        self.dimensions as usize
    }

    /// The number of cells, a banned centre included.
    pub const fn cell_count(self) -> usize {
        self.width().pow(self.dimensions as u32)
    }

    /// Every cell, in order of index.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// The cell with this index, if there is one.
    pub fn cell(self, index: usize) -> Option<Cell> {
        (index < self.cell_count()).then(|| Cell::from_index(index))
    }

    /// The cell at these coordinates (x first, from 0), if there is one. Axes left out count as 0.
    pub fn cell_at(self, coords: &[usize]) -> Option<Cell> {
        let mut index: usize = 0;
        for &coord in coords.iter().rev() {
            if coord >= self.width() {
                return None;
            }
            index = index.checked_mul(self.width())?.checked_add(coord)?;
        }
        self.cell(index)
    }

    /// A cell's x, y, z and w, from 0. Axes that the board lacks read 0.
    pub fn coords(self, cell: Cell) -> [usize; 4] {
        std::array::from_fn(|axis| cell.index() / self.width().pow(axis as u32) % self.width())
    }

    /// A cell's coordinates from 1, x first, like `3121`.
    pub(crate) fn digits_of(self, cell: Cell) -> String {
        let coords = &self.coords(cell)[..self.dimensions()];
        coords.iter().map(|coord| (coord + 1).to_string()).collect()
    }

    /// The number of flat boards: one in 2D, `n` in 3D and `n²` in 4D.
    pub const fn flat_count(self) -> usize {
        self.cell_count() / self.width().pow(2)
    }

    /// The flat board at this z and w (from 0), if there is one.
    pub fn flat_at(self, z: usize, w: usize) -> Option<Flat> {
        let corner = self.cell_at(&[0, 0, z, w])?;
        Some(self.flat_of(corner))
    }

    /// A flat board's z and w, from 0.
    pub const fn flat_coords(self, flat: Flat) -> [usize; 2] {
        [flat.0 % self.width(), flat.0 / self.width()]
    }

    /// Reads a flat board's z and w as two digits from 1, like `31`. `None` if the text is not two
    /// digits, or this shape has no such flat board.
    pub fn parse_flat(self, text: &str) -> Option<Flat> {
        let &[z @ b'1'..=b'9', w @ b'1'..=b'9'] = text.as_bytes() else {
            return None;
        };
        self.flat_at(usize::from(z - b'1'), usize::from(w - b'1'))
    }

    /// Writes a flat board's z and w as two digits from 1, like `31`.
    pub fn flat_digits(self, flat: Flat) -> String {
        let [z, w] = self.flat_coords(flat);
        format!("{}{}", z + 1, w + 1)
    }

    pub(crate) const fn flat_of(self, cell: Cell) -> Flat {
        Flat(cell.index() / self.width().pow(2))
    }

    /// The flat board whose z and w are this cell's x and y.
    pub(crate) const fn flat_named_by(self, cell: Cell) -> Flat {
        Flat(cell.index() % self.width().pow(2))
    }

    /// Like `z=3 w=1`.
    pub(crate) fn name_of(self, flat: Flat) -> String {
        let [z, w] = self.flat_coords(flat);
        format!("z={} w={}", z + 1, w + 1)
    }

    pub(crate) fn cells_in(self, flat: Flat) -> impl Iterator<Item = Cell> + Clone {
        let area = self.width().pow(2);
        (flat.0 * area..(flat.0 + 1) * area).map(Cell::from_index)
    }

    /// The cells that differ from this one only in z, the lowest first.
    pub(crate) fn column_of(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let area = self.width().pow(2);
        let bottom = cell.index() - self.coords(cell)[2] * area;
        (0..self.width()).map(move |z| Cell::from_index(bottom + z * area))
    }

    /// The middle cell, which only odd widths have.
    pub fn centre(self) -> Option<Cell> {
        (self.width % 2 == 1).then(|| Cell::from_index(self.cell_count() / 2))
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            width: 3,
            dimensions: 4,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&vec![self.width.to_string(); self.dimensions()].join("x"))
    }
}

/// Why a text does not name a supported shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseShapeError {
    /// Neither `3x3x3` nor `3^3` in form.
    #[error("a board is written like 3x3x3x3 or 3^4")]
    Syntax,
    /// Sides of different lengths.
    #[error("every side of a board must be the same length")]
    UnevenSides,
    /// Too narrow or too wide.
    #[error("a board is 3 to 5 cells wide, not {0}")]
    Width(usize),
    /// Too few axes or too many.
    #[error("a board has 2 to 4 dimensions, not {0}")]
    Dimensions(usize),
}

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| {
            part.trim()
                .parse::<usize>()
                .map_err(|_| ParseShapeError::Syntax)
        };
        let (width, dimensions) = if let Some((width, power)) = text.split_once('^') {
            (number(width)?, number(power)?)
        } else {
            let sides: Vec<usize> = text
                .split(['x', 'X', '×', '*'])
                .map(number)
                .collect::<Result<_, _>>()?;
            if sides.iter().any(|&side| side != sides[0]) {
                return Err(ParseShapeError::UnevenSides);
            }
            (sides[0], sides.len())
        };
        if !WIDTHS.contains(&width) {
            return Err(ParseShapeError::Width(width));
        }
        Self::new(width, dimensions).ok_or(ParseShapeError::Dimensions(dimensions))
    }
}
