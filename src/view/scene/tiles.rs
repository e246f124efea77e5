//! What stands for each cell, empty or not: a tile, or a place on a rod.

use glam::{Vec2, Vec3, Vec4};

use super::{Access, Builder, Emphasis, Form, Primitive, WHEN_CLOSED, WHEN_FLAT, WHEN_OPEN};
use crate::{
    rules::Cell,
    view::{
        Colour, Layout,
        picking::{BASE_DROP, EMPTY_BLOCK},
        projection::ROD_TIP,
    },
};

/// How much of its layer's colour an ordinary tile has.
const USUAL_TINT: f32 = 0.3;
/// What every other tile has more and less, so that a flat board reads as one chequered piece.
const CHEQUER: f32 = 0.028;
/// How far out from its centre a tile is outlined, where a hint points to it.
const REGION_OUTLINE: f32 = 0.76;
/// Behind every bead.
const BASE_LIFT: f32 = -100.0;

/// How a cell is lit.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// How much of its layer's colour it has. Whatever else it shows, it keeps that hue.
    pub tint: f32,
    /// A colour, and a width in points.
    pub rim: Option<(Colour, f32)>,
}

impl Finish {
    pub fn rimmed(tint: f32, colour: Colour, width: f32) -> Self {
        Self {
            tint,
            rim: Some((colour, width)),
        }
    }

    fn plain(tint: f32) -> Self {
        Self { tint, rim: None }
    }
}

