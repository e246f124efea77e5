//! What a placement adds to a scene: where a move may go, and where it would lead.

use glam::Vec4;

use super::{Access, Builder, Emphasis, Form, Primitive};
use crate::{
    rules::{Cell, Flat, Player},
    view::{cell_pitch, insight::destination},
};

/// Between a frame and its tiles, in cells. The wider one goes round another frame.
const FRAME_MARGIN: f32 = 0.08;
const OUTER_FRAME_MARGIN: f32 = 0.22;

impl Builder<'_> {
    pub(super) fn add_placement(&mut self) {
        let placement = self.position.board().rules().placement();
        let Some(mover) = self.position.to_move() else {
            return;
        };
        if placement.sends_to_flat() {
            self.mark_flats(mover);
        } else if placement.restricts_moves() {
            self.mark_legal_cells();
        }
        if placement.pieces_fall()
            && let Some((landing, player)) = self.marks.ghost
        {
            self.add_drop(landing, player);
        }
    }

    fn mark_legal_cells(&mut self) {
        for cell in self.shape.cells() {
            self.access[cell.index()] = if self.position.owner(cell).is_some() {
                Access::Usual
            } else if self.position.check(cell).is_ok() {
                Access::Playable
            } else {
                Access::Barred
            };
        }
    }

    /// The flat board to play in, and the one that the move being pointed at would send to.
    fn mark_flats(&mut self, mover: Player) {
        let sent_to = self.position.sent_to();
        if sent_to.is_some() {
            self.access.fill(Access::Barred);
        }
        if let Some((cell, _)) = self.marks.ghost
            && let Some(next) = destination(self.position, cell)
        {
            let margin = if sent_to == Some(next) {
                OUTER_FRAME_MARGIN
            } else {
                FRAME_MARGIN
            };
            self.mark_flat(next, Access::Next, mover.opponent(), margin);
        }
        if let Some(flat) = sent_to {
            self.mark_flat(flat, Access::Playable, mover, FRAME_MARGIN);
        }
    }

    /// Lights its tiles, and frames it in the colour of whoever plays there.
    fn mark_flat(&mut self, flat: Flat, access: Access, player: Player, margin: f32) {
        // Any of its cells gives its z and w.
        let mut on_flat = Vec4::ZERO;
        for cell in self.shape.cells_in(flat) {
            self.access[cell.index()] = access;
            on_flat = self.point(cell);
        }
        let edge = 1.0 + cell_pitch(self.shape) * (0.5 + margin);
        let corners = [(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)]
            .map(|(x, y)| on_flat.with_x(x).with_y(y));
        let colour = self.palette.player(player).with_alpha(1.0);
        let thickness = if access == Access::Next { 0.04 } else { 0.075 };
        for side in 0..4 {
            let ends = [corners[side], corners[(side + 1) % 4]];
            self.push(Primitive::between(Form::Frame, ends, colour, thickness));
        }
    }

    /// The way down the column.
    fn add_drop(&mut self, landing: Cell, player: Player) {
        let colour = self.palette.player(player).with_alpha(0.6);
        for cell in self.shape.column_of(landing) {
            if cell > landing {
                self.emphasise(cell, Emphasis::Tinted);
                self.push(self.mark(Form::Ball, cell, colour, 0.0, 0.14));
            }
        }
    }
}
