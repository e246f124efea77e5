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
            symmetry::{Pieces, Symmetries, grid_of},
        },
        budgets,
        eval::heuristic::candidates,
        search::{
            limits::{Limits, NodeBudget},
            threats::finder::ThreatSearch,
        },
    },
    rules::{Board, Cell, Player},
};

/// With more pieces than this, a position is too seldom symmetric to look.
const SYMMETRIC_PIECES: usize = 5;

/// How many of X's moves are considered in one position.
const MOST_CHOICES: usize = 64;
/// How many of those may be idle: moves that do not even threaten a run.
const MOST_IDLE_CHOICES: usize = 6;
/// Staying with a move until it costs this many times the next best saves flitting between them.
const PATIENCE: f32 = 1.5;
/// The more defences a move allows, the weaker it is, and the more each of them will take.
const COST_PER_SIBLING: f32 = 0.15;
/// What is expected of a position that is reached by spending a threat.
const THREAT_COST: f32 = 60.0;
/// The defences expected among the replies not yet tried. Few, so that they get tried.
const UNFINISHED: f32 = 0.25;
/// This much work without a proof adds as much to a cost as one entry does.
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

impl Node {
    fn is_expanded(&self) -> bool {
        !self.choices.is_empty()
    }
}

/// One of X's moves.
pub(crate) struct Choice {
    pub(crate) cell: Cell,
    /// How many of O's replies have been tried, or `None` once all have.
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
    /// X's only choice on the empty board, if it is given one.
    first_move: Option<Cell>,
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

    pub(crate) fn new(board: Board, first_move: Option<Cell>) -> Self {
        let mut graph = Self {
            board,
            first_move,
            threats: ThreatSearch::new(board),
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            epoch: 0,
            pessimism: 1.0,
            work: 0,
        };
        graph.intern(&Grid::empty(board));
        graph
    }

    /// Looks for a proof that costs less than `ceiling`, until `work` reaches `most_work`.
    pub(crate) fn solve(&mut self, id: Id, ceiling: f32, most_work: u64) -> bool {
        let earlier_effort = self.nodes[id].effort;
        let first_work = self.work;
        loop {
            // 1. Find the cheapest choice, and stop if it is proven or too dear.
            self.nodes[id].effort = earlier_effort + self.work - first_work;
            let runner_up = self.update(id);
            let node = &self.nodes[id];
            if node.is_solved || node.cost >= ceiling || self.work >= most_work {
                return node.is_solved;
            }

            // 2. Work on its hardest defence, until another choice would be clearly cheaper.
            let Some(child) = self.most_urgent(&node.choices[node.best]) else {
                return false;
            };
            let slack = ceiling.min(runner_up * PATIENCE + 1.0) - node.cost;
            if self.nodes[child].is_expanded() {
                self.solve(child, self.nodes[child].cost + slack.max(1.0), most_work);
            } else {
                self.update(child);
            }
        }
    }

    /// The first defence that has not been looked at, or else the dearest that is not yet beaten.
    fn most_urgent(&self, choice: &Choice) -> Option<Id> {
        let urgency = |&child: &Id| {
            let child = &self.nodes[child];
            if child.is_expanded() {
                child.cost as u32
            } else {
                u32::MAX
            }
        };
        let children = choice.children.iter().copied().rev();
        children
            .filter(|&child| !self.nodes[child].is_solved)
            .max_by_key(urgency)
    }

    fn grid(&self, id: Id) -> Grid {
        let pieces = &self.nodes[id].pieces;
        grid_of(self.board, pieces, pieces.len() / 2, Player::X)
    }

    /// The cheapest-looking choices at a position, with their defences listed.
    pub(crate) fn shortlist(&mut self, id: Id, count: usize) -> Vec<usize> {
        self.reprice(id);
        let mut indices: Vec<usize> = (0..self.nodes[id].choices.len()).collect();
        let cost = |&index: &usize| self.cost(&self.nodes[id].choices[index]);
        indices.retain(|index| cost(index).is_finite());
        indices.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        indices.truncate(count);
        let mut grid = self.grid(id);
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
        node.epoch = self.epoch;
        node.is_solved = node.is_kept;
        node.cost = 0.0;
        node.effort = 0;
        if !node.is_kept && node.is_expanded() {
            let children: Vec<Id> = node
                .choices
                .iter()
                .flat_map(|choice| &choice.children)
                .copied()
                .collect();
            for child in children {
                self.refresh(child);
            }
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
            if node.is_expanded() && node.choices[node.best].tried.is_none() {
                return runner_up;
            }
            let grid = grid.get_or_insert_with(|| self.grid(id));
            if !node.is_expanded() {
                self.nodes[id].choices = self.choices(grid);
            } else {
                let best = node.best;
                grid.after(node.choices[best].cell, |grid| {
                    self.try_replies(id, best, grid, runner_up)
                });
            }
        }
    }