impl Builder<'_> {
    pub(super) fn add_place(&mut self, cell: Cell, value: Option<f32>) {
        if self.position.board().banned() == Some(cell) {
            let muted = self.palette.muted.with_alpha(0.45);
            self.push(self.mark(Form::Ring, cell, muted, 0.36, 0.03));
            return;
        }
        let finish = self.finish(cell, value);
        let tile = self.tile(cell, finish);
        self.push(tile);
        self.add_shadow_under(tile);
        if self.layout == Layout::Rods {
            self.add_place_on_rod(cell, finish);
        }
        if let Some((colour, width)) = finish.rim.filter(|_| value.is_none()) {
            self.push(self.halo(cell, colour, width));
        }
        if self.marks.region.contains(&cell) {
            // A green rim alone is lost on a green tile, and under Relay's frame.
            let ink = self
                .palette
                .good
                .mix(self.palette.text, 0.55)
                .with_alpha(1.0);
            self.add_frame(cell, ink, [REGION_OUTLINE, 0.05], Vec2::ZERO);
        }
    }

    /// Four sides, each `reach` of the way out from the tile's centre.
    pub(super) fn add_frame(
        &mut self,
        cell: Cell,
        ink: Vec4,
        [reach, thickness]: [f32; 2],
        neighbours: Vec2,
    ) {
        // A side that may meet the next tile's must run right to it.
        let length = if neighbours == Vec2::ZERO { reach } else { 1.0 };
        for outwards in [Vec4::X, Vec4::Y, -Vec4::X, -Vec4::Y] {
            let along = Vec4::new(outwards.y, outwards.x, 0.0, 0.0) * length;
            let side = self.mark(Form::Frame, cell, ink, 0.0, thickness);
            self.push(Primitive {
                offsets: [outwards * reach - along, outwards * reach + along],
                neighbours,
                ..side.only(WHEN_OPEN + WHEN_FLAT).among_tiles().lifted(0.008)
            });
        }
    }

    /// A cell has one finish, so the most important comes first.
    fn finish(&self, cell: Cell, value: Option<f32>) -> Finish {
        let palette = self.palette;
        let emphasis = self.emphasis[cell.index()];
        let tint = match self.access[cell.index()] {
            Access::Usual | Access::Next => USUAL_TINT,
            Access::Playable => 0.4,
            Access::Barred => 0.17,
        };
        if self.marks.beacons.contains(&cell) {
            Finish::rimmed(0.42, palette.good, 3.0)
        } else if self.marks.fault == Some(cell) {
            Finish::rimmed(0.34, palette.bad, 3.5)
        } else if self.is_last_move(cell) {
            Finish::rimmed(0.34, palette.text, 3.0)
        } else if emphasis == Emphasis::Pointed {
            Finish::plain(tint + 0.27)
        } else if self.marks.region.contains(&cell) {
            Finish::rimmed(0.42, palette.good, 1.8)
        } else if let Emphasis::OnLine(owner) = emphasis {
            let colour = palette.player(owner).mix(self.layer_colour(cell), 0.15);
            Finish::rimmed(0.38, colour, 1.4)
        } else if emphasis == Emphasis::Tinted {
            // A barred tile brightens less, so that it still looks barred.
            Finish::plain(tint + 0.16 * tint.min(USUAL_TINT) / USUAL_TINT)
        } else {
            let rim = value.map(|value| (self.value_colour(value), 1.0));
            Finish { tint, rim }
        }
    }

    pub(super) fn tile(&self, cell: Cell, finish: Finish) -> Primitive {
        let palette = self.palette;
        let heat = self.heat_colour(cell);
        let layer = match heat {
            Some(_) => palette.muted,
            None => self.layer_colour(cell),
        };
        let fill = heat.unwrap_or(palette.stain(layer, finish.tint + self.chequer(cell)));
        let (rim, width) = finish.rim.unwrap_or((fill.mix(layer, palette.bevel), 0.0));
        let has_piece = self.position.owner(cell).is_some() || self.ghost_at(cell).is_some();
        let block = if has_piece {
            fill.with_alpha(1.0)
        } else if heat.is_some() {
            fill.with_alpha(EMPTY_BLOCK)
        } else if let Some(player) = self.framed[cell.index()] {
            // There is no room for a frame among blocks.
            palette.player(player).with_alpha(EMPTY_BLOCK)
        } else {
            let brightness = (finish.tint + 0.5).min(1.0);
            let brightness = if palette.is_ink { 0.1 } else { brightness };
            palette.tile.mix(layer, brightness).with_alpha(EMPTY_BLOCK)
        };
        let tile = self.mark(Form::Tile, cell, fill.with_alpha(1.0), 1.0, 0.0);
        Primitive {
            rim: rim.with_alpha(width),
            closed: block,
            ..tile.solid().among_tiles()
        }
    }

    /// It stands in for a tile's rim where there is no tile, or only a small block.
    pub(super) fn halo(&self, cell: Cell, colour: Colour, width: f32) -> Primitive {
        let is_taken = self.position.owner(cell).is_some();
        // Where a line's empty cell has a diamond, a ring as well would only crowd it.
        let is_needless = !is_taken && self.has_diamond(cell);
        let colour = colour.with_alpha(if is_needless { 0.0 } else { 1.0 });
        let radius = if is_taken { 1.0 } else { 0.9 };
        let ring = self
            .mark(Form::Ring, cell, colour, radius, 0.03 * width)
            .lifted(0.03);
        match self.layout {
            Layout::Rods => ring.among_rods(),
            // A large block shows its own rim.
            _ if is_taken => ring.only(Vec3::ZERO),
            _ => ring.only(WHEN_CLOSED),
        }
    }

    fn has_diamond(&self, cell: Cell) -> bool {
        let point = self.point(cell);
        let mut parts = self.primitives.iter();
        parts.any(|part| part.form() == Form::Diamond && part.cells[0] == point)
    }

    /// The shadows of a board's tiles add up to the board's own.
    fn add_shadow_under(&mut self, tile: Primitive) {
        let black = Vec4::W * self.palette.shade * 0.5;
        let shadow = Primitive {
            colour: black,
            rim: Vec4::ZERO,
            closed: Vec4::W,
            solidity: 0.0,
            blur: 1.7,
            nudge: Vec2::new(0.2, 0.8),
            ..tile
        };
        self.push(shadow.only(WHEN_OPEN).lifted(-0.8).lavish());
    }

    fn add_place_on_rod(&mut self, cell: Cell, finish: Finish) {
        let layer = self.layer_colour(cell);
        if self.shape.coords(cell)[2] == 0 {
            self.add_rod(cell);
        }
        if self.position.owner(cell).is_none() {
            // A notch shows how high the cell is. It is larger where a piece would land.
            let size = (0.17 + 0.9 * (finish.tint - USUAL_TINT).max(0.0)).min(0.3);
            let notch = self.mark(Form::Ball, cell, layer.with_alpha(1.0), 0.0, size);
            self.push(notch.solid().among_rods().lifted(-0.02));
        }
    }

    /// With its base. Both light up while the column is pointed at.
    fn add_rod(&mut self, foot: Cell) {
        let mut column = self.shape.column_of(foot);
        let head = column.clone().last().unwrap_or(foot);
        let is_pointed = column.any(|cell| self.marks.pointed == Some(cell));
        let tint = USUAL_TINT + if is_pointed { 0.3 } else { 0.03 };
        let mut base = self.tile(foot, Finish::plain(tint));
        if self.shape.dimensions() == 3 {
            // All the bases are at one height, so a layer's colour would say nothing.
            let fill = self
                .palette
                .stain(self.palette.muted, tint + self.chequer(foot));
            base.colour = fill.with_alpha(1.0);
            base.rim = self
                .palette
                .muted
                .mix(self.palette.tile, 0.35)
                .with_alpha(0.0);
        }
        base.closed = base.colour;
        base.nudge = Vec2::Y * BASE_DROP;
        self.push(base.among_rods().lifted(BASE_LIFT));

        let metal = if is_pointed {
            self.palette.text
        } else {
            self.palette.muted.mix(self.palette.ground, 0.15)
        };
        let ends = [foot, head].map(|cell| self.point(cell));
        let rod = Primitive::between(Form::Rod, ends, metal.with_alpha(1.0), 0.085);
        self.push(Primitive {
            gaps: [-BASE_DROP, -ROD_TIP],
            ..rod.solid().among_rods().lifted(-0.05)
        });

        let has_bead = self.position.owner(foot).is_some();
        // A bead's shadow, or the socket of a bare rod.
        let (size, drop) = if has_bead { (0.85, 0.5) } else { (0.2, 1.0) };
        let shadow = self.mark(Form::Ball, foot, Vec4::W * self.palette.shade, 0.0, size);
        self.push(Primitive {
            blur: 0.7 * size,
            nudge: Vec2::new(0.2 * (1.0 - drop), drop * BASE_DROP),
            ..shadow.among_rods().lifted(BASE_LIFT / 2.0)
        });
    }

    fn chequer(&self, cell: Cell) -> f32 {
        let is_odd = self.shape.coords(cell).iter().sum::<usize>() % 2 == 1;
        if is_odd { -CHEQUER } else { CHEQUER }
    }
}
