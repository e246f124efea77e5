//! What a scene shows on each cell: its tile or bead, its piece, and any marker.

use glam::Vec3;

use super::{
    AMONG_BEADS, Access, Builder, Emphasis, Form, Motion, ON_TILES, PieceStyle, Primitive,
    wireframe,
};
use crate::{
    rules::{Cell, Player},
    view::Colour,
};

/// So that a piece stands on its tile, and does not seem painted on it.
const PIECE_HEIGHT: f32 = 0.13;
/// A little above the top layer.
const FALL_FROM: f32 = 1.25;
const GHOST_OPACITY: f32 = 0.55;
/// How much of its layer's colour an ordinary tile has.
const USUAL_TINT: f32 = 0.27;

/// A tile's outline.
pub(super) struct Rim {
    colour: Colour,
    /// In points.
    width: f32,
}

impl Rim {
    pub(super) fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width }
    }
}

impl Builder<'_> {
    pub(super) fn add_cells(&mut self) {
        let mut values: Vec<Option<f32>> = vec![None; self.shape.cell_count()];
        for &(cell, value) in &self.marks.values {
            values[cell.index()] = Some(value);
        }
        for cell in self.shape.cells() {
            let first = self.primitives.len();
            self.add_cell(cell, values[cell.index()]);
            let opacity = self.focus_opacity(cell);
            for index in first..self.primitives.len() {
                let dimming = self.dimming(cell, self.primitives[index].form());
                self.primitives[index].dimming = dimming;
                self.primitives[index].colour.w *= opacity;
            }
        }
        self.mark_last_move();
        self.mark_beacons();
        self.mark_cursor();
    }

    fn add_cell(&mut self, cell: Cell, value: Option<f32>) {
        if self.position.board().banned() == Some(cell) {
            self.add_hole(cell);
            return;
        }
        self.add_tile(cell, value);
        if let Some(owner) = self.position.owner(cell) {
            self.add_piece(cell, owner, 1.0, self.arrival(cell));
        } else if let Some((ghost, player)) = self.marks.ghost
            && ghost == cell
        {
            self.add_piece(cell, player, GHOST_OPACITY, Motion::Still);
        } else {
            self.add_bead(cell, value);
        }
    }

    fn is_last_move(&self, cell: Cell) -> bool {
        self.position.moves().last() == Some(&cell)
    }

    /// How the piece on a cell appears.
    fn arrival(&self, cell: Cell) -> Motion {
        if !self.is_last_move(cell) {
            Motion::Still
        } else if self.position.board().rules().placement().pieces_fall() {
            Motion::Fall
        } else {
            Motion::Pop
        }
    }

    /// How much a part of a cell fades when the board dims behind a line.
    fn dimming(&self, cell: Cell, form: Form) -> f32 {
        let stands_out = matches!(
            self.emphasis[cell.index()],
            Emphasis::Winning | Emphasis::Pointed | Emphasis::OnLine(_)
        );
        if stands_out {
            0.0
        } else if !self.is_probed {
            0.42
        } else if self.marks.beacons.contains(&cell) || self.is_last_move(cell) {
            0.0
        } else if form == Form::Tile {
            0.15
        } else {
            0.5
        }
    }

    /// Whatever else it shows, a tile keeps its layer's hue. `tint` is how much of it.
    pub(super) fn tile(&self, cell: Cell, tint: f32, rim: Option<Rim>) -> Primitive {
        let palette = self.palette;
        let layer = self.layer_colour(cell);
        let fill = palette.tile.mix(layer, tint);
        let usual_rim = fill.mix(layer, 0.3 * palette.structure * palette.structure);
        let rim = rim.unwrap_or(Rim::new(usual_rim, 1.0));
        let has_piece = self.position.owner(cell).is_some();
        Primitive {
            rim: rim.colour.with_alpha(1.0),
            solidity: if has_piece { 1.0 } else { 0.0 },
            presence: ON_TILES,
            ..self.mark(Form::Tile, cell, fill.with_alpha(1.0), 1.0, rim.width)
        }
    }

    fn add_tile(&mut self, cell: Cell, value: Option<f32>) {
        let palette = self.palette;
        let emphasis = self.emphasis[cell.index()];
        let tint = match self.access[cell.index()] {
            Access::Usual | Access::Next => USUAL_TINT,
            Access::Playable => 0.4,
            Access::Barred => 0.14,
        };
        // A tile has one look, so the most important comes first.
        let tile = if self.marks.beacons.contains(&cell) {
            self.tile(cell, 0.42, Some(Rim::new(palette.good, 3.0)))
        } else if self.marks.fault == Some(cell) {
            self.tile(cell, 0.36, Some(Rim::new(palette.bad, 3.5)))
        } else if self.is_last_move(cell) {
            self.tile(cell, 0.36, Some(Rim::new(palette.text, 3.5)))
        } else if emphasis == Emphasis::Pointed {
            self.tile(cell, tint + 0.27, None)
        } else if self.marks.region.contains(&cell) {
            self.tile(cell, 0.42, Some(Rim::new(palette.good, 1.8)))
        } else if let Emphasis::OnLine(owner) = emphasis {
            let colour = palette.player(owner).mix(self.layer_colour(cell), 0.15);
            self.tile(cell, 0.4, Some(Rim::new(colour, 1.3)))
        } else if emphasis == Emphasis::Tinted {
            // A barred tile brightens less, so that it still looks barred.
            let extra = 0.16 * tint.min(USUAL_TINT) / USUAL_TINT;
            self.tile(cell, tint + extra, None)
        } else {
            let rim = value.map(|value| Rim::new(self.value_colour(value), 1.0));
            self.tile(cell, tint, rim)
        };
        self.push(tile);
    }

    fn add_bead(&mut self, cell: Cell, value: Option<f32>) {
        let ball = |colour: Colour, radius: f32| Primitive {
            solidity: 1.0,
            haze: 1.0,
            ..self.mark(Form::Ball, cell, colour.with_alpha(1.0), 0.0, radius)
        };
        let layer = self.layer_colour(cell);
        let bead = if let Some(value) = value {
            // Size says what colour does, for those who cannot tell the colours apart.
            ball(self.value_colour(value), 0.38 + 0.2 * value)
        } else if self.marks.region.contains(&cell) {
            ball(self.palette.good, 0.44).only(AMONG_BEADS)
        } else if self.emphasis[cell.index()] != Emphasis::None {
            ball(layer, 0.44).only(AMONG_BEADS)
        } else if self.access[cell.index()] == Access::Barred {
            ball(layer.mix(self.palette.ground, 0.45), 0.22).only(AMONG_BEADS)
        } else {
            ball(layer, 0.32).only(AMONG_BEADS)
        };
        self.push(bead);
    }

    fn add_hole(&mut self, cell: Cell) {
        let ground = self.palette.ground;
        let muted = self.palette.muted;
        let rim = Rim::new(ground.mix(muted, 0.25), 1.0);
        self.push(Primitive {
            colour: ground.with_alpha(1.0),
            ..self.tile(cell, 0.0, Some(rim))
        });
        let ring = self.mark(Form::Ring, cell, muted.with_alpha(0.5), 0.5, 0.035);
        self.push(ring.only(AMONG_BEADS));
    }

    fn add_piece(&mut self, cell: Cell, player: Player, opacity: f32, motion: Motion) {
        let colour = self.palette.player(player).with_alpha(opacity);
        let fall = FALL_FROM - self.point(cell).z;
        let standing = |part: Primitive| Primitive {
            haze: 0.25,
            height: PIECE_HEIGHT,
            sweep: [fall, 0.0],
            ..part.moving(motion)
        };
        match self.marks.style {
            PieceStyle::Solid => {
                let mut piece = match player {
                    Player::X => self.mark(Form::Cross, cell, colour, 0.56, 0.235),
                    Player::O => self.mark(Form::Ring, cell, colour, 0.66, 0.225),
                };
                piece.solidity = 1.0;
                self.push(standing(piece));
            }
            PieceStyle::Wireframe => {
                for stroke in wireframe::strokes(player, self.shape.dimensions()) {
                    let thickness = 0.075 * stroke.weight;
                    let mut segment = self.mark(Form::Segment, cell, colour, 0.0, thickness);
                    segment.offsets = stroke.ends;
                    self.push(standing(segment));
                }
            }
        }
    }

    fn mark_last_move(&mut self) {
        let Some(&cell) = self.position.moves().last() else {
            return;
        };
        let colour = self.palette.player(self.position.turn().opponent());
        let rim = if self.marks.fault == Some(cell) {
            self.palette.bad
        } else {
            self.palette.text
        };
        self.add_halo(cell, colour, rim, Motion::Pop);
        let ripple = self.mark(Form::Ring, cell, colour.with_alpha(0.8), 1.1, 0.06);
        self.push(ripple.moving(Motion::Ripple));
    }

    fn mark_beacons(&mut self) {
        let good = self.palette.good;
        for &cell in &self.marks.beacons {
            self.add_halo(cell, good, good, Motion::Still);
            let target = self.mark(Form::Ring, cell, good.with_alpha(1.0), 0.32, 0.1);
            self.push(target.lifted(2.5).only(ON_TILES));
        }
    }

    fn mark_cursor(&mut self) {
        if let Some(cell) = self.marks.cursor {
            let colour = self.palette.text.with_alpha(1.0);
            let brackets = self.mark(Form::Brackets, cell, colour, 1.12, 0.07);
            self.push(brackets.lifted(3.0));
        }
    }

    /// A glow, and a ring that stands in for the tile's rim among beads.
    pub(super) fn add_halo(&mut self, cell: Cell, light: Colour, rim: Colour, motion: Motion) {
        // On a tile, more light would cost the piece its contrast.
        let on_tiles = if self.palette.is_dark { 0.45 } else { 0.1 };
        let presence = Vec3::new(on_tiles, 1.0, 1.0);
        let glow = self.mark(Form::Glow, cell, light.with_alpha(0.42), 2.5, 0.0);
        self.push(glow.only(presence).lifted(-2.0).moving(motion));
        let ring = self.mark(Form::Ring, cell, rim.with_alpha(1.0), 1.35, 0.08);
        self.push(ring.only(AMONG_BEADS).moving(motion));
    }

    fn value_colour(&self, value: f32) -> Colour {
        let extreme = if value > 0.0 {
            self.palette.good
        } else {
            self.palette.bad
        };
        self.palette.muted.mix(extreme, value.abs().sqrt())
    }
}
