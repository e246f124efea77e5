//! Makes a strategy: finds any proof, then proves each part again in the hope of a smaller one.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    graph::{Graph, Id},
    relay_strategy,
    strategy::Strategy,
};
use crate::{
    engine::{board::technique::Technique, budgets},
    rules::Board,
};

/// Each pass is this much less pessimistic than the last, and so looks at moves that seemed less
/// promising.
const COOLING: f32 = 0.8;
const LEAST_PESSIMISM: f32 = 0.2;
/// A cost counts a position once for each way to it, so a proof may be smaller than it costs.
const OVERCOUNT: f32 = 1.3;

/// From this pass on, each entry that many others depend on must beat its rivals in full.
const FIRST_CONTEST_PASS: u32 = 8;
const LEAST_CONTESTED: usize = 6;
const RIVALS: usize = 7;
/// High enough to finish a rival's proof.
const RIVAL_PESSIMISM: f32 = 0.45;

/// Reported after the first proof, and after each pass over it.
pub struct Progress {
    pub pass: u32,
    pub entries: usize,
    pub nodes: u64,
}

/// `None` if X has no win that this search can find. On a board that is too hard it never returns.
///
/// Each pass searches harder than the last. The same arguments give the same strategy.
pub fn find_strategy(
    board: Board,
    passes: u32,
    mut on_progress: impl FnMut(Progress),
) -> Option<Strategy> {
    if !Technique::Runs.holds_for(board.rules()) {
        return relay_strategy::find(board);
    }
    let mut proof = Proof {
        graph: Graph::new(board),
        kept: FxHashMap::default(),
        entries: 0,
    };
    if !proof.graph.solve(Graph::ROOT, f32::INFINITY, u64::MAX) {
        return None;
    }
    proof.keep(Graph::ROOT, &FxHashMap::default());
    for pass in 0..=passes {
        if pass > 0 {
            proof.graph.pessimism = (proof.graph.pessimism * COOLING).max(LEAST_PESSIMISM);
            let work_per_entry = budgets::STRATEGY_PER_ENTRY * u64::from(pass);
            if pass >= FIRST_CONTEST_PASS {
                proof
                    .entries_latest_first()
                    .into_iter()
                    .for_each(|id| proof.contest(id, work_per_entry));
            }
            proof
                .entries_latest_first()
                .into_iter()
                .for_each(|id| proof.improve(id, work_per_entry));
        }
        on_progress(Progress {
            pass,
            entries: proof.entries,
            nodes: proof.graph.work,
        });
    }
    Some(proof.strategy(board))
}

/// A position in the proof.
#[derive(Clone)]
struct Kept {
    choice: usize,
    parents: usize,
}

struct Proof {
    graph: Graph,
    kept: FxHashMap<Id, Kept>,
    entries: usize,
}

/// The choice at each of some positions.
type Plan = FxHashMap<Id, usize>;

impl Proof {
    /// In this order, a position is compared with the best that follows from it.
    fn entries_latest_first(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self
            .kept
            .keys()
            .copied()
            .filter(|&id| !self.graph.nodes[id].is_forced)
            .collect();
        ids.sort_unstable_by_key(|&id| (Reverse(self.graph.nodes[id].pieces.len()), id));
        ids
    }

    /// Takes out a position and all that only it needs. Returns how many parents it had.
    fn uproot(&mut self, id: Id, dropped: &mut Plan) -> Option<usize> {
        let parents = std::mem::replace(&mut self.kept.get_mut(&id)?.parents, 1);
        self.release(id, dropped);
        Some(parents)
    }

    /// Proves the position by other moves, and keeps whichever proof is smallest. Unlike a cost in
    /// the graph, this counts what the defences share, and lets a new proof be improved before it
    /// is judged.
    fn contest(&mut self, id: Id, work_per_entry: u64) {
        let (mut best, mut least, mut old) = (self.kept.clone(), self.entries, Plan::default());
        let Some(parents) = self.uproot(id, &mut old) else {
            return;
        };
        let (bare, rest, pessimism) = (self.kept.clone(), self.entries, self.graph.pessimism);
        let rivals = if least - rest < LEAST_CONTESTED {
            Vec::new()
        } else {
            self.graph.shortlist(id, RIVALS)
        };
        for choice in rivals {
            self.restore(bare.clone(), rest);
            self.graph.pessimism = RIVAL_PESSIMISM;
            let is_proven = self.prove_rival(
                id,
                choice,
                ((least - rest) as f32 * OVERCOUNT) as usize,
                work_per_entry,
            );
            self.graph.pessimism = pessimism;
            if is_proven {
                self.entries += 1;
                self.graph.nodes[id].is_kept = true;
                self.kept.insert(id, Kept { choice, parents });
                let new = self
                    .entries_latest_first()
                    .into_iter()
                    .filter(|new| *new != id && !bare.contains_key(new));
                new.for_each(|new| self.improve(new, work_per_entry));
                if self.entries <= least {
                    (best, least) = (self.kept.clone(), self.entries);
                }
            }
        }
        self.restore(best, least);
    }

