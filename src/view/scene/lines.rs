//! A scene's lines: the board's own edges, and the few winning lines that matter now.

use std::cmp::Reverse;

use glam::{Vec3, Vec4};

use super::{Builder, Emphasis, Form, MOST_LINES, Motion, Primitive, cells::Rim};
use crate::{
    rules::{Cell, Line, Player},
    view::insight::{LiveLine, deciding_lines, handed_over, in_reading_order, live_lines, threats},
};

/// A value of [`Primitive::presence`].
const EXCEPT_WHEN_FLAT: Vec3 = Vec3::new(1.0, 1.0, 0.0);

impl Builder<'_> {
    pub(super) fn add_lines(&mut self) {
        self.add_edges();
        for &cell in &self.marks.candidates {
            self.emphasise(cell, Emphasis::Tinted);
        }
        // A cell that hands over a win has only that line to show.
        if let Some(probe) = self.marks.probe
            && !self.warns_of(probe)
        {
            self.add_live_lines(probe);
        }
        if let Some(cell) = self.marks.pointed {
            self.emphasise(cell, Emphasis::Pointed);
        }
        if !self.is_probed {
            for &(owner, line) in &self.marks.reasons {
                self.add_line(line, owner, 0.06);
            }
            // They too make the other pieces fade, and keep other lines away.
            self.is_probed = !self.marks.reasons.is_empty();
        }
        self.add_aids();
        for (player, line) in deciding_lines(self.position) {
            self.add_winning_line(player, line);
        }
    }

    fn warns_of(&self, cell: Cell) -> bool {
        self.marks.threats && handed_over(self.position, &threats(self.position), cell).is_some()
    }

    /// The tesseract's 32, and those of each cube inside it along any axis. The shader picks the
    /// ones that help.
    fn add_edges(&mut self) {
        let dimensions = self.shape.dimensions();
        let last = self.shape.width() - 1;
        let most_inner_axes = if dimensions == 4 { 1 } else { 0 };
        for cell in self.shape.cells() {
            let coords = self.shape.coords(cell);
            let inner_axes = coords.iter().filter(|&&coord| coord != 0 && coord != last);
            if inner_axes.count() > most_inner_axes {
                continue;
            }
            for axis in (0..dimensions).filter(|&axis| coords[axis] == 0) {
                self.add_edge(cell, axis);
            }
        }
    }

    /// From a cell, right across the board.
    fn add_edge(&mut self, from: Cell, axis: usize) {
        let joins_layers = axis + 1 == self.shape.dimensions();
        let colour = if joins_layers {
            self.palette.muted
        } else {
            self.layer_colour(from)
        };
        let colour = colour.with_alpha(self.palette.structure);
        let start = self.point(from);
        let ends = [start, start + 2.0 * Vec4::AXES[axis]];
        self.push(Primitive {
            dimming: 0.4,
            presence: EXCEPT_WHEN_FLAT,
            ..Primitive::between(Form::Edge, ends, colour, 0.0)
        });
    }

    /// The fullest few are drawn. The cells of the rest are tinted.
    fn add_live_lines(&mut self, probe: Cell) {
        let position = self.position;
        let mut lines: Vec<LiveLine> = live_lines(position, probe).collect();
        lines.sort_by_key(|live| (Reverse(live.pieces), live.owner != position.to_move()));
        let pieces_elsewhere = |live: &LiveLine| match position.owner(probe) {
            Some(_) => live.pieces - 1,
            None => live.pieces,
        };
        // Where a line is or would be complete, no lesser one matters.
        let nearly_full = self.shape.width() - 1;
        let is_complete = |live: &LiveLine| pieces_elsewhere(live) == nearly_full;
        let has_complete = lines.iter().any(is_complete);
        let thickness = if has_complete { 0.075 } else { 0.035 };
        for (rank, live) in lines.iter().enumerate() {
            let is_drawn = if has_complete {
                is_complete(live)
            } else {
                pieces_elsewhere(live) > 0 && rank < MOST_LINES
            };
            if is_drawn && let Some(owner) = live.owner {
                self.add_line(live.line, owner, thickness);
                self.is_probed = true;
            } else {
                for &cell in position.board().cells_of(live.line) {
                    self.emphasise(cell, Emphasis::Tinted);
                }
            }
        }
    }

    /// It lights up cell by cell, as the win's sweep passes along it.
    fn add_winning_line(&mut self, player: Player, line: Line) {
        let colour = self.palette.player(player);
        let cells = in_reading_order(self.position.board(), line);
        let reached = |step: usize| 0.1 + 0.75 * step as f32 / (cells.len() - 1) as f32;
        for (step, &cell) in cells.iter().enumerate() {
            let first = self.primitives.len();
            self.emphasise(cell, Emphasis::Winning);
            self.add_halo(cell, colour, colour, Motion::Sweep);
            let tile = self.tile(cell, 0.36, Some(Rim::new(colour, 3.0)));
            self.push(tile.lifted(1.0).moving(Motion::Sweep));
            for part in &mut self.primitives[first..] {
                part.sweep = [reached(step), reached(step) + 0.15];
            }
            if let Some(&next) = cells.get(step + 1) {
                let mut segment = self.join([cell, next], player, 0.12);
                segment.sweep = [reached(step), reached(step + 1)];
                self.push(segment.moving(Motion::Sweep));
            }
        }
    }

    /// Its own tiles get a rim, which sets them apart from any that it merely passes over.
    pub(super) fn add_line(&mut self, line: Line, owner: Player, thickness: f32) {
        let cells = self.position.board().cells_of(line);
        for &cell in cells {
            self.emphasise(cell, Emphasis::OnLine(owner));
        }
        for pair in cells.windows(2) {
            self.push(self.join([pair[0], pair[1]], owner, thickness));
        }
    }

    /// A segment between neighbours. It stops short of what is on its own two cells.
    fn join(&self, cells: [Cell; 2], owner: Player, thickness: f32) -> Primitive {
        let gap = |cell| match self.position.owner(cell) {
            Some(_) => 0.95,
            None => 0.62,
        };
        let ends = cells.map(|cell| self.point(cell));
        let colour = self.palette.player(owner).with_alpha(1.0);
        Primitive {
            gaps: cells.map(gap),
            solidity: 1.0,
            lift: 1.0,
            ..Primitive::between(Form::Segment, ends, colour, thickness)
        }
    }
}
