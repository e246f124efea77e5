//! The general search: alpha-beta, deepened until it has a proof or must stop.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use super::{
    analysis::{Analysis, Value},
    bitboard::{AnyBitboard, bitboard_of},
    limits::{Halt, Limits, NodeBudget},
    negamax::Negamax,
    score::{PROVEN, WIN},
    threats::finder::ThreatSearch,
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        eval::heuristic::{candidates, evaluate, normalised_score},
    },
    rules::{Cell, LineEffect, Position},
};

pub(crate) struct Deepening {
    grid: Grid,
    bitboard: Option<Box<dyn AnyBitboard>>,
    seed: u64,
    /// The last round's score.
    lead: i32,
    /// What the rounds so far have taken.
    nodes: u64,
    /// What they have found.
    pub(crate) analysis: Analysis,
}

impl Deepening {
    /// The game must not be over.
    pub(crate) fn new(position: &Position, seed: u64) -> Self {
        let grid = Grid::new(position);
        let bitboard = bitboard_of(position);
        let lead = match &bitboard {
            Some(bitboard) => bitboard.lead(),
            None => evaluate(&grid),
        };
        let mut analysis = Analysis::new(Value::Unknown, Some(candidates(&grid, seed)[0]));
        analysis.score = normalised_score(&grid, lead);
        Self {
            grid,
            bitboard,
            seed,
            lead,
            nodes: 0,
            analysis,
        }
    }

    /// Deepens until it has a proof or has met a limit.
    pub(crate) fn finish(
        mut self,
        threats: &mut [ThreatSearch],
        table: &mut TranspositionTable,
        budget: &mut NodeBudget,
    ) -> Analysis {
        while self.deepen(threats, table, budget) {}
        self.analysis
    }

    /// Searches one ply deeper, unless it has a proof or has met a limit. Returns whether another
    /// round could follow. `threats` holds one finder for each thread.
    pub(crate) fn deepen(
        &mut self,
        threats: &mut [ThreatSearch],
        table: &mut TranspositionTable,
        budget: &mut NodeBudget,
    ) -> bool {
        let limits = budget.limits();
        let depth = self.analysis.depth + 1;
        if self.analysis.value != Value::Unknown || limits.depth.is_some_and(|most| depth > most) {
            return false;
        }

        // 1. Search, with the last round's best move first.
        let first_node = budget.nodes();
        let is_small = self.nodes < budgets::BEFORE_THREADS;
        let threads = if is_small { 1 } else { threats.len() };
        let round = Round {
            grid: &self.grid,
            bitboard: self.bitboard.as_deref(),
            table,
            seed: self.seed,
            depth: depth as u16,
            first: self.analysis.best,
        };
        let (result, best) = round.run(&mut threats[..threads], budget);
        let nodes = budget.nodes() - first_node;
        self.nodes += nodes;
        table.make_room(nodes, || limits.is_stopped());

        // 2. A halted round has no score, but may have found a better move.
        let best = best.or(self.analysis.best);
        let Ok(score) = result else {
            self.analysis.best = best;
            return false;
        };

        // 3. Stop at a proof. In a lost position, the last round's move took longest to refute.
        let free_count = self.grid.free_count();
        let found = if score < -PROVEN && depth > 1 {
            proof(&self.grid, score, self.analysis.best)
        } else if score.abs() > PROVEN {
            proof(&self.grid, score, best)
        } else if depth as usize == free_count {
            Analysis::new(Value::Draw, best).exactly(free_count)
        } else {
            // Whoever moves last in a search looks better than they are, so two depths are averaged.
            let lead = std::mem::replace(&mut self.lead, score).midpoint(score);
            Analysis {
                score: normalised_score(&self.grid, lead),
                ..Analysis::new(Value::Unknown, best)
            }
        };
        self.analysis = Analysis { depth, ..found };
        found.value == Value::Unknown
    }
}

/// What a score beyond [`PROVEN`] says.
pub(super) fn proof(grid: &Grid, score: i32, best: Option<Cell>) -> Analysis {
    let value = if score > 0 { Value::Win } else { Value::Loss };
    let proof = Analysis::new(value, best);
    match grid.line_effect() {
        LineEffect::Scores => proof.exactly(grid.free_count()),
        LineEffect::Wins | LineEffect::Loses => proof.within((WIN - score.abs()) as usize),
    }
}

/// One depth of the search.
#[derive(Clone, Copy)]
struct Round<'a> {
    grid: &'a Grid,
    bitboard: Option<&'a dyn AnyBitboard>,
    table: &'a TranspositionTable,
    seed: u64,
    depth: u16,
    first: Option<Cell>,
}

impl Round<'_> {
    /// Lazy SMP: the helpers search the same position in other orders, and help only by filling the
    /// table.
    fn run(
        self,
        threats: &mut [ThreatSearch],
        budget: &mut NodeBudget,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        let share = budget.nodes_left() / threats.len() as u64;
        let (own, others) = threats.split_at_mut(1);
        let is_done = AtomicBool::new(false);
        let stop = || is_done.load(Relaxed);
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            for (helper, threats) in (1..).zip(others) {
                let help = move || {
                    let mut budget = NodeBudget::new(Limits::new().nodes(share).until(&stop));
                    let _only_the_table_matters = self.search(helper, threats, &mut budget);
                    budget.nodes()
                };
                // A helper that the system will not start only makes the search slower.
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            let found = budget.capped(share, |budget| self.search(0, &mut own[0], budget));
            is_done.store(true, Relaxed);
            for helper in helpers {
                if let Ok(nodes) = helper.join() {
                    budget.add(nodes);
                }
            }
            found
        })
    }

    fn search(
        self,
        helper: usize,
        threats: &mut ThreatSearch,
        budget: &mut NodeBudget,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        if let Some(bitboard) = self.bitboard {
            let seed = self.seed.wrapping_add(helper as u64);
            return bitboard.search(self.table, budget, seed, self.depth, self.first);
        }
        let mut search = Negamax {
            threats,
            table: self.table,
            budget,
            seed: self.seed,
            helper,
            best: self.first,
        };
        let score = search.root(&mut self.grid.clone(), self.depth);
        (score, search.best)
    }
}
