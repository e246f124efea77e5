//! The few winning lines that matter now.

use std::cmp::Reverse;

use super::{Builder, Emphasis, Form, MOST_LINES, Primitive};
use crate::{
    rules::{Cell, Line, Player},
    view::insight::{LiveLine, handed_over, live_lines, threats},
};

impl Builder<'_> {
    pub(super) fn add_lines(&mut self) {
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
        self.choose_what_may_fade();
    }

    fn warns_of(&self, cell: Cell) -> bool {
        self.marks.threats && handed_over(self.position, &threats(self.position), cell).is_some()
    }

    /// Looking at one cell must not hide a threat elsewhere. Sparing just its pieces would point it
    /// out, so where threats are not marked no piece fades.
    fn choose_what_may_fade(&mut self) {
        if !self.is_probed {
            return;
        }
        let is_coached = !self.marks.reasons.is_empty();
        self.may_fade.fill(self.marks.threats || is_coached);
        if self.marks.threats {
            for threat in threats(self.position) {
                for cell in self.position.board().cells_of(threat.line) {
                    self.may_fade[cell.index()] = false;
                }
            }
        }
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
    pub(super) fn join(&self, cells: [Cell; 2], owner: Player, thickness: f32) -> Primitive {
        let gap = |cell| match self.position.owner(cell) {
            Some(_) => 0.95,
            None => 0.62,
        };
        let ends = cells.map(|cell| self.point(cell));
        let colour = self.palette.player(owner).with_alpha(1.0);
        Primitive {
            gaps: cells.map(gap),
            ..Primitive::between(Form::Segment, ends, colour, thickness).solid()
        }
    }
}
