//! Makes a strategy: finds any proof, then proves each part again in the hope of a smaller one.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    graph::{Graph, Id},
    relay_strategy,
    strategy::Strategy,
};
use crate::{
    engine::budgets,
    rules::{Board, Cell, Technique},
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
/// Each pass searches harder than the last. The same arguments give the same strategy. Where there
/// are runs, X may be held to a `first_move`.
pub fn find_strategy(
    board: Board,
    first_move: Option<Cell>,
    passes: u32,
    mut on_progress: impl FnMut(Progress),
) -> Option<Strategy> {
    if !board.rules().allows(Technique::Runs) {
        return relay_strategy::find(board);
    }
    let mut proof = Proof {
        graph: Graph::new(board, first_move),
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
                for id in proof.entries_latest_first() {
                    proof.contest(id, work_per_entry);
                }
            }
            for id in proof.entries_latest_first() {
                proof.improve(id, work_per_entry);
            }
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
        let mut best = self.kept.clone();
        let mut least = self.entries;
        let Some(parents) = self.uproot(id, &mut Plan::default()) else {
            return;
        };
        // The proof without this position, which each rival starts from.
        let bare = self.kept.clone();
        let bare_entries = self.entries;
        let pessimism = self.graph.pessimism;
        let mut rivals = Vec::new();
        if least - bare_entries >= LEAST_CONTESTED {
            rivals = self.graph.shortlist(id, RIVALS);
        }
        for choice in rivals {
            self.restore(bare.clone(), bare_entries);
            self.graph.pessimism = RIVAL_PESSIMISM;
            let most_entries = ((least - bare_entries) as f32 * OVERCOUNT) as usize;
            let is_proven = self.prove_rival(id, choice, most_entries, work_per_entry);
            self.graph.pessimism = pessimism;
            if !is_proven {
                continue;
            }
            self.entries += 1;
            self.graph.nodes[id].is_kept = true;
            self.kept.insert(id, Kept { choice, parents });
            for new in self.entries_latest_first() {
                if new != id && !bare.contains_key(&new) {
                    self.improve(new, work_per_entry);
                }
            }
            if self.entries <= least {
                best = self.kept.clone();
                least = self.entries;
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
        let limit = self.entries + most_entries;
        let most_work = self.graph.work + work_per_entry * most_entries as u64;
        for child in self.graph.nodes[id].choices[choice].children.clone() {
            self.graph.reprice(child);
            let ceiling = (limit - self.entries) as f32 * OVERCOUNT;
            if !self.graph.nodes[child].is_kept && !self.graph.solve(child, ceiling, most_work) {
                return false;
            }
            self.keep(child, &Plan::default());
            if self.entries >= limit {
                return false;
            }
        }
        true
    }

    fn restore(&mut self, kept: FxHashMap<Id, Kept>, entries: usize) {
        for &id in self.kept.keys() {
            self.graph.nodes[id].is_kept = false;
        }
        for &id in kept.keys() {
            self.graph.nodes[id].is_kept = true;
        }
        self.kept = kept;
        self.entries = entries;
    }

    /// Puts back the smaller of a position's proof and the cheapest that the graph can find.
    fn improve(&mut self, id: Id, work_per_entry: u64) {
        let before = self.entries;
        let mut old = Plan::default();
        let Some(parents) = self.uproot(id, &mut old) else {
            return;
        };
        let own = before - self.entries;
        self.graph.reprice(id);
        let ceiling = own as f32 * OVERCOUNT;
        let most_work = self.graph.work + work_per_entry * own as u64;
        if own > 1 && self.graph.solve(id, ceiling, most_work) {
            self.keep(id, &Plan::default());
            if self.entries > before {
                self.release(id, &mut Plan::default());
            }
        }
        if !self.kept.contains_key(&id) {
            self.keep(id, &old);
        }
        if let Some(kept) = self.kept.get_mut(&id) {
            kept.parents = parents;
        }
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
            if !node.is_forced {
                self.entries += 1;
            }
            for child in node.choices[kept.choice].children.clone() {
                self.keep(child, plan);
            }
        }
    }

    /// Undoes a [`keep`](Self::keep), and notes the choices that it drops.
    fn release(&mut self, id: Id, dropped: &mut Plan) {
        let Some(kept) = self.kept.get_mut(&id) else {
            return;
        };
        kept.parents -= 1;
        if kept.parents == 0 {
            let node = &mut self.graph.nodes[id];
            let choice = kept.choice;
            self.kept.remove(&id);
            dropped.insert(id, choice);
            node.is_kept = false;
            if !node.is_forced {
                self.entries -= 1;
            }
            for child in node.choices[choice].children.clone() {
                self.release(child, dropped);
            }
        }
    }

    fn strategy(&self, board: Board) -> Strategy {
        let mut entries = FxHashMap::default();
        for (&id, kept) in &self.kept {
            let node = &self.graph.nodes[id];
            if !node.is_forced {
                entries.insert(node.pieces.clone(), node.choices[kept.choice].cell);
            }
        }
        Strategy::new(board, entries)
    }
}
