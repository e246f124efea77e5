//! The search for a run: iterative deepening on an allowance, which each threat draws on.
//!
//! For the shortest run every threat costs one. For any run, a threat is cheaper the more new pairs
//! it makes, which reaches long runs without first trying every short one.

use super::{
    failures::{ENDLESS, Failures},
    state::{Counter, Incidence, State},
};
use crate::{
    engine::{
        board::{
            bits::Bits,
            grid::{Grid, PIECE_KEYS, scramble},
        },
        search::limits::{Halt, NodeBudget},
    },
    rules::{Board, Cell},
};

const RUNS_REMEMBERED: usize = 8;
/// Keeps the two kinds of allowance apart in the table.
const SHORTEST_KEY: u64 = scramble(!2);
/// By the number of pairs that a threat makes.
const COSTS: [u8; 4] = [4, 2, 1, 1];
const FIRST_ALLOWANCE: u8 = 6;

/// Which run is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Whichever can be found soonest.
    Any,
    /// The shortest, if it takes no more than this many moves.
    ShortestWithin(usize),
}

impl Wanted {
    pub(crate) const SHORTEST: Self = Self::ShortestWithin(usize::MAX);
}

pub(crate) struct RunQuery<'a> {
    pub(crate) grid: &'a Grid,
    /// The cell that the attacker must block first.
    pub(crate) forced: Option<usize>,
    pub(crate) wanted: Wanted,
}

/// A [`Search`] of any size.
pub(crate) trait Backend: Send {
    fn find(&mut self, query: RunQuery, budget: &mut NodeBudget) -> Result<bool, Halt>;
    /// The attacker's moves in the last run found, up to the double threat.
    fn latest(&self) -> &[Cell];
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Run,
    /// No run, however long.
    Nothing,
    /// No run within the allowance, but a longer one may exist.
    OverAllowance,
    Halted,
}

#[derive(Clone, Copy)]
struct RunNode<'a, const C: usize, const W: usize, const L: usize> {
    state: &'a State<C, W, L>,
    key: u64,
    forced: Option<usize>,
    allowance: u8,
}

/// The sizes are those of a [`State`].
pub(crate) struct Search<const C: usize, const W: usize, const L: usize> {
    incidence: Incidence<C, W>,
    failures: Failures,
    /// The most recently useful first. A move elsewhere seldom spoils a run, so these are retried
    /// before searching.
    known: Vec<Vec<Cell>>,
    /// The run being returned, from its end.
    path: Vec<Cell>,
    attacker: usize,
    visited: u64,
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl<const C: usize, const W: usize, const L: usize> Backend for Search<C, W, L> {
    fn find(&mut self, query: RunQuery, budget: &mut NodeBudget) -> Result<bool, Halt> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor was seen to have every feature that the function is compiled
            // for.
            return unsafe { self.find_avx2(query, budget) };
        }
        self.deepen(
            query,
            budget,
            Self::visit_portable::<false>,
            Self::visit_portable::<true>,
        )
    }

    fn latest(&self) -> &[Cell] {
        self.known.first().map_or(&[], Vec::as_slice)
    }
}

impl<const C: usize, const W: usize, const L: usize> Search<C, W, L> {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            incidence: Incidence::new(board),
            failures: Failures::new(),
            known: Vec::new(),
            path: Vec::new(),
            attacker: 0,
            visited: 0,
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn find_avx2(&mut self, query: RunQuery, budget: &mut NodeBudget) -> Result<bool, Halt> {
        self.deepen(
            query,
            budget,
            |search, root, budget| search.visit_avx2::<false>(root, budget),
            |search, root, budget| search.visit_avx2::<true>(root, budget),
        )
    }

    /// Inlined, as is all that it calls, so that it is compiled once for each set of instructions.
    #[inline(always)]
    fn deepen(
        &mut self,
        query: RunQuery,
        budget: &mut NodeBudget,
        visit_any: impl Fn(&mut Self, RunNode<C, W, L>, &mut NodeBudget) -> Finding,
        visit_shortest: impl Fn(&mut Self, RunNode<C, W, L>, &mut NodeBudget) -> Finding,
    ) -> Result<bool, Halt> {
        let RunQuery {
            grid,
            forced,
            wanted,
        } = query;
        self.failures.make_room(self.visited);
        let state = State::new(grid);
        let first_node = budget.nodes();
        self.attacker = grid.mover().index();
        let mut root = RunNode {
            state: &state,
            key: grid.key(),
            forced,
            allowance: 0,
        };
        let mut finding = Finding::OverAllowance;
        match wanted {
            Wanted::Any if self.retry_known(&state, forced) => return Ok(true),
            Wanted::Any => {
                root.allowance = FIRST_ALLOWANCE;
                while finding == Finding::OverAllowance {
                    finding = visit_any(self, root, budget);
                    root.allowance = root.allowance.saturating_add(3 + root.allowance / 4);
                }
            }
            // The last two moves of a run, the double threat and the win, cost nothing.
            Wanted::ShortestWithin(moves) => {
                root.key ^= SHORTEST_KEY;
                while finding == Finding::OverAllowance && usize::from(root.allowance) + 2 <= moves
                {
                    finding = visit_shortest(self, root, budget);
                    root.allowance = root.allowance.saturating_add(1);
                }
            }
        }
        self.visited += budget.nodes() - first_node;
        match finding {
            Finding::Run => self.remember(&state, forced),
            Finding::Halted => return Err(Halt),
            Finding::Nothing | Finding::OverAllowance => {}
        }
        Ok(finding == Finding::Run)
    }

