//! The general search: alpha-beta, deepened until it has a proof or must stop.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use super::{
    analysis::{Analysis, Value},
    bitboard::AnyBitboard,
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

/// `threats` holds one finder for each thread. The game must not be over.
pub(crate) fn deepen(
    position: &Position,
    threats: &mut [ThreatSearch],
    table: &mut TranspositionTable,
    seed: u64,
    budget: &mut NodeBudget,
) -> Analysis {
    let grid = &Grid::new(position);
    let bitboard = AnyBitboard::of(position);
    let limits = budget.limits();
    let first_node = budget.nodes();

    // The answer if there is no time for even one round.
    let mut lead = match &bitboard {
        Some(bitboard) => bitboard.evaluate(),
        None => evaluate(grid),
    };
    let mut analysis = Analysis::new(Value::Unknown, Some(candidates(grid, seed)[0]));
    analysis.score = normalised_score(grid, lead);

    let to_full_board = grid.free_count() as u32;
    let deepest = limits.depth.unwrap_or(u32::MAX).min(to_full_board);
    for depth in 1..=deepest {
        // 1. Search one ply deeper, with the last round's best move first.
        table.make_room(|| limits.is_stopped());
        let is_small = budget.nodes() - first_node < budgets::BEFORE_THREADS;
        let threads = if is_small { 1 } else { threats.len() };
        let round = Round {
            grid,
            bitboard: bitboard.as_ref(),
            table,
            seed,
            depth: depth as u16,
            first: analysis.best,
        };
        let (result, best) = round.run(&mut threats[..threads], budget);

        // 2. A halted round has no score, but may have found a better move.
        let Ok(score) = result else {
            analysis.best = best.or(analysis.best);
            break;
        };

        // 3. Stop at a proof. In a lost position the move that took longest to refute is the
        //    likeliest to be misplayed.
        if score.abs() > PROVEN {
            let best = if score < 0 && depth > 1 {
                analysis.best
            } else {
                best.or(analysis.best)
            };
            return Analysis {
                depth,
                ..proof(grid, score, best)
            };
        }
        if depth == to_full_board {
            let draw = Analysis::new(Value::Draw, best).exactly(grid.free_count());
            return Analysis { depth, ..draw };
        }

        // 4. Keep the guess. Whoever moves last in a search looks better than they are, so two
        //    depths are averaged.
        analysis.best = best;
        analysis.depth = depth;
        analysis.score = normalised_score(grid, lead.midpoint(score));
        lead = score;
    }
    analysis
}

/// What a score beyond [`PROVEN`] says.
fn proof(grid: &Grid, score: i32, best: Option<Cell>) -> Analysis {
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
    bitboard: Option<&'a AnyBitboard>,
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
