//! Makes a strategy: finds any proof, then proves each part again in the hope of a smaller one.

use rustc_hash::FxHashMap;

use super::{
    graph::{Graph, Id},
    strategy::Strategy,
};
use crate::rules::{Board, Goal};

/// Reported after the first proof, and after each pass over it.
pub struct Progress {
    pub pass: u32,
    pub entries: usize,
    pub nodes: u64,
}

/// `None` if X has no win that this search can find. On a board that is too hard it never returns.
///
/// Each pass searches harder than the last. The same arguments give the same strategy.
pub fn find_strategy(board: Board, passes: u32, mut on_progress: impl FnMut(Progress, &Strategy)) -> Option<Strategy> {
    let mut proof = Proof { graph: Graph::new(board), kept: FxHashMap::default(), entries: 0 };
    proof.graph.pessimism = 3.0;
    if board.rules().goal() != Goal::Classic || !proof.graph.solve(Graph::ROOT, f32::INFINITY, u64::MAX) {
        return None;
    }
    proof.keep(Graph::ROOT, &FxHashMap::default());
    for pass in 0..=passes {
        if pass > 0 {
            proof.graph.pessimism = (proof.graph.pessimism * 0.7).max(0.7);
            proof.improve_all(20_000 * u64::from(pass));
        }
        on_progress(Progress { pass, entries: proof.entries, nodes: proof.graph.work }, &proof.strategy(board));
    }
    Some(proof.strategy(board))
}

/// A position in the proof.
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
    /// The latest positions first, so that an earlier one is compared with the best that follows from it.
    fn improve_all(&mut self, work_per_entry: u64) {
        let mut ids: Vec<Id> = self.kept.keys().copied().collect();
        ids.sort_unstable_by_key(|&id| (std::cmp::Reverse(self.graph.nodes[id].pieces.len()), id));
        for id in ids {
            if self.kept.contains_key(&id) && !self.graph.nodes[id].is_forced {
                self.improve(id, work_per_entry);
            }
        }
    }

    /// Takes out all that only this position needs, and puts back the smaller of that and a new proof of it.
    fn improve(&mut self, id: Id, work_per_entry: u64) {
        let (before, parents) = (self.entries, self.kept[&id].parents);
        let mut old = Plan::default();
        self.kept.entry(id).and_modify(|kept| kept.parents = 1);
        self.release(id, &mut old);
        let own = before - self.entries;
        self.graph.reprice(id);
        // A cost counts a position once for each way to it, so a proof may be smaller than it costs.
        let (ceiling, most_work) = (own as f32 * 1.3, self.graph.work + work_per_entry * own as u64);
        if own > 1 && self.graph.solve(id, ceiling, most_work) {
            self.keep(id, &Plan::default());
            if self.entries > before {
                self.release(id, &mut Plan::default());
            }
        }
        if !self.kept.contains_key(&id) {
            self.keep(id, &old);
        }
        self.kept.entry(id).and_modify(|kept| kept.parents = parents);
    }

    /// Adds a position and all that follows from it, by the plan's choices or else the graph's.
    fn keep(&mut self, id: Id, plan: &Plan) {
        let node = &mut self.graph.nodes[id];
        let kept = self.kept.entry(id).or_insert(Kept { choice: *plan.get(&id).unwrap_or(&node.best), parents: 0 });
        kept.parents += 1;
        if kept.parents == 1 {
            node.is_kept = true;
            self.entries += usize::from(!node.is_forced);
            node.choices[kept.choice].children.clone().into_iter().for_each(|child| self.keep(child, plan));
        }
    }

    /// Undoes a [`keep`](Self::keep), and notes the choices that it drops.
    fn release(&mut self, id: Id, dropped: &mut Plan) {
        let Some(kept) = self.kept.get_mut(&id) else { return };
        kept.parents -= 1;
        if kept.parents == 0 {
            let (node, choice) = (&mut self.graph.nodes[id], kept.choice);
            self.kept.remove(&id);
            dropped.insert(id, choice);
            node.is_kept = false;
            self.entries -= usize::from(!node.is_forced);
            node.choices[choice].children.clone().into_iter().for_each(|child| self.release(child, dropped));
        }
    }

    fn strategy(&self, board: Board) -> Strategy {
        let kept = self.kept.iter().map(|(&id, kept)| (&self.graph.nodes[id], kept.choice));
        let free = kept.filter(|(node, _)| !node.is_forced);
        Strategy::new(board, free.map(|(node, choice)| (node.pieces.clone(), node.choices[choice].cell)).collect())
    }
}
