//! The rings and lines that a player has drawn on the board.

use super::{Builder, Form, Primitive, cells::MARKER_LIFT};

/// It goes round a piece.
const RING_RADIUS: f32 = 1.12;

impl Builder<'_> {
    pub(super) fn add_drawings(&mut self) {
        for drawing in &self.marks.drawings {
            let colour = self.palette.ink(drawing.ink).with_alpha(1.0);
            let [from, to] = drawing.ends;
            if drawing.is_ring() {
                let ring = self.mark(Form::Ring, from, colour, RING_RADIUS, 0.1);
                self.push(ring.lifted(MARKER_LIFT));
                continue;
            }
            let ends = [from, to].map(|cell| self.point(cell));
            self.push(Primitive::between(Form::Segment, ends, colour, 0.1).solid());
            // It may pass over other cells, so these say where it ends.
            for cell in [from, to] {
                let knob = self.mark(Form::Ball, cell, colour, 0.0, 0.26);
                self.push(knob.solid().lifted(Primitive::ON_TOP));
            }
        }
    }
}
