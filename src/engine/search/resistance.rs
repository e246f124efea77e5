//! What to play in a position that is lost, or nearly: the move that a real opponent is likeliest
//! to answer wrongly.
//!
//! Alpha-beta expects the best reply, so once it sees that every move loses it can only put off the
//! end, most often by spending threats whose answers are forced. This search grows a tree in which
//! the opponent mostly plays what looks good [at a glance](super::glance), and we play the move
//! with the best average result.

use std::ops::Range;

use super::{
    glance::{Glancer, Seen, chance_to_miss},
    limits::{Halt, NodeBudget},
    threats::finder::ThreatSearch,
};
use crate::{
    engine::tune::t,
    rules::{Cell, Position},
};

/// 28 bytes each.
const MOST_BRANCHES: usize = 1 << 16;

/// A move, and the position that it leads to.
struct Branch {
    cell: Cell,
    likelihood: f32,
    /// That the opponent misses the win that our move allows. 1 if it allows none.
    survival: f32,
    /// That we win from here, `survival` included.
    chance: f32,
    visits: u32,
    /// Empty until it is visited.
    replies: Range<u32>,
    /// There is nothing more to learn of it.
    is_settled: bool,
}

impl Branch {
    fn ours(seen: Seen) -> Self {
        let survival = seen.allows.map_or(1.0, chance_to_miss);
        Self {
            survival,
            chance: survival * seen.chance,
            is_settled: survival == 0.0,
            ..Self::new(seen)
        }
    }

    /// We never miss a win.
    fn theirs(seen: Seen) -> Self {
        let is_won = seen.allows.is_some();
        Self {
            chance: if is_won { 1.0 } else { 1.0 - seen.chance },
            is_settled: is_won,
            ..Self::new(seen)
        }
    }

    fn new(seen: Seen) -> Self {
        Self {
            cell: seen.cell,
            likelihood: seen.likelihood,
            survival: 1.0,
            chance: seen.chance,
            visits: 0,
            replies: 0..0,
            is_settled: false,
        }
    }
}

pub(crate) struct Resistance {
    glancer: Glancer,
    /// The first stands for the position itself.
    branches: Vec<Branch>,
}

impl Resistance {
    /// A line must win the game, and the side to move must have no win.
    pub(crate) fn new(position: &Position, seed: u64) -> Self {
        let root = Branch::new(Seen {
            cell: Cell::default(),
            likelihood: 1.0,
            chance: 0.0,
            allows: None,
        });
        Self {
            glancer: Glancer::new(position, seed),
            branches: vec![root],
        }
    }

    /// Goes on from where it was last halted.
    pub(crate) fn think(&mut self, threats: &mut ThreatSearch, budget: &mut NodeBudget) {
        while !self.branches[0].is_settled && self.branches.len() < MOST_BRANCHES {
            if self.visit(0, &mut Vec::new(), threats, budget).is_err() {
                return;
            }
        }
    }

    /// The moves that have had a fair look and leave some hope, each with our chance of winning.
    pub(crate) fn prospects(&self) -> Vec<(Cell, f32)> {
        let moves = self.replies(0);
        let most_visits = moves.iter().map(|branch| branch.visits).max().unwrap_or(0);
        let is_tried = |branch: &Branch| branch.is_settled || branch.visits >= most_visits / 4;
        let hopeful = moves.iter().filter(|it| is_tried(it) && it.chance > 0.0);
        hopeful.map(|branch| (branch.cell, branch.chance)).collect()
    }

    fn replies(&self, index: usize) -> &[Branch] {
        let Range { start, end } = self.branches[index].replies;
        &self.branches[start as usize..end as usize]
    }

    /// Adds one position's moves to the tree, somewhere below this branch.
    fn visit(
        &mut self,
        index: usize,
        path: &mut Vec<Cell>,
        threats: &mut ThreatSearch,
        budget: &mut NodeBudget,
    ) -> Result<(), Halt> {
        let is_our_turn = path.len().is_multiple_of(2);
        if let Some(next) = self.most_urgent(index, is_our_turn) {
            path.push(self.branches[next].cell);
            self.visit(next, path, threats, budget)?;
        } else {
            let wanted = match path.len() {
                0 => t(11, 12.0) as usize,
                _ if is_our_turn => t(12, 3.0) as usize,
                _ => t(13, 3.0) as usize,
            };
            let Some(seen) = self.glancer.glance(path, wanted, threats, budget)? else {
                let draw = &mut self.branches[index];
                draw.chance = 0.5;
                draw.is_settled = true;
                return Ok(());
            };
            self.add_replies(index, seen, is_our_turn, wanted);
        }
        self.update(index, is_our_turn);
        Ok(())
    }

    fn add_replies(&mut self, index: usize, seen: Vec<Seen>, is_our_turn: bool, wanted: usize) {
        let mut replies: Vec<Branch> = if is_our_turn {
            seen.into_iter().map(Branch::ours).collect()
        } else {
            let likely = seen.into_iter().filter(|seen| seen.likelihood > 0.0);
            likely.map(Branch::theirs).collect()
        };
        if is_our_turn {
            replies.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            replies.truncate(2 * wanted);
        }
        let start = self.branches.len() as u32;
        self.branches.extend(replies);
        self.branches[index].replies = start..self.branches.len() as u32;
    }

    /// We try the moves that have done best, and those that have been tried least. The opponent's
    /// are tried as often as they would be played.
    fn most_urgent(&self, index: usize, is_our_turn: bool) -> Option<usize> {
        let parent = &self.branches[index];
        let replies = self.replies(index);
        let worst = least_chance(replies);
        let curiosity = t(14, 0.15) * (parent.visits as f32).ln_1p().sqrt();
        let urgency = |branch: &Branch| {
            let tries = 1.0 + branch.visits as f32;
            if is_our_turn {
                branch.chance + curiosity * branch.survival / tries.sqrt()
            } else if branch.chance == worst {
                (t(15, 0.2) + (1.0 - t(15, 0.2)) * branch.likelihood) / tries
            } else {
                (1.0 - t(15, 0.2)) * branch.likelihood / tries
            }
        };
        let open = replies.iter().enumerate().filter(|(_, it)| !it.is_settled);
        let (place, _) = open.max_by(|(_, a), (_, b)| urgency(a).total_cmp(&urgency(b)))?;
        Some(parent.replies.start as usize + place)
    }

    fn update(&mut self, index: usize, is_our_turn: bool) {
        let replies = self.replies(index);
        let chance = if is_our_turn {
            replies.iter().map(|it| it.chance).fold(0.0, f32::max)
        } else if replies.is_empty() {
            1.0
        } else {
            let average: f32 = replies.iter().map(|it| it.likelihood * it.chance).sum();
            t(15, 0.2) * least_chance(replies) + (1.0 - t(15, 0.2)) * average
        };
        let is_settled = replies.iter().all(|it| it.is_settled) || (is_our_turn && chance > 0.999);
        let branch = &mut self.branches[index];
        branch.chance = branch.survival * chance;
        branch.visits += 1;
        branch.is_settled = is_settled;
    }
}

fn least_chance(branches: &[Branch]) -> f32 {
    branches.iter().map(|it| it.chance).fold(1.0, f32::min)
}
