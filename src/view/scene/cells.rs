//! What a scene shows on each cell: tiles, empty cells, pieces and markers.

use glam::{Vec3, Vec4};

use super::{Builder, Form, Motion, PieceStyle, Primitive, wireframe};
use crate::rules::{Cell, Player};

impl Builder<'_> {
    pub(super) fn add_cells(&mut self) {
        let mut values: Vec<Option<f32>> = vec![None; self.shape.cell_count()];
        self.marks.values.iter().for_each(|&(cell, value)| values[cell.index()] = Some(value));
        let last_move = self.position.moves().last().copied();
        for cell in self.shape.cells() {
            let first = self.primitives.len();
            let owner = self.position.owner(cell);
            if self.position.board().banned() == Some(cell) {
                self.add_hole(cell);
            } else {
                self.add_tile(cell, values[cell.index()]);
                match (owner, self.marks.ghost) {
                    (Some(owner), _) if last_move == Some(cell) => self.add_piece(cell, owner, 1.0, Motion::Pop),
                    (Some(owner), _) => self.add_piece(cell, owner, 1.0, Motion::Still),
                    (None, Some((ghost, player))) if ghost == cell => self.add_piece(cell, player, 0.6, Motion::Still),
                    (None, _) => self.add_empty(cell, values[cell.index()]),
                }
            }
            let is_bright = self.featured[cell.index()] || self.marks.ghost.is_some_and(|(ghost, _)| ghost == cell);
            let dimming = match owner {
                _ if is_bright => 0.0,
                // Pieces give way to a passing hover, but keep their contrast behind a win.
                Some(_) => self.marks.probe.map_or(0.0, |_| 0.55),
                None => 0.72,
            };
            let opacity = self.focus_opacity(cell);
            for primitive in &mut self.primitives[first..] {
                primitive.dimming = dimming * if primitive.is(Form::Tile) { 0.7 } else { 1.0 };
                // The map stays legible, since it is where a player checks the rest of the board.
                primitive.presence *= Vec3::new(opacity, opacity, opacity.max(0.35));
            }
        }
        self.add_markers(last_move);
    }

    fn add_tile(&mut self, cell: Cell, value: Option<f32>) {
        let colour = match value {
            Some(value) => self.value_colour(value).truncate().extend(0.12 + 0.3 * value.abs()),
            None => self.layer_colour(cell).with_alpha(0.14 * self.palette.structure),
        };
        let tile = Primitive::mark(Form::Tile, self.point(cell), colour, 0.94, 0.0);
        self.primitives.push(Primitive { presence: Vec3::Z, ..tile });
    }

    /// With a value, size says what colour does, for those who cannot tell the colours apart.
    fn add_empty(&mut self, cell: Cell, value: Option<f32>) {
        let (colour, radius) = match value {
            Some(value) => (self.value_colour(value), [0.46 + 0.2 * value; 2]),
            None => (self.layer_colour(cell).with_alpha(1.0), [0.35, 0.15]),
        };
        let ball = Primitive::mark(Form::Ball, self.point(cell), colour, 0.0, 0.0);
        self.primitives.push(Primitive { radius, solidity: 1.0, haze: 1.0, ..ball });
    }

    fn add_hole(&mut self, cell: Cell) {
        let pit = if self.palette.is_dark { Vec4::W } else { self.palette.outline.with_alpha(1.0) };
        let at = self.point(cell);
        self.primitives.push(Primitive::mark(Form::Ball, at, pit, 0.8, 0.0));
        let rim = Primitive::mark(Form::Ring, at, self.palette.muted.with_alpha(0.55), 0.8, 0.035);
        self.primitives.push(Primitive { lift: 1.0, ..rim });
    }

    fn add_piece(&mut self, cell: Cell, player: Player, opacity: f32, motion: Motion) {
        let (at, colour) = (self.point(cell), self.palette.player(player).with_alpha(opacity));
        match self.marks.style {
            PieceStyle::Solid => {
                let piece = match player {
                    Player::X => Primitive::mark(Form::Cross, at, colour, 0.6, 0.25),
                    Player::O => Primitive::mark(Form::Ring, at, colour, 0.7, 0.24),
                };
                self.primitives.push(Primitive { solidity: 1.0, haze: 0.25, ..piece }.moving(motion));
            }
            PieceStyle::Wireframe => {
                for (offsets, weight) in wireframe::strokes(player, self.shape.dimensions()) {
                    let stroke = Primitive::segment(at, at, colour, 0.075 * weight);
                    self.primitives.push(Primitive { offsets, haze: 0.25, ..stroke }.moving(motion));
                }
            }
        }
    }

    fn add_markers(&mut self, last_move: Option<Cell>) {
        if let Some((cell, owner)) = last_move.and_then(|cell| Some((cell, self.position.owner(cell)?))) {
            let (at, colour) = (self.point(cell), self.palette.player(owner));
            let glow = Primitive::mark(Form::Glow, at, colour.with_alpha(0.3), 2.4, 0.0);
            self.primitives.push(Primitive { lift: -2.0, ..glow }.moving(Motion::Pop));
            if self.position.outcome().is_none() {
                let frame = Primitive::mark(Form::Frame, at, colour.with_alpha(0.95), 1.22, 0.05);
                self.primitives.push(Primitive { radius: [1.22, 1.46], lift: 1.0, ..frame }.moving(Motion::Pop));
            }
            self.primitives
                .push(Primitive::mark(Form::Ring, at, colour.with_alpha(0.8), 1.1, 0.06).moving(Motion::Ripple));
        }
        for &cell in &self.marks.beacons {
            let (at, colour) = (self.point(cell), self.palette.good);
            let glow = Primitive { lift: -2.0, ..Primitive::mark(Form::Glow, at, colour.with_alpha(0.5), 2.6, 0.0) };
            self.primitives.extend([glow, Primitive::mark(Form::Ring, at, colour.with_alpha(1.0), 1.3, 0.08)]);
        }
        if let Some(cell) = self.marks.cursor {
            let brackets =
                Primitive::mark(Form::Brackets, self.point(cell), self.palette.text.with_alpha(1.0), 0.0, 0.075);
            self.primitives.push(Primitive { radius: [1.15, 1.38], lift: 3.0, ..brackets });
        }
    }

    fn value_colour(&self, value: f32) -> Vec4 {
        let extreme = if value > 0.0 { self.palette.good } else { self.palette.bad };
        self.palette.muted.mix(extreme, value.abs().sqrt()).with_alpha(1.0)
    }
}
