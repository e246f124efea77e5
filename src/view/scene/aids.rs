//! The aids on the board: threats and warnings, or scores where lines are counted.

use glam::Vec2;

use super::{Builder, Form, MOST_LINES, Primitive, cells::MARKER_LIFT};
use crate::{
    rules::{Cell, LineEffect, Player},
    view::insight::{Threat, best_scores, handed_over, live_lines, threats},
};

impl Builder<'_> {
    pub(super) fn add_aids(&mut self) {
        match self.position.board().rules().goal().line_effect() {
            LineEffect::Scores => {
                self.add_scored_lines();
                self.add_scores();
            }
            LineEffect::Wins | LineEffect::Loses => self.add_threats(),
        }
    }

    /// The lines that the last move scored, and those of the move before if all together are few.
    fn add_scored_lines(&mut self) {
        // Then all of a side's lines are drawn, or all of both sides'.
        let is_counting = self.marks.counted.is_some() || self.position.outcome().is_some();
        if self.is_probed || is_counting {
            return;
        }
        let position = self.position;
        let width = self.shape.width();
        let complete_lines = |cell: Option<&Cell>| match cell {
            Some(&cell) => live_lines(position, cell)
                .filter(|live| live.pieces == width)
                .map(|live| live.line)
                .collect(),
            None => Vec::new(),
        };
        let mut recent_moves = position.moves().iter().rev();
        let latest = complete_lines(recent_moves.next());
        let earlier = complete_lines(recent_moves.next());
        for &line in &latest {
            self.add_line(line, position.turn().opponent(), 0.05);
        }
        if latest.len() + earlier.len() <= MOST_LINES {
            for &line in &earlier {
                self.add_line(line, position.turn(), 0.03);
            }
        }
    }

    /// What the best empty cells would score.
    fn add_scores(&mut self) {
        if !self.marks.threats || !self.marks.values.is_empty() {
            return;
        }
        self.scores = best_scores(self.position);
        if let Some((ghost, _)) = self.marks.ghost {
            self.scores.retain(|&(cell, _)| cell != ghost);
        }
    }

    fn add_threats(&mut self) {
        if !self.marks.threats {
            return;
        }
        let position = self.position;
        let mut threats = threats(position);
        // Where a line loses, they are cells to keep out of, and only the mover's matter.
        if position.board().rules().goal().first_line_loses() {
            threats.retain(|threat| threat.player == position.turn());
        }
        let mut pressing = threats.clone();
        pressing.retain(|threat| self.is_pressing(threat));
        for cell in position.legal_moves() {
            let Some(threat) = handed_over(position, &threats, cell) else {
                continue;
            };
            if self.marks.ghost.is_some_and(|(ghost, _)| ghost == cell) {
                pressing = vec![threat];
            } else if self.marks.values.is_empty() {
                self.add_warning(cell);
            }
        }
        self.add_diamonds(threats, &pressing);
        if pressing.len() <= MOST_LINES && !self.is_probed {
            for threat in pressing {
                self.add_line(threat.line, threat.player, 0.04);
            }
        }
    }

    /// Whether the mover can complete it, or must block it.
    fn is_pressing(&self, threat: &Threat) -> bool {
        let position = self.position;
        // The opponent's threat need not be blocked if they can be sent to another board.
        let may_wait = position.board().rules().placement().sends_to_flat()
            && threat.player != position.turn();
        position.check(threat.cell).is_ok() && !may_wait
    }

    fn add_warning(&mut self, cell: Cell) {
        let colour = self.palette.bad.with_alpha(1.0);
        self.push(Primitive {
            lift: MARKER_LIFT,
            nudge: Vec2::Y * 0.1,
            ..self.mark(Form::Triangle, cell, colour, 0.62, 0.085)
        });
    }

    /// One for each side that threatens a cell: a large one if any of its threats there is
    /// pressing.
    fn add_diamonds(&mut self, mut threats: Vec<Threat>, pressing: &[Threat]) {
        threats.sort_by_key(|threat| {
            let may_wait = !pressing.contains(threat);
            (threat.cell, threat.player.index(), may_wait)
        });
        threats.dedup_by_key(|threat| (threat.cell, threat.player));
        for threat in &threats {
            let is_shared = threats
                .iter()
                .any(|other| other.cell == threat.cell && other.player != threat.player);
            let radius = diamond_radius(threat.player, pressing.contains(threat), is_shared);
            let colour = self.palette.player(threat.player).with_alpha(1.0);
            let diamond = self.mark(Form::Diamond, threat.cell, colour, radius, 0.075);
            self.push(diamond.lifted(MARKER_LIFT));
        }
    }
}

/// O's fits inside X's, since one cell may be a threat for both.
fn diamond_radius(player: Player, is_pressing: bool, is_shared: bool) -> f32 {
    match player {
        Player::X if is_pressing => 0.78,
        Player::O if is_pressing => 0.56,
        Player::X if is_shared => 0.44,
        Player::O if is_shared => 0.2,
        Player::X | Player::O => 0.34,
    }
}
