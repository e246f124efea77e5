//! The board's own geometry on show: its lines, and figures about its cells.

use super::{Builder, Emphasis, Form, Primitive};
use crate::{
    rules::Cell,
    view::{Colour, families::axes_of},
};

/// More lines than these at once are drawn finer.
const FEW_LINES: usize = 9;
const MANY_LINES: usize = 60;

impl Builder<'_> {
    pub(super) fn add_exhibited_lines(&mut self) {
        let board = self.position.board();
        let count = self.marks.exhibited.len();
        let thickness = if count <= FEW_LINES { 0.075 } else { 0.04 };
        // Last first, so that the long diagonals do not cover the short lines.
        for &line in self.marks.exhibited.iter().rev() {
            let axes = axes_of(board, line);
            let colour = self.palette.line_kind(axes).with_alpha(1.0);
            let weight = self.palette.line_weight(axes);
            let cells = board.cells_of(line);
            let ends = [cells[0], cells[cells.len() - 1]].map(|cell| self.point(cell));
            if count > MANY_LINES {
                self.push(Primitive::between(
                    Form::Segment,
                    ends,
                    colour,
                    0.02 * weight,
                ));
                continue;
            }
            self.push(Primitive::between(Form::Segment, ends, colour, thickness * weight).solid());
            // A line passes over tiles that are not its own, so its own each get a bead.
            for &cell in cells {
                self.emphasise(cell, Emphasis::Tinted);
                let bead = self.mark(Form::Ball, cell, colour, 0.0, 0.12 + 1.6 * thickness);
                self.push(bead.solid().lifted(Primitive::ON_TOP));
            }
        }
    }

    pub(super) fn heat_colour(&self, cell: Cell) -> Option<Colour> {
        let share = self.marks.heat.get(cell.index())?;
        Some(self.palette.heat(*share))
    }

    pub(super) fn numbers(&self) -> Vec<(Cell, usize, Colour)> {
        let cells = self.position.board().playable_cells();
        let empty = cells.filter(|&cell| self.position.owner(cell).is_none());
        let numbered = |cell: Cell| {
            let ink = self.heat_colour(cell).unwrap_or(self.palette.tile);
            Some((
                cell,
                *self.marks.numbers.get(cell.index())?,
                ink.lettering(),
            ))
        };
        empty.filter_map(numbered).collect()
    }
}
