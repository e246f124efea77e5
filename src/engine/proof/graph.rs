//! The search for a small proof: best-first through an AND/OR graph, where a position costs the
//! entries it needs.
//!
//! Proof-number search finds some proof; this is the same idea with a guess at size in place of the
//! count of leaves, so that the first proof it finds is a small one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    engine::{
        board::{
            grid::Grid,
            symmetry::{Pieces, Symmetries, interleave},
        },
        budgets,
        eval::heuristic::candidates,
        search::{
            limits::{Limits, NodeBudget},
            threats::finder::ThreatSearch,
        },
    },
    rules::{Board, Cell},
};

/// With more pieces than this, a position is too seldom symmetric to look.
const SYMMETRIC_PIECES: usize = 5;

const MOST_CHOICES: usize = 64;
const MOST_IDLE_CHOICES: usize = 6;
/// Staying with a move until it costs this many times the next best saves flitting between them.
const PATIENCE: f32 = 1.5;
/// The more defences a move allows, the weaker it is, and the more each of them will take.
const COST_PER_SIBLING: f32 = 0.15;
const THREAT_COST: f32 = 60.0;
/// The defences expected among the replies not yet tried. Few, so that they get tried.
const UNFINISHED: f32 = 0.25;
const WORK_LIKE_AN_ENTRY: f32 = 10_000.0;

pub(crate) type Id = usize;

/// A position with X to move and no run.
pub(crate) struct Node {
    pub(crate) pieces: Pieces,
    /// X must block, which needs no entry.
    pub(crate) is_forced: bool,
    /// Empty until it is expanded.
    pub(crate) choices: Vec<Choice>,
    pub(crate) best: usize,
    /// Already part of the strategy, and so free to use again.
    pub(crate) is_kept: bool,
    cost: f32,
    is_solved: bool,
    /// Work spent under it. A position that has resisted is likely to go on resisting.
    effort: u64,
    /// The [`Graph::reprice`] that last saw it.
    epoch: u32,
}

/// One of X's moves.
pub(crate) struct Choice {
    pub(crate) cell: Cell,
    /// How many of O's replies have been tried, until all have.
    tried: Option<u16>,
    /// The replies so far that leave X no run.
    defences: Vec<Cell>,
    /// The positions that they lead to, once all are known.
    pub(crate) children: Vec<Id>,
    /// What is expected beyond the defences found.
    prior: f32,
    is_threat: bool,
}

pub(crate) struct Graph {
    board: Board,
    threats: ThreatSearch,
    pub(crate) nodes: Vec<Node>,
    ids: FxHashMap<Pieces, Id>,
    epoch: u32,
    /// Scales every guess. The higher it is, the sooner the search settles for what it has.
    pub(crate) pessimism: f32,
    /// Positions searched for a run.
    pub(crate) work: u64,
}

impl Graph {
    pub(crate) const ROOT: Id = 0;

    pub(crate) fn new(board: Board) -> Self {
        let (threats, ids) = (ThreatSearch::new(board), FxHashMap::default());
        let mut graph = Self {
            board,
            threats,
            nodes: Vec::new(),
            ids,
            epoch: 0,
            pessimism: 1.0,
            work: 0,
        };
        graph.intern(&Grid::from_moves(board, []));
        graph
    }

    /// Looks for a proof that costs less than `ceiling`, until `work` reaches `most_work`.
    pub(crate) fn solve(&mut self, id: Id, ceiling: f32, most_work: u64) -> bool {
        let (effort, start) = (self.nodes[id].effort, self.work);
        loop {
            self.nodes[id].effort = effort + self.work - start;
            let runner_up = self.update(id);
            let node = &self.nodes[id];
            if node.is_solved || node.cost >= ceiling || self.work >= most_work {
                return node.is_solved;
            }
            let open = node.choices[node.best]
                .children
                .iter()
                .filter(|&&child| !self.nodes[child].is_solved);
            let urgency = |&&child: &&Id| match &self.nodes[child] {
                child if child.choices.is_empty() => u32::MAX,
                child => child.cost as u32,
            };
            let Some(&child) = open.rev().max_by_key(urgency) else {
                return false;
            };
            let slack = ceiling.min(runner_up * PATIENCE + 1.0) - node.cost;
            match &self.nodes[child] {
                unseen if unseen.choices.is_empty() => drop(self.update(child)),
                seen => drop(self.solve(child, seen.cost + slack.max(1.0), most_work)),
            }
        }
    }

