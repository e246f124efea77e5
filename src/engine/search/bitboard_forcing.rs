//! Wins on a bitboard in which every move leaves the opponent one safe reply at most.
//!
//! As in the search for runs, it deepens on an allowance, and a move costs less the more new pairs
//! it makes.

use super::{
    limits::{Halt, NodeBudget},
    threats::failures::{ENDLESS, Failures},
};
use crate::engine::board::tactics::Tactics;

const WINS_REMEMBERED: usize = 4;
/// By the number of pairs that a move makes.
const COSTS: [u8; 4] = [4, 2, 1, 1];
const FIRST_ALLOWANCE: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Win,
    /// No win, however long.
    Nothing,
    /// No win within the allowance, but a longer one may exist.
    OverAllowance,
}

pub(crate) struct ForcingSearch {
    failures: Failures,
    /// The attacker's moves in the latest wins, but for the one that completes the line. A move
    /// elsewhere seldom spoils a win, so these are retried before searching.
    known: Vec<Vec<usize>>,
    /// The win being returned, from its end.
    path: Vec<usize>,
    visited: u64,
}

impl ForcingSearch {
    pub(crate) fn new() -> Self {
        Self {
            failures: Failures::new(),
            known: Vec::new(),
            path: Vec::new(),
            visited: 0,
        }
    }

    /// The moves of the side to move in such a win, the winning one included, if one turns up
    /// within this many nodes. That side must have no win on the spot.
    pub(crate) fn find_within<T: Tactics>(
        &mut self,
        position: &T,
        nodes: u64,
        budget: &mut NodeBudget,
    ) -> Option<usize> {
        if position.forcing_moves().all == 0 {
            return None;
        }
        for index in 0..self.known.len() {
            if let Some(length) = replay(position, &self.known[index]) {
                self.known[..=index].rotate_right(1);
                return Some(length + 1);
            }
        }

        self.failures.make_room(self.visited);
        let first_node = budget.nodes();
        let mut allowance = FIRST_ALLOWANCE;
        let finding = budget.capped(nodes, |budget| {
            loop {
                match self.visit(position, allowance, budget) {
                    Ok(Finding::OverAllowance) if allowance < ENDLESS / 2 => {
                        allowance += 3 + allowance / 4;
                    }
                    finding => return finding,
                }
            }
        });
        self.visited += budget.nodes() - first_node;
        if finding != Ok(Finding::Win) {
            return None;
        }
        self.known.truncate(WINS_REMEMBERED - 1);
        self.known.insert(0, self.path.drain(..).rev().collect());
        Some(self.known[0].len() + 1)
    }

    fn visit<T: Tactics>(
        &mut self,
        position: &T,
        allowance: u8,
        budget: &mut NodeBudget,
    ) -> Result<Finding, Halt> {
        budget.tick()?;
        let moves = position.forcing_moves();
        for cell in position.cells(moves.decisive) {
            if is_lost(&position.played(cell)) {
                self.path.push(cell);
                return Ok(Finding::Win);
            }
        }

        let mut finding = Finding::Nothing;
        for cell in position.cells(moves.all) {
            // 1. Pay for the move.
            let cost = COSTS[position.pairs_made_by(cell).min(COSTS.len() - 1)];
            let Some(left) = allowance.checked_sub(cost) else {
                finding = Finding::OverAllowance;
                continue;
            };

            // 2. Play it, and the reply.
            let threatened = position.played(cell);
            let Some(reply) = threatened.only_cell(threatened.safe_moves()) else {
                if is_lost(&threatened) {
                    self.path.push(cell);
                    return Ok(Finding::Win);
                }
                continue;
            };
            let next = threatened.played(reply);

            // 3. Search on, unless the position has failed before with as much to spend.
            let found = match self.failures.get(next.key()) {
                Some(ENDLESS) => continue,
                Some(tried) if tried >= left => {
                    finding = Finding::OverAllowance;
                    continue;
                }
                _ => self.visit(&next, left, budget)?,
            };
            match found {
                Finding::Win => {
                    self.path.push(cell);
                    return Ok(Finding::Win);
                }
                Finding::Nothing => self.failures.put(next.key(), ENDLESS),
                Finding::OverAllowance => {
                    self.failures.put(next.key(), left);
                    finding = Finding::OverAllowance;
                }
            }
        }
        Ok(finding)
    }
}

#[inline(always)]
fn is_lost<T: Tactics>(position: &T) -> bool {
    position.safe_moves() == 0 && !position.is_full()
}

/// Plays these moves in turn, and returns how many it took to leave the opponent no safe reply.
fn replay<T: Tactics>(position: &T, cells: &[usize]) -> Option<usize> {
    let mut position = *position;
    for (step, &cell) in cells.iter().enumerate() {
        if !position.is_among(position.safe_moves(), cell) {
            return None;
        }
        let threatened = position.played(cell);
        if is_lost(&threatened) {
            return Some(step + 1);
        }
        position = threatened.played(threatened.only_cell(threatened.safe_moves())?);
    }
    None
}
