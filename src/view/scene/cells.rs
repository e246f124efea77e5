//! What a scene shows on each cell: its tile or bead, its piece, and any marker.

use glam::{Vec3, Vec4};

use super::{
    AMONG_BEADS, Access, Builder, Emphasis, Form, Motion, ON_TILES, PieceStyle, Primitive,
    wireframe,
};
use crate::{
    rules::{Cell, Placement, Player},
    view::Colour,
};

/// So that a piece stands on its tile, and does not seem painted on it.
const PIECE_HEIGHT: f32 = 0.13;
/// A little above the top layer.
const FALL_FROM: f32 = 1.25;

impl Builder<'_> {
    pub(super) fn add_cells(&mut self) {
        let mut values: Vec<Option<f32>> = vec![None; self.shape.cell_count()];
        self.marks
            .values
            .iter()
            .for_each(|&(cell, value)| values[cell.index()] = Some(value));
        let last_move = self.position.moves().last().copied();
        let has_gravity = self.position.board().rules().placement() == Placement::Gravity;
        let arrival = if has_gravity {
            Motion::Fall
        } else {
            Motion::Pop
        };
        for cell in self.shape.cells() {
            let (first, owner) = (self.primitives.len(), self.position.owner(cell));
            if self.position.board().banned() == Some(cell) {
                self.add_hole(cell);
            } else {
                self.add_tile(cell, values[cell.index()], last_move == Some(cell));
                match (owner, self.marks.ghost) {
                    (Some(owner), _) if last_move == Some(cell) => {
                        self.add_piece(cell, owner, 1.0, arrival)
                    }
                    (Some(owner), _) => self.add_piece(cell, owner, 1.0, Motion::Still),
                    (None, Some((ghost, player))) if ghost == cell => {
                        self.add_piece(cell, player, 0.55, Motion::Still)
                    }
                    (None, _) => self.add_bead(cell, values[cell.index()]),
                }
            }
            let (emphasis, opacity) = (self.emphasis[cell.index()], self.focus_opacity(cell));
            for primitive in &mut self.primitives[first..] {
                primitive.dimming = match emphasis {
                    Emphasis::Winning | Emphasis::Pointed | Emphasis::OnLine(_) => 0.0,
                    _ if !self.is_probed => 0.42,
                    _ if self.marks.beacons.contains(&cell) => 0.0,
                    _ if last_move == Some(cell) => 0.0,
                    _ if primitive.form() == Form::Tile => 0.15,
                    _ => 0.5,
                };
                primitive.colour.w *= opacity;
            }
        }
        self.add_markers(last_move);
    }

    /// Whatever else it shows, a tile keeps its layer's hue.
    pub(super) fn tile(&self, cell: Cell, strength: f32, rim: Option<(Colour, f32)>) -> Primitive {
        let (palette, layer) = (self.palette, self.layer_colour(cell));
        let fill = palette.tile.mix(layer, strength);
        let (rim, width) = rim.unwrap_or((
            fill.mix(layer, 0.3 * palette.structure * palette.structure),
            1.0,
        ));
        let solidity = f32::from(self.position.owner(cell).is_some());
        let tile = Primitive::mark(
            Form::Tile,
            self.point(cell),
            fill.with_alpha(1.0),
            1.0,
            width,
        );
        Primitive {
            rim: rim.with_alpha(1.0),
            solidity,
            ..tile
        }
        .only(ON_TILES)
    }

    fn add_tile(&mut self, cell: Cell, value: Option<f32>, is_last_move: bool) {
        let usual: f32 = match self.reach[cell.index()] {
            Access::Usual | Access::Next => 0.27,
            Access::Playable => 0.4,
            Access::Barred => 0.14,
        };
        let (strength, rim) = match self.emphasis[cell.index()] {
            _ if self.marks.beacons.contains(&cell) => (0.42, Some((self.palette.good, 3.0))),
            _ if self.marks.fault == Some(cell) => (0.36, Some((self.palette.bad, 3.5))),
            _ if is_last_move => (0.36, Some((self.palette.text, 3.5))),
            Emphasis::Pointed => (usual + 0.27, None),
            _ if self.marks.region.contains(&cell) => (0.42, Some((self.palette.good, 1.8))),
            Emphasis::OnLine(owner) => (
                0.4,
                Some((
                    self.palette
                        .player(owner)
                        .mix(self.layer_colour(cell), 0.15),
                    1.3,
                )),
            ),
            Emphasis::Tinted => (usual + 0.16 * usual.min(0.27) / 0.27, None),
            Emphasis::None | Emphasis::Winning => {
                (usual, value.map(|value| (self.value_colour(value), 1.0)))
            }
        };
        self.primitives.push(self.tile(cell, strength, rim));
    }

    /// With a value, size says what colour does, for those who cannot tell the colours apart.
    fn add_bead(&mut self, cell: Cell, value: Option<f32>) {
        let ball = |colour: Colour, radius: f32| {
            let ball = Primitive::mark(
                Form::Ball,
                self.point(cell),
                colour.with_alpha(1.0),
                0.0,
                radius,
            );
            Primitive {
                solidity: 1.0,
                haze: 1.0,
                ..ball
            }
        };
        self.primitives
            .push(match (value, self.emphasis[cell.index()]) {
                (Some(value), _) => ball(self.value_colour(value), 0.38 + 0.2 * value),
                (None, _) if self.marks.region.contains(&cell) => {
                    ball(self.palette.good, 0.44).only(AMONG_BEADS)
                }
                (None, Emphasis::None) if self.reach[cell.index()] == Access::Barred => {
                    ball(self.layer_colour(cell).mix(self.palette.ground, 0.45), 0.22)
                        .only(AMONG_BEADS)
                }
                (None, Emphasis::None) => ball(self.layer_colour(cell), 0.32).only(AMONG_BEADS),
                (None, _) => ball(self.layer_colour(cell), 0.44).only(AMONG_BEADS),
            });
    }

    fn add_hole(&mut self, cell: Cell) {
        let (ground, muted) = (self.palette.ground, self.palette.muted);
        let hole = self.tile(cell, 0.0, Some((ground.mix(muted, 0.25), 1.0)));
        self.primitives.push(Primitive {
            colour: ground.with_alpha(1.0),
            ..hole
        });
        self.primitives.push(
            Primitive::mark(
                Form::Ring,
                self.point(cell),
                muted.with_alpha(0.5),
                0.5,
                0.035,
            )
            .only(AMONG_BEADS),
        );
    }

    fn add_piece(&mut self, cell: Cell, player: Player, opacity: f32, motion: Motion) {
        let (at, colour) = (
            self.point(cell),
            self.palette.player(player).with_alpha(opacity),
        );
        let sweep = [FALL_FROM - at.z, 0.0];
        let standing = |part: Primitive| {
            Primitive {
                haze: 0.25,
                height: PIECE_HEIGHT,
                sweep,
                ..part
            }
            .moving(motion)
        };
        let solid = match player {
            Player::X => Primitive::mark(Form::Cross, at, colour, 0.56, 0.235),
            Player::O => Primitive::mark(Form::Ring, at, colour, 0.66, 0.225),
        };
        let stroke = |(offsets, weight): ([Vec4; 2], f32)| {
            standing(Primitive {
                offsets,
                ..Primitive::mark(Form::Segment, at, colour, 0.0, 0.075 * weight)
            })
        };
        match self.marks.style {
            PieceStyle::Solid => self.primitives.push(standing(Primitive {
                solidity: 1.0,
                ..solid
            })),
            PieceStyle::Wireframe => self.primitives.extend(
                wireframe::strokes(player, self.shape.dimensions())
                    .into_iter()
                    .map(stroke),
            ),
        }
    }

    fn add_markers(&mut self, last_move: Option<Cell>) {
        let palette = self.palette;
        if let Some((cell, owner)) =
            last_move.and_then(|cell| Some((cell, self.position.owner(cell)?)))
        {
            let rim = if self.marks.fault == Some(cell) {
                palette.bad
            } else {
                palette.text
            };
            self.add_halo(cell, palette.player(owner), rim, Motion::Pop);
            let ripple = Primitive::mark(
                Form::Ring,
                self.point(cell),
                palette.player(owner).with_alpha(0.8),
                1.1,
                0.06,
            );
            self.primitives.push(ripple.moving(Motion::Ripple));
        }
        for &cell in &self.marks.beacons {
            self.add_halo(cell, palette.good, palette.good, Motion::Still);
            let target = Primitive::mark(
                Form::Ring,
                self.point(cell),
                palette.good.with_alpha(1.0),
                0.32,
                0.1,
            );
            self.primitives.push(
                Primitive {
                    lift: 2.5,
                    ..target
                }
                .only(ON_TILES),
            );
        }
        if let Some(cell) = self.marks.cursor {
            let brackets = Primitive::mark(
                Form::Brackets,
                self.point(cell),
                palette.text.with_alpha(1.0),
                1.12,
                0.07,
            );
            self.primitives.push(Primitive {
                lift: 3.0,
                ..brackets
            });
        }
    }

    /// A glow, and a ring that stands in for the tile's rim among beads.
    pub(super) fn add_halo(&mut self, cell: Cell, light: Colour, rim: Colour, motion: Motion) {
        let glow = Primitive::mark(
            Form::Glow,
            self.point(cell),
            light.with_alpha(0.42),
            2.5,
            0.0,
        );
        // On a tile, more light would cost the piece its contrast.
        let glow = glow.only(Vec3::new(
            if self.palette.is_dark { 0.45 } else { 0.1 },
            1.0,
            1.0,
        ));
        let ring = Primitive::mark(
            Form::Ring,
            self.point(cell),
            rim.with_alpha(1.0),
            1.35,
            0.08,
        )
        .only(AMONG_BEADS);
        self.primitives
            .extend([Primitive { lift: -2.0, ..glow }, ring].map(|part| part.moving(motion)));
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