    /// The cheapest-looking choices at a position, with their defences listed.
    pub(crate) fn shortlist(&mut self, id: Id, count: usize) -> Vec<usize> {
        self.reprice(id);
        let mut indices: Vec<usize> = (0..self.nodes[id].choices.len()).collect();
        let cost = |&index: &usize| self.cost(&self.nodes[id].choices[index]);
        indices.retain(|index| cost(index).is_finite());
        indices.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        indices.truncate(count);
        let mut grid = Grid::from_moves(self.board, interleave(&self.nodes[id].pieces));
        for &index in &indices {
            let Choice { cell, tried, .. } = self.nodes[id].choices[index];
            if tried.is_some() {
                grid.after(cell, |grid| {
                    self.try_replies(id, index, grid, f32::INFINITY)
                });
            }
        }
        indices.retain(|&index| self.nodes[id].choices[index].prior.is_finite());
        indices
    }

    /// Brings the costs under a position up to date, after a change in what is kept or in the
    /// pessimism.
    pub(crate) fn reprice(&mut self, id: Id) {
        self.epoch += 1;
        self.refresh(id);
    }

    fn refresh(&mut self, id: Id) {
        let node = &mut self.nodes[id];
        if node.epoch == self.epoch {
            return;
        }
        (node.epoch, node.is_solved, node.cost, node.effort) = (self.epoch, node.is_kept, 0.0, 0);
        if !node.is_kept && !node.choices.is_empty() {
            let children: Vec<Id> = node
                .choices
                .iter()
                .flat_map(|choice| &choice.children)
                .copied()
                .collect();
            children.into_iter().for_each(|child| self.refresh(child));
            self.rank(id);
        }
    }

    /// Makes sure that the cheapest choice has all its defences listed, and returns the next
    /// cheapest's cost.
    fn update(&mut self, id: Id) -> f32 {
        let mut grid = None;
        loop {
            let runner_up = self.rank(id);
            let node = &self.nodes[id];
            if node
                .choices
                .get(node.best)
                .is_some_and(|best| best.tried.is_none())
            {
                return runner_up;
            }
            let grid =
                grid.get_or_insert_with(|| Grid::from_moves(self.board, interleave(&node.pieces)));
            if node.choices.is_empty() {
                self.nodes[id].choices = self.choices(grid);
            } else {
                let best = node.best;
                grid.after(node.choices[best].cell, |grid| {
                    self.try_replies(id, best, grid, runner_up)
                });
            }
        }
    }

