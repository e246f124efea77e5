//! What a scene shows on each cell: its piece, and any marker.

use glam::{Vec2, Vec4};

use super::{
    Builder, Emphasis, Form, Motion, PieceStyle, Primitive, WHEN_FLAT, WHEN_OPEN, wireframe,
};
use crate::{
    rules::{Cell, Player},
    view::{Colour, Layout, cell_pitch},
};

const GHOST_OPACITY: f32 = 0.55;
/// On a board with more cells than this, pieces are many and small, and their shadows cost more than
/// they show.
const MOST_CHEAP_SHADOWS: usize = 125;
/// The order of what stands on one tile. A marker is over all of these.
const SHADOW_LIFT: f32 = 0.01;
const PIECE_LIFT: f32 = 0.02;
pub(super) const MARKER_LIFT: f32 = 0.04;

impl Builder<'_> {
    pub(super) fn add_cells(&mut self) {
        let mut values: Vec<Option<f32>> = vec![None; self.shape.cell_count()];
        for &(cell, value) in &self.marks.values {
            values[cell.index()] = Some(value);
        }
        for cell in self.shape.cells() {
            let first = self.primitives.len();
            self.add_place(cell, values[cell.index()]);
            let first_on_it = self.primitives.len();
            self.add_contents(cell, values[cell.index()]);
            let opacity = self.focus_opacity(cell);
            for index in first..self.primitives.len() {
                self.primitives[index].dimming = self.dimming(cell, index >= first_on_it);
                self.primitives[index].colour.w *= opacity;
            }
        }
        self.mark_last_move();
        self.mark_beacons();
        self.mark_cursor();
    }

    fn add_contents(&mut self, cell: Cell, value: Option<f32>) {
        if let Some(owner) = self.position.owner(cell) {
            self.add_piece(cell, owner, 1.0, self.arrival(cell));
        } else if let Some(player) = self.ghost_at(cell) {
            self.add_piece(cell, player, GHOST_OPACITY, Motion::Still);
        } else if let Some(value) = value {
            // Size says what colour does, for those who cannot tell the colours apart.
            let colour = self.value_colour(value).with_alpha(1.0);
            let dot = self.mark(Form::Ball, cell, colour, 0.0, 0.36 + 0.19 * value);
            self.push(dot.solid().lifted(PIECE_LIFT));
        }
    }

    pub(super) fn is_last_move(&self, cell: Cell) -> bool {
        self.position.moves().last() == Some(&cell)
    }

    pub(super) fn ghost_at(&self, cell: Cell) -> Option<Player> {
        let mut ghosts = self.marks.ghost.iter().chain(&self.marks.ghosts);
        ghosts.find_map(|&(ghost, player)| (ghost == cell).then_some(player))
    }

    /// How the piece on a cell appears.
    fn arrival(&self, cell: Cell) -> Motion {
        if !self.is_last_move(cell) {
            Motion::Still
        } else if self.layout == Layout::Rods {
            Motion::Fall
        } else {
            Motion::Land
        }
    }

    /// How much a cell, or the piece on it, fades when the board dims behind a line.
    fn dimming(&self, cell: Cell, is_piece: bool) -> f32 {
        let stands_out = matches!(
            self.emphasis[cell.index()],
            Emphasis::Winning | Emphasis::Pointed | Emphasis::OnLine(_)
        );
        if stands_out {
            0.0
        } else if let Some(side) = self.marks.counted {
            let is_theirs = self.position.owner(cell) == Some(side);
            if is_theirs { 0.0 } else { 0.55 }
        } else if !self.is_probed {
            0.36
        } else if self.marks.beacons.contains(&cell) || self.is_last_move(cell) {
            0.0
        } else if !is_piece {
            0.15
        } else if self.may_fade[cell.index()] {
            0.4
        } else {
            0.0
        }
    }

    fn add_piece(&mut self, cell: Cell, player: Player, opacity: f32, motion: Motion) {
        let colour = self.palette.player(player).with_alpha(opacity);
        let parts = match (self.marks.style, self.layout) {
            (PieceStyle::Wireframe, _) => self.wireframe(cell, player, colour),
            (PieceStyle::Solid, Layout::Rods) => self.bead(cell, player, colour),
            (PieceStyle::Solid, _) => vec![self.letter(cell, player, colour).solid()],
        };
        let fall = 1.0 + cell_pitch(self.shape) - self.point(cell).z;
        let span = self.jumps[cell.index()];
        for part in parts {
            let part = part.moving(motion).during(span);
            self.push(Primitive {
                height: 1.0,
                fall,
                lift: PIECE_LIFT + part.lift,
                ..part
            });
        }
        if self.marks.style == PieceStyle::Solid {
            self.add_shadow(cell, player, opacity, motion);
        }
    }

    fn letter(&self, cell: Cell, player: Player, colour: Vec4) -> Primitive {
        match player {
            Player::X => self.mark(Form::Cross, cell, colour, 0.58, 0.225),
            Player::O => self.mark(Form::Ring, cell, colour, 0.67, 0.215),
        }
    }

    /// Its letter is cut into it, so that colour is not all that tells the sides apart.
    fn bead(&self, cell: Cell, player: Player, colour: Vec4) -> Vec<Primitive> {
        let ink = self.palette.ground.with_alpha(0.85 * colour.w);
        let mut letter = self.letter(cell, player, ink).lifted(0.002);
        letter.radius *= 0.56;
        letter.thickness *= 0.46;
        let ball = self.mark(Form::Ball, cell, colour, 0.0, 0.98).solid();
        vec![ball, letter]
    }

    fn wireframe(&self, cell: Cell, player: Player, colour: Vec4) -> Vec<Primitive> {
        let strokes = wireframe::strokes(player, self.shape.dimensions());
        let as_rod = |stroke: wireframe::Stroke| Primitive {
            offsets: stroke.ends,
            ..self.mark(Form::Rod, cell, colour, 0.0, 0.07 * stroke.weight)
        };
        strokes.into_iter().map(as_rod).collect()
    }

    fn add_shadow(&mut self, cell: Cell, player: Player, opacity: f32, motion: Motion) {
        let black = Vec4::W * self.palette.shade * opacity;
        let motion = match motion {
            Motion::Still => Motion::Still,
            _ => Motion::Pop,
        };
        let outline = match self.layout {
            Layout::Rods => self.mark(Form::Ring, cell, black, 0.0, 0.9),
            Layout::Shelves | Layout::Relay => self.letter(cell, player, black),
        };
        let mut shadow = outline.moving(motion).among_tiles();
        if self.shape.cell_count() > MOST_CHEAP_SHADOWS {
            shadow = shadow.lavish();
        }
        self.push(Primitive {
            blur: 0.36,
            nudge: Vec2::new(0.08, 0.07),
            ..shadow.only(WHEN_OPEN + WHEN_FLAT).lifted(SHADOW_LIFT)
        });
    }

    fn mark_last_move(&mut self) {
        let Some(&cell) = self.position.moves().last() else {
            return;
        };
        let colour = self.palette.player(self.position.turn().opponent());
        let ripple = self.mark(Form::Ring, cell, colour.with_alpha(0.8), 1.0, 0.05);
        self.push(ripple.moving(Motion::Ripple).lifted(Primitive::ON_TOP));
    }

    fn mark_beacons(&mut self) {
        let good = self.palette.good.with_alpha(1.0);
        for &cell in &self.marks.beacons {
            let target = self.mark(Form::Ring, cell, good, 0.32, 0.1);
            self.push(target.lifted(MARKER_LIFT));
        }
    }

    /// Nothing hides it, since the keys can take it behind a tile.
    fn mark_cursor(&mut self) {
        if let Some(cell) = self.marks.cursor {
            let colour = self.palette.text.with_alpha(1.0);
            let brackets = self.mark(Form::Brackets, cell, colour, 1.08, 0.07);
            self.push(brackets.lifted(Primitive::ON_TOP));
        }
    }

    pub(super) fn value_colour(&self, value: f32) -> Colour {
        let extreme = if value > 0.0 {
            self.palette.good
        } else {
            self.palette.bad
        };
        self.palette.muted.mix(extreme, value.abs().sqrt())
    }
}
