//! The table of winning lines, built once for each board.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use super::{Cell, Shape};

/// A winning line, by its index in a [`Board`](super::Board)'s table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(u16);

impl Line {
    /// The index, below [`Board::line_count`](super::Board::line_count).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }
}

pub(super) struct LineTable {
    /// Each line's cells in turn, in rising order of index.
    pub(super) cells: Vec<Cell>,
    pub(super) through: Vec<Vec<Line>>,
}

impl LineTable {
    /// There are few boards, so their tables live for good and a board stays `Copy`.
    pub(super) fn shared(shape: Shape, banned: Option<Cell>) -> &'static Self {
        type Tables = HashMap<(Shape, Option<Cell>), &'static LineTable>;
        static TABLES: LazyLock<Mutex<Tables>> = LazyLock::new(Mutex::default);
        let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        tables
            .entry((shape, banned))
            .or_insert_with(|| Box::leak(Box::new(Self::build(shape, banned))))
    }

    /// Along a line, each axis holds one of `n` values, rises or falls. So a line is one of `n + 2`
    /// choices for each axis, and a *pattern* is those choices as the digits of one number.
    fn build(shape: Shape, banned: Option<Cell>) -> Self {
        let width = shape.width();
        let mut table = Self {
            cells: Vec::new(),
            through: vec![Vec::new(); shape.cell_count()],
        };
        for pattern in 0..(width + 2).pow(shape.dimensions() as u32) {
            let cells: Vec<Cell> = (0..width)
                .map(|step| cell_along(shape, pattern, step))
                .collect();
            // This drops both the patterns that never move and each line's reverse.
            let runs_upwards = cells[0] < cells[1];
            if !runs_upwards || banned.is_some_and(|banned| cells.contains(&banned)) {
                continue;
            }
            let line = Line::from_index(table.cells.len() / width);
            for cell in &cells {
                table.through[cell.index()].push(line);
            }
            table.cells.extend(cells);
        }
        table
    }
}

/// The cell that a pattern reaches after `step` steps.
fn cell_along(shape: Shape, pattern: usize, step: usize) -> Cell {
    let width = shape.width();
    let rises = width;
    let falls = width + 1;
    let choices = width + 2;
    let mut index = 0;
    for axis in 0..shape.dimensions() as u32 {
        let coord = match pattern / choices.pow(axis) % choices {
            choice if choice == rises => step,
            choice if choice == falls => width - 1 - step,
            fixed => fixed,
        };
        index += coord * width.pow(axis);
    }
    Cell::from_index(index)
}