    fn rank(&mut self, id: Id) -> f32 {
        let node = &self.nodes[id];
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        for (index, cost) in node
            .choices
            .iter()
            .map(|choice| self.cost(choice))
            .enumerate()
        {
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (index, cost);
            }
        }
        let is_solved = least.is_finite()
            && node.choices[best].tried.is_none()
            && node.choices[best]
                .children
                .iter()
                .all(|&child| self.nodes[child].is_solved);
        let stubbornness = if is_solved {
            0.0
        } else {
            node.effort as f32 / WORK_LIKE_AN_ENTRY
        };
        let entry = stubbornness + if node.is_forced { 0.0 } else { 1.0 };
        let node = &mut self.nodes[id];
        (node.best, node.cost, node.is_solved) = (best, entry + least, is_solved);
        entry + runner_up
    }

    fn cost(&self, choice: &Choice) -> f32 {
        let count = (choice.defences.len() + choice.children.len()) as f32 + choice.prior;
        // Spending a threat seldom helps, and the orders to spend them in are endless: it is left
        // to the late passes.
        let threat = THREAT_COST * (2.0 * self.pessimism).min(1.0).powi(3);
        let each = self.pessimism
            * if choice.is_threat {
                threat
            } else {
                1.0 + count * COST_PER_SIBLING
            };
        let of_child = |&child: &Id| match &self.nodes[child] {
            child if child.choices.is_empty() => each,
            child => child.cost,
        };
        (choice.defences.len() as f32 + choice.prior) * each
            + choice.children.iter().map(of_child).sum::<f32>()
    }

    fn choices(&mut self, grid: &mut Grid) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        let mut idle_moves = 0;
        for cell in self.distinct_moves(grid).into_iter().take(MOST_CHOICES) {
            let is_threat =
                grid.after(cell, |grid| grid.open_count(grid.mover().opponent(), 1) > 0);
            // A move that does not even threaten a run allows every reply.
            let is_idle = !grid.after(cell, |grid| grid.after_pass(|grid| self.has_run(grid)));
            idle_moves += usize::from(is_idle);
            let prior = if is_idle {
                (grid.free_count() * (8 + idle_moves)) as f32 / 8.0
            } else {
                UNFINISHED
            };
            if !is_idle || idle_moves <= MOST_IDLE_CHOICES {
                choices.push(Choice {
                    cell,
                    tried: Some(0),
                    defences: Vec::new(),
                    children: Vec::new(),
                    prior,
                    is_threat,
                });
            }
        }
        choices
    }

    /// Goes on through the replies to one choice, until it has seen all or is clearly not the best.
    fn try_replies(&mut self, id: Id, index: usize, grid: &mut Grid, runner_up: f32) {
        let replies = if grid.free_count() == 0 {
            Vec::new()
        } else {
            self.distinct_moves(grid)
        };
        let first = self.nodes[id].choices[index].tried.unwrap_or_default();
        if replies.is_empty() || first == 0 && self.has_run(grid) {
            let choice = &mut self.nodes[id].choices[index];
            (choice.tried, choice.prior) = (None, f32::INFINITY);
            return;
        }
        for (tried, &reply) in (1..).zip(&replies).skip(first.into()) {
            if !grid.after(reply, |grid| self.has_run(grid)) {
                let choice = &mut self.nodes[id].choices[index];
                choice.defences.push(reply);
                (choice.tried, choice.prior) = (Some(tried), (choice.prior - 1.0).max(UNFINISHED));
                if self.cost(&self.nodes[id].choices[index]) > runner_up * 1.25 + 1.0 {
                    return;
                }
            }
        }
        let defences = std::mem::take(&mut self.nodes[id].choices[index].defences);
        let mut seen = FxHashSet::default();
        let mut children: Vec<Id> = defences
            .iter()
            .map(|&reply| grid.after(reply, |grid| self.intern(grid)))
            .collect();
        children.retain(|&child| seen.insert(child));
        children.iter().for_each(|&child| self.refresh(child));
        let choice = &mut self.nodes[id].choices[index];
        (choice.tried, choice.prior, choice.children) = (None, 0.0, children);
    }

    fn distinct_moves(&self, grid: &Grid) -> Vec<Cell> {
        let mut moves = candidates(grid, 0);
        if self.board.playable_count() - grid.free_count() <= SYMMETRIC_PIECES {
            let symmetries = Symmetries::of(self.board.shape());
            let fixing = symmetries.fixing(grid);
            moves.retain(|&cell| {
                fixing
                    .iter()
                    .all(|&symmetry| cell <= symmetries.image(symmetry, cell))
            });
        }
        moves
    }

    fn has_run(&mut self, grid: &Grid) -> bool {
        let mut budget = NodeBudget::new(Limits::new());
        let run = self
            .threats
            .find_within(grid, budgets::STRATEGY_RUN, &mut budget);
        self.work += budget.nodes() + 1;
        run.is_some()
    }

    fn intern(&mut self, grid: &Grid) -> Id {
        *self
            .ids
            .entry(Symmetries::of(self.board.shape()).least_of(grid).0)
            .or_insert_with_key(|pieces| {
                self.nodes.push(Node {
                    pieces: pieces.clone(),
                    is_forced: grid.open_count(grid.mover().opponent(), 1) > 0,
                    choices: Vec::new(),
                    best: 0,
                    is_kept: false,
                    cost: 0.0,
                    is_solved: false,
                    effort: 0,
                    epoch: self.epoch,
                });
                self.nodes.len() - 1
            })
    }
}
