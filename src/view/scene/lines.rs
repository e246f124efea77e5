//! A scene's lines: the board's own edges, and the few winning lines that matter now.

use std::cmp::Reverse;

use glam::{Vec3, Vec4};

use super::{Builder, Emphasis, Form, Motion, Primitive};
use crate::{
    rules::{Cell, Goal, Line, Placement, Player},
    view::insight::{
        LiveLine, Threat, best_scores, deciding_lines, handed_over, in_reading_order, live_lines,
        threats,
    },
};

/// More lines than this at once are a tangle, and only their cells are marked.
const MOST_LINES: usize = 4;

impl Builder<'_> {
    pub(super) fn add_lines(&mut self) {
        self.add_edges();
        self.marks
            .candidates
            .iter()
            .for_each(|&cell| self.emphasise(cell, Emphasis::Tinted));
        // A cell that hands over a win has only that line to show.
        let is_fatal = |cell| {
            self.marks.threats
                && handed_over(self.position, &threats(self.position), cell).is_some()
        };
        self.marks
            .probe
            .filter(|&cell| !is_fatal(cell))
            .into_iter()
            .for_each(|cell| self.add_live_lines(cell));
        self.marks
            .pointed
            .into_iter()
            .for_each(|cell| self.emphasise(cell, Emphasis::Pointed));
        if !self.is_probed {
            self.marks
                .reasons
                .iter()
                .for_each(|&(owner, line)| self.add_line(line, owner, 0.06));
            // They too make the other pieces fade, and keep other lines away.
            self.is_probed = !self.marks.reasons.is_empty();
        }
        match self.position.board().rules().goal() {
            Goal::MostLines => self.add_scores(),
            _ if self.marks.threats => self.add_threats(),
            _ => {}
        }
        deciding_lines(self.position)
            .into_iter()
            .for_each(|(player, line)| self.add_winning_line(player, line));
    }

    /// The tesseract's 32, and those of each cube inside it along any axis. The shader picks the
    /// ones that help.
    fn add_edges(&mut self) {
        let (shape, last) = (self.shape, self.shape.width() - 1);
        for (cell, axis) in shape
            .cells()
            .flat_map(|cell| (0..shape.dimensions()).map(move |axis| (cell, axis)))
        {
            let coords = shape.coords(cell);
            let inner_axes = coords
                .iter()
                .filter(|coord| !coord.is_multiple_of(last))
                .count();
            if coords[axis] == 0 && inner_axes <= shape.dimensions().saturating_sub(3) {
                let colour = if axis + 1 == shape.dimensions() {
                    self.palette.muted
                } else {
                    self.layer_colour(cell)
                };
                let ends = [self.point(cell), self.point(cell) + 2.0 * Vec4::AXES[axis]];
                let edge = Primitive::between(
                    Form::Edge,
                    ends,
                    colour.with_alpha(self.palette.structure),
                    0.0,
                );
                self.primitives.push(
                    Primitive {
                        dimming: 0.4,
                        ..edge
                    }
                    .only(Vec3::new(1.0, 1.0, 0.0)),
                );
            }
        }
    }

    /// The fullest few are drawn. The cells of the rest are tinted.
    fn add_live_lines(&mut self, probe: Cell) {
        let (own_pieces, width) = (
            usize::from(self.position.owner(probe).is_some()),
            self.shape.width(),
        );
        let mut lines: Vec<LiveLine> = live_lines(self.position, probe).collect();
        lines.sort_by_key(|live| (Reverse(live.pieces), live.owner != self.position.to_move()));
        // Where a line is or would be complete, no lesser one matters.
        let is_complete = |live: &LiveLine| live.pieces + 1 - own_pieces == width;
        let has_complete = lines.iter().any(is_complete);
        for (rank, live) in lines.into_iter().enumerate() {
            let is_drawn = if has_complete {
                is_complete(&live)
            } else {
                live.pieces > own_pieces && rank < MOST_LINES
            };
            self.is_probed |= is_drawn;
            let owner = live.owner.filter(|_| is_drawn);
            for &cell in self.position.board().cells_of(live.line) {
                self.emphasise(cell, owner.map_or(Emphasis::Tinted, Emphasis::OnLine));
            }
            owner.into_iter().for_each(|owner| {
                self.add_line(live.line, owner, if has_complete { 0.075 } else { 0.035 })
            });
        }
    }

    /// The lines that the last move scored, and the one before if they are few. Then what the best
    /// empty cells would.
    fn add_scores(&mut self) {
        let (position, width) = (self.position, self.shape.width());
        let scored = |&cell: &Cell| {
            live_lines(position, cell)
                .filter(|live| live.pieces == width)
                .collect::<Vec<_>>()
        };
        let mut room = MOST_LINES;
        for (age, lines) in position
            .moves()
            .iter()
            .rev()
            .take(2)
            .map(scored)
            .enumerate()
        {
            if !self.is_probed && (age == 0 || lines.len() <= room) {
                room = room.saturating_sub(lines.len());
                for (line, owner) in lines
                    .iter()
                    .filter_map(|live| Some((live.line, live.owner?)))
                {
                    self.add_line(line, owner, [0.05, 0.03][age]);
                }
            }
        }
        if self.marks.threats && self.marks.values.is_empty() {
            self.scores = best_scores(position);
            self.scores
                .retain(|&(cell, _)| self.marks.ghost.is_none_or(|(ghost, _)| ghost != cell));
        }
    }

    fn add_threats(&mut self) {
        let (position, rules) = (self.position, self.position.board().rules());
        let mut threats = threats(position);
        // In misère they are cells to keep out of, and only the mover's matter.
        threats.retain(|threat| {
            rules.goal() != Goal::Misere || Some(threat.player) == position.to_move()
        });
        let mut pressing = threats.clone();
        // Under relay the opponent's threat on this very board need not be blocked.
        let may_wait = |it: &Threat| {
            rules.placement() == Placement::Relay && Some(it.player) != position.to_move()
        };
        pressing.retain(|threat| position.check(threat.cell).is_ok() && !may_wait(threat));
        for cell in position.legal_moves() {
            let Some(threat) = handed_over(position, &threats, cell) else {
                continue;
            };
            if self.marks.ghost.is_some_and(|(ghost, _)| ghost == cell) {
                pressing = vec![threat];
            } else if self.marks.values.is_empty() {
                let warning = Primitive::mark(
                    Form::Triangle,
                    self.point(cell),
                    self.palette.bad.with_alpha(1.0),
                    0.62,
                    0.085,
                );
                self.primitives.push(Primitive {
                    lift: 2.0,
                    height: -0.1,
                    ..warning
                });
            }
        }
        threats.sort_by_key(|threat| {
            (
                threat.cell,
                threat.player.index(),
                !pressing.contains(threat),
            )
        });
        threats.dedup_by_key(|threat| (threat.cell, threat.player));
        for threat in &threats {
            // The two sides' diamonds differ in size, since one cell may be a threat for both.
            let is_shared = threats
                .iter()
                .any(|other| other.cell == threat.cell && other.player != threat.player);
            let radii = match (pressing.contains(threat), is_shared) {
                (true, _) => [0.78, 0.56],
                (false, true) => [0.44, 0.2],
                (false, false) => [0.34; 2],
            };
            let (colour, radius) = (
                self.palette.player(threat.player).with_alpha(1.0),
                radii[threat.player.index()],
            );
            let diamond = Primitive::mark(
                Form::Diamond,
                self.point(threat.cell),
                colour,
                radius,
                0.075,
            );
            self.primitives.push(Primitive {
                lift: 2.0,
                ..diamond
            });
        }
        if pressing.len() <= MOST_LINES && !self.is_probed {
            pressing
                .iter()
                .for_each(|threat| self.add_line(threat.line, threat.player, 0.04));
        }
    }

    fn add_winning_line(&mut self, player: Player, line: Line) {
        let colour = self.palette.player(player);
        let cells = in_reading_order(self.position.board(), line);
        let reached = |step: usize| 0.1 + 0.75 * step as f32 / (cells.len() - 1) as f32;
        for (step, &cell) in cells.iter().enumerate() {
            let first = self.primitives.len();
            self.emphasise(cell, Emphasis::Winning);
            self.add_halo(cell, colour, colour, Motion::Sweep);
            self.primitives.push(
                Primitive {
                    lift: 1.0,
                    ..self.tile(cell, 0.36, Some((colour, 3.0)))
                }
                .moving(Motion::Sweep),
            );
            self.primitives[first..]
                .iter_mut()
                .for_each(|part| part.sweep = [reached(step), reached(step) + 0.15]);
            if let Some(&next) = cells.get(step + 1) {
                let sweep = [reached(step), reached(step + 1)];
                self.primitives.push(
                    Primitive {
                        sweep,
                        ..self.join([cell, next], player, 0.12)
                    }
                    .moving(Motion::Sweep),
                );
            }
        }
    }

    /// Its own tiles get a rim, which sets them apart from any that it merely passes over.
    fn add_line(&mut self, line: Line, owner: Player, thickness: f32) {
        let cells = self.position.board().cells_of(line);
        cells
            .iter()
            .for_each(|&cell| self.emphasise(cell, Emphasis::OnLine(owner)));
        for pair in cells.windows(2) {
            self.primitives
                .push(self.join([pair[0], pair[1]], owner, thickness));
        }
    }

    /// It stops short of what is on its own two cells.
    fn join(&self, cells: [Cell; 2], owner: Player, thickness: f32) -> Primitive {
        let gaps = cells.map(|cell| {
            if self.position.owner(cell).is_some() {
                0.95
            } else {
                0.62
            }
        });
        let colour = self.palette.player(owner).with_alpha(1.0);
        let segment = Primitive::between(
            Form::Segment,
            cells.map(|cell| self.point(cell)),
            colour,
            thickness,
        );
        Primitive {
            gaps,
            solidity: 1.0,
            lift: 1.0,
            ..segment
        }
    }

    pub(super) fn emphasise(&mut self, cell: Cell, emphasis: Emphasis) {
        let old = &mut self.emphasis[cell.index()];
        if emphasis.rank() > old.rank() {
            *old = emphasis;
        }
    }
}