    #[inline(always)]
    fn retry_known(&mut self, state: &State<C, W, L>, forced: Option<usize>) -> bool {
        for index in 0..self.known.len() {
            let cells = self.known[index].iter().map(|cell| cell.index());
            if cells.clone().all(|cell| state.free.contains(cell))
                && let Some(length) = state.replay(&self.incidence, forced, cells)
            {
                if length == self.known[index].len() {
                    self.known[..=index].rotate_right(1);
                } else {
                    self.push_known(self.known[index][..length].to_vec());
                }
                return true;
            }
        }
        false
    }

    /// Drops each threat that the run wins without, since a lean run survives more replies.
    #[inline(always)]
    fn remember(&mut self, state: &State<C, W, L>, forced: Option<usize>) {
        let mut run: Vec<Cell> = self.path.drain(..).rev().collect();
        for spare in (0..run.len() - 1).rev() {
            let others = run.iter().enumerate().filter(|&(step, _)| step != spare);
            let others = others.map(|(_, cell)| cell.index());
            if spare < run.len()
                && let Some(length) = state.replay(&self.incidence, forced, others)
            {
                run.remove(spare);
                run.truncate(length);
            }
        }
        self.push_known(run);
    }

    fn push_known(&mut self, run: Vec<Cell>) {
        self.known.truncate(RUNS_REMEMBERED - 1);
        self.known.insert(0, run);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn visit_avx2<const SHORTEST: bool>(
        &mut self,
        node: RunNode<C, W, L>,
        budget: &mut NodeBudget,
    ) -> Finding {
        self.expand::<SHORTEST>(node, budget, |search, child, budget| {
            search.visit_avx2::<SHORTEST>(child, budget)
        })
    }

    fn visit_portable<const SHORTEST: bool>(
        &mut self,
        node: RunNode<C, W, L>,
        budget: &mut NodeBudget,
    ) -> Finding {
        self.expand::<SHORTEST>(node, budget, Self::visit_portable::<SHORTEST>)
    }

    #[inline(always)]
    fn expand<const SHORTEST: bool>(
        &mut self,
        node: RunNode<C, W, L>,
        budget: &mut NodeBudget,
        visit: impl Fn(&mut Self, RunNode<C, W, L>, &mut NodeBudget) -> Finding,
    ) -> Finding {
        if budget.tick().is_err() {
            return Finding::Halted;
        }
        let state = node.state;

        // 1. A cell on two pairs makes two threats at once, and ends the run.
        let (on_a_pair, forks) = state.threat_cells(&self.incidence);
        let fork = match node.forced {
            Some(cell) => forks.contains(cell).then_some(cell),
            None => forks.first(),
        };
        if let Some(fork) = fork {
            self.path.push(Cell::from_index(fork));
            return Finding::Run;
        }

        // Otherwise each pair offers two threats: the attacker takes one gap and the defender the
        // other.
        let pairs = match node.forced {
            Some(cell) => state.attack[0] & self.incidence.lines_through[cell],
            None => state.attack[0],
        };
        let mut finding = Finding::Nothing;
        for line in pairs.iter() {
            let gaps = self.incidence.cells_of[line] & state.free;
            let mut gaps = gaps.iter();
            let (Some(one), Some(other)) = (gaps.next(), gaps.next()) else {
                continue;
            };
            for (threat, block) in [(one, other), (other, one)] {
                if node.forced.is_some_and(|cell| cell != threat) {
                    continue;
                }

                // 2. Pay for the threat. With nothing left to spend, only a double threat can
                //    follow, so a new pair must cross an old one.
                let new_pairs = state.attack[1] & self.incidence.lines_through[threat];
                let cost = if SHORTEST {
                    1
                } else {
                    COSTS[new_pairs.len().min(COSTS.len() - 1)]
                };
                let is_last_in_vain = cost == node.allowance
                    && forks.is_empty()
                    && !self.crosses(new_pairs, on_a_pair.without(threat));
                if cost > node.allowance || is_last_in_vain {
                    finding = Finding::OverAllowance;
                    continue;
                }
                let allowance = if node.allowance == ENDLESS {
                    ENDLESS
                } else {
                    node.allowance - cost
                };

                // 3. Skip a position that has failed before with as much to spend.
                let attacker = self.attacker % 2;
                let key = node.key ^ PIECE_KEYS[threat][attacker] ^ PIECE_KEYS[block][1 - attacker];
                if let Some(tried) = self.failures.get(key)
                    && tried >= allowance
                {
                    if tried != ENDLESS {
                        finding = Finding::OverAllowance;
                    }
                    continue;
                }

                // 4. The block may be a threat itself, which the attacker's next move must answer.
                let forced = match state.counter(&self.incidence, threat, block) {
                    Counter::None => None,
                    Counter::Threat(cell) => Some(cell),
                    Counter::Fork => continue,
                };

                // 5. Search on, and remember a failure.
                let child = RunNode {
                    state: &state.after(&self.incidence, threat, block),
                    key,
                    forced,
                    allowance,
                };
                match visit(self, child, budget) {
                    Finding::Run => {
                        self.path.push(Cell::from_index(threat));
                        return Finding::Run;
                    }
                    Finding::Halted => return Finding::Halted,
                    Finding::Nothing => self.failures.put(key, ENDLESS),
                    Finding::OverAllowance => {
                        self.failures.put(key, allowance);
                        finding = Finding::OverAllowance;
                    }
                }
            }
        }
        finding
    }

    /// Whether any of these lines passes through any of these cells.
    #[inline(always)]
    fn crosses(&self, lines: Bits<W>, cells: Bits<C>) -> bool {
        let mut covered = Bits::EMPTY;
        for line in lines.iter() {
            covered = covered | self.incidence.cells_of[line];
        }
        !(covered & cells).is_empty()
    }
}
