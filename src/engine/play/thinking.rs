//! Shares one move's nodes among the deep searches, round by round.

use crate::{
    engine::{
        budgets,
        eval::{bitboard::Bitboard, relay::Relay},
        search::{
            analysis::{Analysis, Value},
            deepening::Deepening,
            limits::{Halt, Limits, NodeBudget},
            relay_solver::solve_relay,
            resistance::Resistance,
            threats::finder::ThreatSearch,
            transpositions::TranspositionTable,
        },
        tune::t,
    },
    rules::{Cell, Position},
};

/// Below this score, a position is played as if it were lost.
const DESPERATE: f32 = -0.4;

pub(super) struct Thinking<'a> {
    pub(super) position: &'a Position,
    /// One for each thread.
    pub(super) threats: &'a mut [ThreatSearch],
    pub(super) table: &'a mut TranspositionTable,
    pub(super) seed: u64,
}

impl Thinking<'_> {
    /// The value and the best move, against best play.
    pub(super) fn analyse(mut self, budget: &mut NodeBudget) -> Analysis {
        self.deepen(None, budget, |_, _, _, _| {})
    }

    /// The same, but with the move that has the best chance against a real opponent. `loss` is what
    /// is known already. A line must win the game.
    pub(super) fn play(mut self, loss: Option<Analysis>, budget: &mut NodeBudget) -> Analysis {
        if t(20, 1.0) == 0.0 {
            return self.analyse(budget);
        }
        // 1. While the position looks bad, the search for chances has as many nodes as each round.
        let mut resistance = Resistance::new(self.position, self.seed);
        let mut analysis = self.deepen(loss, budget, |score, nodes, threats, budget| {
            if score < t(18, DESPERATE) && budget.nodes() > t(22, 0.0) as u64 {
                budget.capped((nodes as f32 * t(19, 1.0)) as u64, |budget| {
                    resistance.think(threats, budget)
                });
            }
        });
        if analysis.score >= t(18, DESPERATE) {
            return analysis;
        }

        // 2. Once it is proven lost, that search has all that are left.
        let is_lost = analysis.value == Value::Loss;
        if is_lost {
            let threats = &mut self.threats[0];
            budget.capped(budgets::RESISTANCE, |budget| {
                resistance.think(threats, budget)
            });
        }

        // 3. Until then, a move that is proven to lose will not do.
        let mut prospects = resistance.prospects();
        prospects.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut moves = prospects.into_iter().take(3).map(|(cell, _)| cell);
        let chosen = moves.find(|&cell| {
            is_lost || t(21, 1.0) == 0.0 || Some(cell) == analysis.best || self.still_holds(cell)
        });
        analysis.best = chosen.or(analysis.best);
        analysis
    }

    /// Until there is a proof or a limit is met. `after_round` is given the score, and the nodes
    /// that the round took.
    fn deepen(
        &mut self,
        mut proof: Option<Analysis>,
        budget: &mut NodeBudget,
        mut after_round: impl FnMut(f32, u64, &mut ThreatSearch, &mut NodeBudget),
    ) -> Analysis {
        let relay = Relay::of(self.position).filter(|_| budget.limits().depth.is_none());
        let mut search = Deepening::new(self.position, self.seed);
        loop {
            let first_node = budget.nodes();
            if !search.deepen(self.threats, self.table, budget) {
                break;
            }
            let nodes = budget.nodes() - first_node;
            if let Some(relay) = &relay
                && proof.is_none()
                && search.analysis.depth > 4
            {
                proof = self.solve(relay, nodes * t(17, 2.0) as u64, budget);
            }
            if proof.is_some() {
                break;
            }
            after_round(search.analysis.score, nodes, &mut self.threats[0], budget);
        }
        match proof {
            Some(proof) if search.analysis.value == Value::Unknown => Analysis {
                depth: search.analysis.depth,
                best: proof.best.or(search.analysis.best),
                ..proof
            },
            _ => search.analysis,
        }
    }

    /// What it learns stays in the table, so each try goes on from the last.
    fn solve(&mut self, relay: &Relay, nodes: u64, budget: &mut NodeBudget) -> Option<Analysis> {
        match budget.capped(nodes, |budget| solve_relay(relay, self.table, budget)) {
            Ok(Some(cell)) => Some(Analysis::new(Value::Win, Some(cell))),
            Ok(None) => Some(Analysis::new(Value::Loss, None)),
            Err(Halt) => {
                self.table.make_room(nodes, || budget.limits().is_stopped());
                None
            }
        }
    }

    /// Whether the searches so far have left this move unrefuted. The table knows, so this takes no
    /// time.
    fn still_holds(&mut self, cell: Cell) -> bool {
        let mut next = self.position.clone();
        if next.play(cell).is_err() || next.outcome().is_some() {
            return true;
        }
        let budget = &mut NodeBudget::new(Limits::new().nodes(budgets::RECHECK_HARDEST_MOVE));
        let mut search = Deepening::new(&next, self.seed);
        while search.deepen(&mut self.threats[..1], self.table, budget) {}
        search.analysis.value != Value::Win
    }
}
