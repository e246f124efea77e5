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
    rules::{Cell, Goal, Position},
};

/// `threats` holds one finder for each thread. The game must not be over.
pub(crate) fn deepen(
    position: &Position,
    threats: &mut [ThreatSearch],
    table: &mut TranspositionTable,
    seed: u64,
    budget: &mut NodeBudget,
) -> Analysis {
    let (grid, bitboard) = (&Grid::new(position), AnyBitboard::of(position));
    let mut analysis = Analysis::new(Value::Unknown, Some(candidates(grid, seed)[0]));
    let mut lead = bitboard
        .as_ref()
        .map_or_else(|| evaluate(grid), AnyBitboard::evaluate);
    analysis.score = normalised_score(grid, lead);
    let (limits, first_node) = (budget.limits(), budget.nodes());
    for depth in 1..=limits
        .depth
        .unwrap_or(u32::MAX)
        .min(grid.free_count() as u32)
    {
        table.make_room(|| limits.is_stopped());
        let threads = if budget.nodes() - first_node < budgets::BEFORE_THREADS {
            1
        } else {
            threats.len()
        };
        let round = Round {
            grid,
            bitboard: bitboard.as_ref(),
            table,
            seed,
            depth: depth as u16,
            first: analysis.best,
        };
        let (result, best) = round.run(&mut threats[..threads], budget);
        let Ok(score) = result else {
            analysis.best = best.or(analysis.best);
            break;
        };
        if score.abs() > PROVEN {
            // In a lost position the move that took longest to refute is the likeliest to be
            // misplayed.
            let best = if score < 0 && depth > 1 {
                analysis.best
            } else {
                best.or(analysis.best)
            };
            let proof = Analysis {
                depth,
                ..Analysis::new(if score > 0 { Value::Win } else { Value::Loss }, best)
            };
            return match grid.goal() {
                Goal::MostLines => proof.exactly(grid.free_count()),
                Goal::Classic | Goal::Misere => proof.within((WIN - score.abs()) as usize),
            };
        }
        if depth as usize == grid.free_count() {
            return Analysis {
                depth,
                ..Analysis::new(Value::Draw, best).exactly(grid.free_count())
            };
        }
        // Whoever moves last in a search looks better than they are, so two depths are averaged.
        analysis = Analysis {
            best,
            depth,
            score: normalised_score(grid, lead.midpoint(score)),
            ..analysis
        };
        lead = score;
    }
    analysis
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
            let spawn = |(helper, threats)| {
                let help = move || {
                    let mut budget = NodeBudget::new(Limits::new().nodes(share).until(&stop));
                    let _only_the_table_matters = self.search(helper, threats, &mut budget);
                    budget.nodes()
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..).zip(others).filter_map(spawn).collect();
            let found = budget.capped(share, |budget| self.search(0, &mut own[0], budget));
            is_done.store(true, Relaxed);
            budget.add(
                helpers
                    .into_iter()
                    .filter_map(|helper| helper.join().ok())
                    .sum(),
            );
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
            return bitboard.search(
                self.table,
                budget,
                self.seed.wrapping_add(helper as u64),
                self.depth,
                self.first,
            );
        }
        let mut search = Negamax {
            threats,
            table: self.table,
            budget,
            seed: self.seed,
            helper,
            best: self.first,
        };
        (search.root(&mut self.grid.clone(), self.depth), search.best)
    }
}
