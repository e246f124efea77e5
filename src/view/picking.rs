//! Which cell the pointer is on: the one whose solid is drawn there.

use glam::{FloatExt, Vec2, Vec4};

use super::{Projection, lattice_point};
use crate::rules::{Cell, Position};

/// In the closed view an empty cell's block has this much of the size, so that pieces stand out.
pub(super) const EMPTY_BLOCK: f32 = 0.5;
/// How far a rod's base is below its lowest cell, in piece radii.
pub(super) const BASE_DROP: f32 = 0.85;
/// However small a cell is drawn, a click this many points from its centre counts.
const LEAST_REACH: f32 = 12.0;

impl Projection {
    /// Of the candidates, the front one under the pointer, or failing that one that it just misses.
    pub fn pick(
        &self,
        pointer: Vec2,
        position: &Position,
        candidates: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Cell> {
        let nearness = |cell: &Cell| self.nearness(lattice_point(self.shape, *cell));
        let hit = candidates
            .clone()
            .filter(|&cell| self.covers(pointer, position, cell))
            .max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        if hit.is_some() {
            return hit;
        }
        let near_miss = candidates
            .clone()
            .map(|cell| (cell, self.share_of_reach(pointer, cell)))
            .filter(|&(_, share)| share <= 1.0)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(cell, _)| cell);
        // A base comes last, since rods from other bases stand in front of it.
        near_miss.or_else(|| {
            candidates
                .filter(|&cell| self.is_on_base(pointer, cell))
                .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
        })
    }

    /// Whether another tile lies over the middle of this cell's.
    pub fn is_hidden(&self, cell: Cell) -> bool {
        let own = lattice_point(self.shape, cell);
        let centre = self.centre(cell);
        let mut others = self.shape.cells().map(|it| lattice_point(self.shape, it));
        self.tidiness < 1.0
            && !self.shows_rods()
            && others.any(|other| {
                self.nearness(other) > self.nearness(own) && self.is_on_tile(centre, other, 1.0)
            })
    }

    pub(super) fn shows_rods(&self) -> bool {
        self.on_rods > 0.5
    }

    fn covers(&self, pointer: Vec2, position: &Position, cell: Cell) -> bool {
        let point = lattice_point(self.shape, cell);
        let is_taken = position.owner(cell).is_some();
        if position.board().banned() == Some(cell) {
            return false;
        }
        let centre = self.to_screen(point);
        let radius = self.piece_radius * centre.magnification;
        if self.shows_rods() {
            return is_taken && pointer.distance(centre.position) <= radius;
        }
        let block = if is_taken { 1.0 } else { EMPTY_BLOCK };
        let size = 1f32.lerp(block, self.blend.y) * (1.0 - self.on_rods);
        self.is_on_tile(pointer, point, size)
    }

    fn is_on_base(&self, pointer: Vec2, cell: Cell) -> bool {
        let point = lattice_point(self.shape, cell);
        let drop = BASE_DROP * self.piece_radius * self.to_screen(point).magnification;
        let is_lowest = self.shape.coords(cell)[2] == 0;
        self.shows_rods() && is_lowest && self.is_on_tile(pointer - Vec2::Y * drop, point, 1.0)
    }

    /// Its top or its sides. The same shape as `place_slab` draws in `shaders/slab.wgsl`.
    fn is_on_tile(&self, pointer: Vec2, point: Vec4, size: f32) -> bool {
        let thickness = self.lens.tile[2] * size;
        let top = self.lens.matrix * point + thickness * self.blend.y / 2.0;
        let centre = self.seen_on_screen(top).position;
        let bottom = self.seen_on_screen(top - thickness).position;
        let to_tile = (self.tile_at(point) * size).inverse();
        let on_top = to_tile * (pointer - centre);
        let drop = to_tile * (bottom - centre);

        // The top is swept down to the bottom. On each axis it covers the pointer for a while.
        let on_top = on_top * drop.signum();
        let drop = drop.abs().max(Vec2::splat(1e-6));
        let first = ((on_top - 1.0) / drop).max_element().max(0.0);
        let last = ((on_top + 1.0) / drop).min_element().min(1.0);
        first <= last
    }

    /// How far `pointer` is from a cell: 0 at its centre, and 1 where a click only just counts.
    fn share_of_reach(&self, pointer: Vec2, cell: Cell) -> f32 {
        let point = lattice_point(self.shape, cell);
        let centre = self.to_screen(point);
        let away = pointer - centre.position;
        if self.shows_rods() {
            let reach = 1.3 * self.piece_radius * centre.magnification;
            return away.length() / reach.max(LEAST_REACH);
        }
        let on_tile = self.tile_at(point).inverse() * away;
        (on_tile.abs().max_element() / 1.06).min(away.length() / LEAST_REACH)
    }
}