    /// Sets a position's best choice and its cost, and returns what the next best would cost.
    fn rank(&mut self, id: Id) -> f32 {
        let node = &self.nodes[id];
        let mut best = 0;
        let mut least = f32::INFINITY;
        let mut runner_up = f32::INFINITY;
        for (index, choice) in node.choices.iter().enumerate() {
            let cost = self.cost(choice);
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                best = index;
                least = cost;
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
        node.best = best;
        node.cost = entry + least;
        node.is_solved = is_solved;
        entry + runner_up
    }

    fn cost(&self, choice: &Choice) -> f32 {
        // What a position is expected to cost before it has been looked at.
        let expected = if choice.is_threat {
            // Spending a threat seldom helps, and the orders to spend them in are endless: it is
            // left to the late passes.
            THREAT_COST * (2.0 * self.pessimism).min(1.0).powi(3)
        } else {
            let siblings = (choice.defences.len() + choice.children.len()) as f32 + choice.prior;
            1.0 + siblings * COST_PER_SIBLING
        };
        let expected = self.pessimism * expected;
        let mut listed = 0.0;
        for &child in &choice.children {
            let child = &self.nodes[child];
            listed += if child.is_expanded() {
                child.cost
            } else {
                expected
            };
        }
        let unlisted = choice.defences.len() as f32 + choice.prior;
        unlisted * expected + listed
    }

    fn choices(&mut self, grid: &mut Grid) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        let mut idle_moves = 0;
        for cell in self.distinct_moves(grid).into_iter().take(MOST_CHOICES) {
            let is_threat = grid.after(cell, |grid| grid.has_threat(grid.mover().opponent()));
            // A move that does not even threaten a run allows every reply.
            let is_idle = !grid.after(cell, |grid| grid.after_pass(|grid| self.has_run(grid)));
            let prior = if is_idle {
                idle_moves += 1;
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
        if replies.is_empty() || (first == 0 && self.has_run(grid)) {
            // The move fills the board, or allows O a run.
            let choice = &mut self.nodes[id].choices[index];
            choice.tried = None;
            choice.prior = f32::INFINITY;
            return;
        }
        for (tried, &reply) in (1..).zip(&replies).skip(first.into()) {
            if !grid.after(reply, |grid| self.has_run(grid)) {
                let choice = &mut self.nodes[id].choices[index];
                choice.defences.push(reply);
                choice.tried = Some(tried);
                choice.prior = (choice.prior - 1.0).max(UNFINISHED);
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
        for &child in &children {
            self.refresh(child);
        }
        let choice = &mut self.nodes[id].choices[index];
        choice.tried = None;
        choice.prior = 0.0;
        choice.children = children;
    }

    fn distinct_moves(&self, grid: &Grid) -> Vec<Cell> {
        let pieces = self.board.playable_count() - grid.free_count();
        if let (0, Some(cell)) = (pieces, self.first_move) {
            return vec![cell];
        }
        let mut moves = candidates(grid, 0);
        if pieces <= SYMMETRIC_PIECES {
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

    /// The node for a position and its images, which is added if it is new.
    fn intern(&mut self, grid: &Grid) -> Id {
        let (pieces, _) = Symmetries::of(self.board.shape()).least_of(grid);
        if let Some(&id) = self.ids.get(&pieces) {
            return id;
        }
        let id = self.nodes.len();
        self.ids.insert(pieces.clone(), id);
        self.nodes.push(Node {
            pieces,
            is_forced: grid.has_threat(grid.mover().opponent()),
            choices: Vec::new(),
            best: 0,
            is_kept: false,
            cost: 0.0,
            is_solved: false,
            effort: 0,
            epoch: self.epoch,
        });
        id
    }
}
