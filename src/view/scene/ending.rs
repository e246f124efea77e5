//! The end of a game, on the board: a winning line lights, or the lines are counted out.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2};

use super::{Builder, Emphasis, Form, Motion, Primitive, tiles::Finish};
use crate::{
    rules::{Cell, Line, Player},
    view::insight::{deciding_lines, in_reading_order},
};

const WIN_SECONDS: f32 = 2.4;
/// When the light reaches a winning line's first and last cells, as shares of that.
const LIGHTING: [f32; 2] = [0.18, 0.52];
const SPARKS_A_CELL: usize = 14;
/// A count takes this long for each line, but no longer than the second in all.
const COUNT_SECONDS: [f32; 2] = [0.3, 7.0];
/// The part of a count in which lines appear. In the rest the last move lands, and the lines thin.
const COUNTING: [f32; 2] = [0.07, 0.88];

impl Builder<'_> {
    pub(super) fn add_ending(&mut self) {
        self.ending_seconds = WIN_SECONDS;
        for (player, line) in deciding_lines(self.position) {
            self.add_winning_line(player, line);
        }
        if let Some(side) = self.marks.counted {
            for line in self.position.completed_lines(side) {
                self.push(self.whole_line(line, side, 0.055));
            }
        } else if self.position.outcome().is_some()
            && self.position.board().rules().goal().counts_lines()
        {
            self.add_count();
        }
    }

    /// The light runs along it. Each piece jumps as it passes, and throws sparks.
    fn add_winning_line(&mut self, player: Player, line: Line) {
        let colour = self.palette.player(player);
        let board = self.position.board();
        let cells = in_reading_order(board, line);
        let last = (cells.len() - 1) as f32;
        let reached = |step: usize| LIGHTING[0].lerp(LIGHTING[1], step as f32 / last);
        for (step, &cell) in cells.iter().enumerate() {
            let start = reached(step);
            self.emphasise(cell, Emphasis::Winning);
            let tile = self.tile(cell, Finish::rimmed(0.34, colour, 3.5));
            let halo = self.halo(cell, colour, 3.5);
            for part in [tile.lifted(0.005), halo.lifted(0.035)] {
                self.push(part.moving(Motion::Sweep).during([start, start + 0.1]));
            }
            self.add_flash(cell, player, [start, start + 0.3]);
            // Where a line loses, it is shown and not cheered.
            if board.rules().goal().first_line_wins() {
                self.jumps[cell.index()] = [start, start + 0.22];
                self.add_sparks(cell, player, [start + 0.03, start + 0.46]);
                self.add_bloom(cell, player, [start, start + 0.3]);
            }
            if let Some(&next) = cells.get(step + 1) {
                let segment = self.join([cell, next], player, 0.12).moving(Motion::Sweep);
                self.push(segment.during([start, reached(step + 1)]));
            }
        }
    }

    fn add_flash(&mut self, cell: Cell, player: Player, span: [f32; 2]) {
        let colour = self.palette.player(player).with_alpha(0.9);
        let ring = self.mark(Form::Ring, cell, colour, 1.0, 0.07);
        let ring = ring.moving(Motion::Flash).during(span);
        self.push(ring.lifted(Primitive::ON_TOP));
    }

    fn add_sparks(&mut self, cell: Cell, player: Player, span: [f32; 2]) {
        let mut random = fastrand::Rng::with_seed(cell.index() as u64);
        for spark in 0..SPARKS_A_CELL {
            let angle = TAU * (spark as f32 + random.f32()) / SPARKS_A_CELL as f32;
            let colour = self.palette.player(player);
            let colour = colour.mix(self.palette.text, 0.6 * random.f32());
            let size = 0.07 + 0.09 * random.f32();
            let ball = self.mark(Form::Ball, cell, colour.with_alpha(1.0), 0.0, size);
            self.push(Primitive {
                nudge: Vec2::from_angle(angle) * (2.0 + 2.6 * random.f32()),
                lift: Primitive::ON_TOP,
                ..ball.moving(Motion::Burst).during(span)
            });
        }
    }

    /// On a light ground, a glow would only be a stain.
    fn add_bloom(&mut self, cell: Cell, player: Player, span: [f32; 2]) {
        if self.palette.is_dark {
            let colour = self.palette.player(player).with_alpha(0.17);
            let glow = self.mark(Form::Ball, cell, colour, 0.0, 1.7);
            self.push(Primitive {
                blur: 3.4,
                lift: Primitive::ON_TOP,
                ..glow.moving(Motion::Sweep).during(span).lavish()
            });
        }
    }

    /// The sides take turns for as long as both have lines left, so the winner's extra ones come
    /// last.
    fn add_count(&mut self) {
        let mut lines: Vec<(usize, Player, Line)> = Vec::new();
        for side in Player::BOTH {
            let own = self.position.completed_lines(side).enumerate();
            lines.extend(own.map(|(number, line)| (number, side, line)));
        }
        lines.sort_by_key(|&(number, ..)| number);
        let count = lines.len() as f32;
        self.ending_seconds = (1.5 + COUNT_SECONDS[0] * count).min(COUNT_SECONDS[1]);
        let reached = |index: usize| COUNTING[0].lerp(COUNTING[1], index as f32 / count);
        for (index, &(_, side, line)) in lines.iter().enumerate() {
            let span = [reached(index), reached(index + 1)];
            let segment = self.whole_line(line, side, 0.11);
            self.push(segment.moving(Motion::Count).during(span));
            for &cell in self.position.board().cells_of(line) {
                self.add_flash(cell, side, [span[0], span[1] + 0.04]);
            }
            self.count.push((side, span[1]));
        }
    }

    /// From the middle of its first piece to the middle of its last.
    fn whole_line(&self, line: Line, owner: Player, thickness: f32) -> Primitive {
        let cells = self.position.board().cells_of(line);
        Primitive {
            gaps: [0.0; 2],
            ..self.join([cells[0], cells[cells.len() - 1]], owner, thickness)
        }
    }
}
