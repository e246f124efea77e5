//! A scene's lines: the lattice, and the winning lines that matter now.

use glam::{Vec3, Vec4};

use super::{Builder, Form, Motion, Primitive};
use crate::{
    rules::{Cell, Goal, Line, Player},
    view::insight::{deciding_lines, in_reading_order, live_lines, threats},
};

/// More threats or scored lines than this, as under `most-lines`, are clutter.
const MOST_LINES: usize = 8;

/// Lines across flat boards cut through unrelated tiles, so they are drawn more lightly there.
const LIGHTER_WHEN_FLAT: Vec3 = Vec3::new(1.0, 0.9, 0.6);

impl Builder<'_> {
    pub(super) fn add_lines(&mut self) {
        self.add_shelves();
        self.add_lattice();
        if self.position.board().rules().goal() == Goal::MostLines {
            self.add_scored_lines();
        }
        if let Some(cell) = self.marks.probe {
            self.add_live_lines(cell);
        }
        if self.marks.threats {
            self.add_threats();
        }
        for (player, line) in deciding_lines(self.position) {
            self.add_winning_line(player, line);
        }
    }

    /// A tinted sheet under each flat board shows which cells belong together.
    fn add_shelves(&mut self) {
        let (shape, last) = (self.shape, self.shape.width() - 1);
        for corner in shape.cells().step_by(shape.width().pow(2)) {
            let [_, _, z, w] = shape.coords(corner);
            let Some(opposite) = shape.cell_at(&[last, last, z, w]) else { continue };
            let opacity = self.palette.structure * self.focus_opacity(corner).min(self.focus_opacity(opposite));
            let shelf = Primitive::mark(
                Form::Shelf,
                self.point(corner),
                self.layer_colour(corner).with_alpha(opacity),
                0.0,
                0.0,
            );
            let cells = [self.point(corner), self.point(opposite)];
            self.primitives.push(Primitive {
                cells,
                presence: Vec3::new(0.11 / last as f32, 0.1, 0.0),
                dimming: 0.6,
                ..shelf
            });
        }
    }

    /// Each cube's edges are firm, and its inner lines faint. Only the corners are joined along w.
    fn add_lattice(&mut self) {
        let (shape, last) = (self.shape, self.shape.width() - 1);
        for cell in shape.cells() {
            let coords = shape.coords(cell);
            for axis in 0..shape.dimensions() {
                let mut next = coords;
                next[axis] += 1;
                let Some(next) = shape.cell_at(&next) else { continue };
                let is_edge = (0..3).all(|other| other == axis || coords[other].is_multiple_of(last));
                let is_rim = axis < 2 && coords[1 - axis].is_multiple_of(last);
                let (presence, thickness) = match (axis, is_edge) {
                    (3, true) => (Vec3::new(0.26, 0.0, 0.0), 0.035),
                    (3, false) => continue,
                    (_, true) => (Vec3::new(0.62, 0.6, 0.0), 0.05),
                    // Upright inner lines are left out, so that each cube reads as a stack of shelves.
                    (2, false) => continue,
                    (_, false) if is_rim => (Vec3::new(0.4 / last as f32, 0.5, 0.0), 0.04),
                    (_, false) => (Vec3::new(0.0, 0.22, 0.0), 0.03),
                };
                let colour = self.layer_colour(cell).mix(self.layer_colour(next), 0.5);
                let opacity = self.palette.structure * self.focus_opacity(cell).min(self.focus_opacity(next));
                let segment = self.join(cell, next, colour.with_alpha(opacity), thickness);
                self.primitives.push(Primitive { presence, dimming: 0.6, haze: 1.4, ..segment });
            }
        }
    }

    /// The last move's lines stand out, and the few before them are faint. The rest show on hover.
    fn add_scored_lines(&mut self) {
        let (position, moves) = (self.position, self.position.moves());
        let mut age_of: Vec<usize> = vec![0; self.shape.cell_count()];
        moves.iter().rev().enumerate().for_each(|(age, cell)| age_of[cell.index()] = age);
        let age = |line: Line| position.board().cells_of(line).iter().map(|cell| age_of[cell.index()]).min();
        let of = |player: Player| position.completed_lines(player).map(move |line| (age(line), line, player));
        let mut scored: Vec<(Option<usize>, Line, Player)> = Player::BOTH.into_iter().flat_map(of).collect();
        scored.sort_unstable_by_key(|&(age, line, _)| (age, line));
        for (rank, (age, line, player)) in scored.into_iter().enumerate() {
            let (opacity, thickness) = match age {
                Some(0) => (0.9, 0.09),
                _ if rank < MOST_LINES => (0.35, 0.04),
                _ => break,
            };
            let colour = self.palette.player(player).with_alpha(opacity);
            self.add_line(line, colour, thickness, |segment| Primitive { dimming: 0.85, ..segment });
        }
    }

    fn add_live_lines(&mut self, probe: Cell) {
        self.featured[probe.index()] = true;
        for live in live_lines(self.position, probe) {
            let fullness = live.pieces as f32 / (self.shape.width() - 1) as f32;
            let colour = live.owner.map_or(self.palette.text.with_alpha(0.3), |owner| {
                self.palette.player(owner).with_alpha((0.5 + 0.5 * fullness).min(1.0))
            });
            self.add_line(live.line, colour, 0.04 + 0.08 * fullness.min(1.0), |segment| segment);
            self.feature(live.line);
        }
    }

    fn add_threats(&mut self) {
        let threats = threats(self.position);
        for (index, threat) in threats.iter().enumerate() {
            let colour = self.palette.player(threat.player);
            // The two sides' diamonds differ in size, since one cell may be a threat for both.
            let radius = [1.05, 0.72][threat.player.index()];
            if !threats[..index].iter().any(|other| (other.cell, other.player) == (threat.cell, threat.player)) {
                let diamond =
                    Primitive::mark(Form::Diamond, self.point(threat.cell), colour.with_alpha(1.0), radius, 0.09);
                self.primitives.push(Primitive { lift: 2.0, ..diamond });
            }
            if threats.len() <= MOST_LINES {
                self.add_line(threat.line, colour.with_alpha(0.6), 0.055, |segment| segment);
                for &cell in self.position.board().cells_of(threat.line).iter().filter(|&&cell| cell != threat.cell) {
                    self.primitives.push(Primitive::mark(
                        Form::Ring,
                        self.point(cell),
                        colour.with_alpha(0.6),
                        1.36,
                        0.04,
                    ));
                }
            }
        }
    }

    fn add_winning_line(&mut self, player: Player, line: Line) {
        let colour = self.palette.player(player);
        let cells = in_reading_order(self.position.board(), line);
        let reached = |step: usize| 0.8 * step as f32 / (cells.len() - 1) as f32;
        for (step, &cell) in cells.iter().enumerate() {
            let at = self.point(cell);
            let sweep = [reached(step), reached(step) + 0.2];
            let glow = Primitive { lift: -2.0, ..Primitive::mark(Form::Glow, at, colour.with_alpha(0.45), 2.8, 0.0) };
            let ring = Primitive::mark(Form::Ring, at, self.palette.text.with_alpha(0.95), 1.42, 0.06);
            self.primitives.extend([glow, ring].map(|mark| Primitive { sweep, ..mark }.moving(Motion::Sweep)));
            if let Some(&next) = cells.get(step + 1) {
                let beam = Primitive::segment(at, self.point(next), colour.with_alpha(1.0), 0.16);
                let sweep = [reached(step), reached(step + 1)];
                self.primitives.push(Primitive { gaps: [1.6; 2], solidity: 1.0, sweep, ..beam }.moving(Motion::Sweep));
            }
        }
        self.feature(line);
    }

    /// Cell to cell, since a line bends where slices are laid out apart.
    fn add_line(&mut self, line: Line, colour: Vec4, thickness: f32, style: impl Fn(Primitive) -> Primitive) {
        for pair in self.position.board().cells_of(line).windows(2) {
            let segment = self.join(pair[0], pair[1], colour, thickness);
            self.primitives.push(style(Primitive { presence: LIGHTER_WHEN_FLAT, ..segment }));
        }
    }

    /// A segment that stops short of what is on its two cells, so it never has to be sorted against them.
    fn join(&self, from: Cell, to: Cell, colour: Vec4, thickness: f32) -> Primitive {
        let is_large = |cell: Cell| self.position.owner(cell).is_some() || self.position.board().banned() == Some(cell);
        let gaps = [from, to].map(|cell| if is_large(cell) { 1.2 } else { 0.5 });
        Primitive { gaps, ..Primitive::segment(self.point(from), self.point(to), colour, thickness) }
    }

    fn feature(&mut self, line: Line) {
        self.position.board().cells_of(line).iter().for_each(|cell| self.featured[cell.index()] = true);
    }
}
