//! What a placement adds to a scene: where a move may go, and where it would lead.

use glam::Vec4;

use super::{Access, Builder, Form, Primitive, WHEN_FLAT, WHEN_OPEN};
use crate::{
    rules::{Cell, Flat, Player},
    view::insight::destination,
};

/// Where a frame runs, as a share of the way from a tile's centre to its side. The inner one is for
/// when both frames are round one board.
const FRAME: f32 = 1.0;
const INNER_FRAME: f32 = 0.86;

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
            let reach = if sent_to == Some(next) {
                INNER_FRAME
            } else {
                FRAME
            };
            self.mark_flat(next, Access::Next, mover.opponent(), reach);
        }
        if let Some(flat) = sent_to {
            self.mark_flat(flat, Access::Playable, mover, FRAME);
        }
    }

    /// Lights its tiles, and frames them in the colour of whoever plays there. A turn can put them
    /// on several boards, so each tile has its own part of the frame.
    fn mark_flat(&mut self, flat: Flat, access: Access, player: Player, reach: f32) {
        let thickness = if access == Access::Next { 0.05 } else { 0.095 };
        let colour = self.palette.player(player);
        for cell in self.shape.cells_in(flat) {
            self.access[cell.index()] = access;
            let ink = colour.with_alpha(self.focus_opacity(cell));
            for outwards in [Vec4::X, Vec4::Y, -Vec4::X, -Vec4::Y] {
                let along = Vec4::new(outwards.y, outwards.x, 0.0, 0.0);
                let side = self.mark(Form::Frame, cell, ink, 0.0, thickness);
                self.push(Primitive {
                    offsets: [outwards * reach - along, outwards * reach + along],
                    neighbours: self.neighbours_on_flat(cell),
                    ..side.only(WHEN_OPEN + WHEN_FLAT).lifted(0.008)
                });
            }
            self.push(self.halo(cell, colour, 30.0 * thickness));
        }
    }

    /// See [`Primitive::neighbours`].
    fn neighbours_on_flat(&self, cell: Cell) -> Vec4 {
        let coords = self.shape.coords(cell);
        let mut neighbours = Vec4::ZERO;
        for axis in 0..2 {
            let has_next = coords[axis] + 1 < self.shape.width();
            let has_previous = coords[axis] > 0;
            neighbours[axis] = f32::from(has_next) + 2.0 * f32::from(has_previous);
        }
        neighbours
    }
}
