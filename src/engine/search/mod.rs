//! The general search: alpha-beta, deepened until it has a proof or must stop.

mod negamax;

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use negamax::Negamax;

use super::{
    analysis::{Analysis, Value},
    bitboard::Specialist,
    grid::Grid,
    heuristic::{candidates, evaluate, standing},
    limits::{Halt, Limits, Meter},
    score::{PROVEN, WIN},
    threats::Threats,
    transpositions::Transpositions,
};
use crate::rules::{Cell, Goal, Position};

/// A search smaller than this is over before another thread could help.
const NODES_WORTH_SHARING: u64 = 4_000;

/// `threats` holds one finder for each thread. The game must not be over.
pub(super) fn deepen(
    position: &Position,
    threats: &mut [Threats],
    table: &mut Transpositions,
    seed: u64,
    meter: &mut Meter,
) -> Analysis {
    let (grid, specialist) = (&Grid::new(position), Specialist::of(position));
    let mut analysis = Analysis::new(Value::Unknown, Some(candidates(grid, seed)[0]));
    let mut lead = specialist
        .as_ref()
        .map_or_else(|| evaluate(grid), Specialist::evaluate);
    analysis.score = standing(grid, lead);
    let (limits, first_node) = (meter.limits(), meter.nodes());
    for depth in 1..=limits
        .depth
        .unwrap_or(u32::MAX)
        .min(grid.free_count() as u32)
    {
        table.make_room(|| limits.is_stopped());
        let threads = if meter.nodes() - first_node < NODES_WORTH_SHARING {
            1
        } else {
            threats.len()
        };
        let round = Round {
            grid,
            specialist: specialist.as_ref(),
            table,
            seed,
            depth: depth as u16,
            first: analysis.best,
        };
        let (result, best) = round.run(&mut threats[..threads], meter);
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
            score: standing(grid, lead.midpoint(score)),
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
    specialist: Option<&'a Specialist>,
    table: &'a Transpositions,
    seed: u64,
    depth: u16,
    first: Option<Cell>,
}

impl Round<'_> {
    /// Lazy SMP: the helpers search the same position in other orders, and help only by filling the
    /// table.
    fn run(self, threats: &mut [Threats], meter: &mut Meter) -> (Result<i32, Halt>, Option<Cell>) {
        let share = meter.nodes_left() / threats.len() as u64;
        let (own, others) = threats.split_at_mut(1);
        let is_done = AtomicBool::new(false);
        let stop = || is_done.load(Relaxed);
        thread::scope(|scope| {
            let spawn = |(helper, threats)| {
                let help = move || {
                    let mut meter = Meter::new(Limits::new().nodes(share).until(&stop));
                    let _only_the_table_matters = self.search(helper, threats, &mut meter);
                    meter.nodes()
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..).zip(others).filter_map(spawn).collect();
            let found = meter.capped(share, |meter| self.search(0, &mut own[0], meter));
            is_done.store(true, Relaxed);
            meter.add(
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
        threats: &mut Threats,
        meter: &mut Meter,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        if let Some(specialist) = self.specialist {
            return specialist.search(
                self.table,
                meter,
                self.seed.wrapping_add(helper as u64),
                self.depth,
                self.first,
            );
        }
        let mut search = Negamax {
            threats,
            table: self.table,
            meter,
            seed: self.seed,
            helper,
            best: self.first,
        };
        (search.root(&mut self.grid.clone(), self.depth), search.best)
    }
}