    /// Keeps each defence's proof as soon as it is found, so that the next can share it.
    fn prove_rival(
        &mut self,
        id: Id,
        choice: usize,
        most_entries: usize,
        work_per_entry: u64,
    ) -> bool {
        let (limit, most_work) = (
            self.entries + most_entries,
            self.graph.work + work_per_entry * most_entries as u64,
        );
        self.graph.nodes[id].choices[choice]
            .children
            .clone()
            .into_iter()
            .all(|child| {
                self.graph.reprice(child);
                let ceiling = (limit - self.entries) as f32 * OVERCOUNT;
                let is_solved =
                    self.graph.nodes[child].is_kept || self.graph.solve(child, ceiling, most_work);
                if is_solved {
                    self.keep(child, &Plan::default());
                }
                is_solved && self.entries < limit
            })
    }

    fn restore(&mut self, kept: FxHashMap<Id, Kept>, entries: usize) {
        self.kept
            .keys()
            .for_each(|&id| self.graph.nodes[id].is_kept = false);
        kept.keys()
            .for_each(|&id| self.graph.nodes[id].is_kept = true);
        (self.kept, self.entries) = (kept, entries);
    }

    /// Puts back the smaller of a position's proof and the cheapest that the graph can find.
    fn improve(&mut self, id: Id, work_per_entry: u64) {
        let (before, mut old) = (self.entries, Plan::default());
        let Some(parents) = self.uproot(id, &mut old) else {
            return;
        };
        let own = before - self.entries;
        self.graph.reprice(id);
        let (ceiling, most_work) = (
            own as f32 * OVERCOUNT,
            self.graph.work + work_per_entry * own as u64,
        );
        if own > 1 && self.graph.solve(id, ceiling, most_work) {
            self.keep(id, &Plan::default());
            if self.entries > before {
                self.release(id, &mut Plan::default());
            }
        }
        if !self.kept.contains_key(&id) {
            self.keep(id, &old);
        }
        self.kept
            .entry(id)
            .and_modify(|kept| kept.parents = parents);
    }

    /// Adds a position and all that follows from it, by the plan's choices or else the graph's.
    fn keep(&mut self, id: Id, plan: &Plan) {
        let node = &mut self.graph.nodes[id];
        let kept = self.kept.entry(id).or_insert(Kept {
            choice: *plan.get(&id).unwrap_or(&node.best),
            parents: 0,
        });
        kept.parents += 1;
        if kept.parents == 1 {
            node.is_kept = true;
            self.entries += usize::from(!node.is_forced);
            node.choices[kept.choice]
                .children
                .clone()
                .into_iter()
                .for_each(|child| self.keep(child, plan));
        }
    }

    /// Undoes a [`keep`](Self::keep), and notes the choices that it drops.
    fn release(&mut self, id: Id, dropped: &mut Plan) {
        let Some(kept) = self.kept.get_mut(&id) else {
            return;
        };
        kept.parents -= 1;
        if kept.parents == 0 {
            let (node, choice) = (&mut self.graph.nodes[id], kept.choice);
            self.kept.remove(&id);
            dropped.insert(id, choice);
            node.is_kept = false;
            self.entries -= usize::from(!node.is_forced);
            node.choices[choice]
                .children
                .clone()
                .into_iter()
                .for_each(|child| self.release(child, dropped));
        }
    }

    fn strategy(&self, board: Board) -> Strategy {
        let kept = self
            .kept
            .iter()
            .map(|(&id, kept)| (&self.graph.nodes[id], kept.choice));
        let free = kept.filter(|(node, _)| !node.is_forced);
        Strategy::new(
            board,
            free.map(|(node, choice)| (node.pieces.clone(), node.choices[choice].cell))
                .collect(),
        )
    }
}
