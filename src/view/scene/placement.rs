//! What a placement adds to a scene: where a move may go, and where it would lead.

use glam::Vec2;

use super::{Access, Builder};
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
        let (ink, thickness) = match access {
            Access::Next => (self.palette.player(player), 0.05),
            // On paper only its weight tells it from the grid.
            _ if self.palette.is_ink => (self.palette.text, 0.28),
            _ => (self.palette.player(player), 0.095),
        };
        // It stays whole under a focus, since it says where the move must go.
        let ink = ink.with_alpha(1.0);
        for cell in self.shape.cells_in(flat) {
            self.access[cell.index()] = access;
            self.framed[cell.index()] = Some(player).filter(|_| access == Access::Playable);
            self.add_frame(cell, ink, [reach, thickness], self.neighbours_on_flat(cell));
        }
    }

    /// See [`super::Primitive::neighbours`].
    fn neighbours_on_flat(&self, cell: Cell) -> Vec2 {
        let coords = self.shape.coords(cell);
        let mut neighbours = Vec2::ZERO;
        for axis in 0..2 {
            let has_next = coords[axis] + 1 < self.shape.width();
            let has_previous = coords[axis] > 0;
            neighbours[axis] = f32::from(has_next) + 2.0 * f32::from(has_previous);
        }
        neighbours
    }
}
