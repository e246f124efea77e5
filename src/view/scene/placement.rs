//! What relay and gravity add to a scene: where a move may go, and where it would lead.

use glam::Vec4;

use super::{Access, Builder, Emphasis, Form, Primitive};
use crate::{
    rules::{Cell, Flat, Placement, Player},
    view::{cell_pitch, insight::destination},
};

impl Builder<'_> {
    pub(super) fn add_placement(&mut self) {
        let (position, placement) = (self.position, self.position.board().rules().placement());
        let Some(mover) = position.to_move().filter(|_| placement != Placement::Free) else {
            return;
        };
        if placement == Placement::Gravity {
            self.reach.fill(Access::Barred);
            position
                .moves()
                .iter()
                .for_each(|cell| self.reach[cell.index()] = Access::Usual);
            position
                .legal_moves()
                .for_each(|cell| self.reach[cell.index()] = Access::Playable);
            return self
                .marks
                .ghost
                .into_iter()
                .for_each(|(cell, player)| self.add_drop(cell, player));
        }
        let (sent_to, next) = (
            position.sent_to(),
            self.marks
                .ghost
                .and_then(|(cell, _)| destination(position, cell)),
        );
        if sent_to.is_some() {
            self.reach.fill(Access::Barred);
        }
        if let Some(flat) = next {
            self.light(
                flat,
                Access::Next,
                mover.opponent(),
                if next == sent_to { 0.22 } else { 0.08 },
            );
        }
        sent_to
            .into_iter()
            .for_each(|flat| self.light(flat, Access::Playable, mover, 0.08));
    }

    /// A frame in the colour of whoever plays there, `margin` cells clear of the tiles.
    fn light(&mut self, flat: Flat, access: Access, player: Player, margin: f32) {
        self.shape
            .cells_in(flat)
            .for_each(|cell| self.reach[cell.index()] = access);
        let first = self
            .shape
            .cells_in(flat)
            .map(|cell| self.point(cell))
            .next()
            .unwrap_or_default();
        let edge = 1.0 + cell_pitch(self.shape) * (0.5 + margin);
        let corner = |step: usize| {
            let [x, y] = [[-edge, -edge], [edge, -edge], [edge, edge], [-edge, edge]][step % 4];
            Vec4::new(x, y, first.z, first.w)
        };
        let (colour, thickness) = (
            self.palette.player(player),
            if access == Access::Next { 0.04 } else { 0.075 },
        );
        let side = |step| {
            Primitive::between(
                Form::Frame,
                [corner(step), corner(step + 1)],
                colour.with_alpha(1.0),
                thickness,
            )
        };
        self.primitives.extend((0..4).map(side));
    }

    /// The way down the column.
    fn add_drop(&mut self, landing: Cell, player: Player) {
        let above: Vec<Cell> = self
            .shape
            .column_of(landing)
            .filter(|&cell| cell > landing)
            .collect();
        above
            .iter()
            .for_each(|&cell| self.emphasise(cell, Emphasis::Tinted));
        let colour = self.palette.player(player).with_alpha(0.6);
        let dot = |&cell: &Cell| Primitive::mark(Form::Ball, self.point(cell), colour, 0.0, 0.14);
        let dots: Vec<Primitive> = above.iter().map(dot).collect();
        self.primitives.extend(dots);
    }
}
