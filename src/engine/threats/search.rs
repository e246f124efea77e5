//! The search for a run: iterative deepening on a budget, which each threat draws on.
//!
//! For the shortest run every threat costs one. For any run, a threat is cheaper the more new pairs
//! it makes, which reaches long runs without first trying every short one.

use super::{
    Wanted,
    state::{Counter, Incidence, State},
};
use crate::{
    engine::{
        bits::Bits,
        grid::{Grid, PIECE_KEYS, scramble},
        limits::{Halt, Meter},
    },
    rules::{Board, Cell},
};

/// The table starts at a size that costs nothing to clear, and ends at 512 KiB, within the
/// second-level cache.
const FIRST_SLOTS: usize = 1 << 11;
const MOST_SLOTS: usize = 1 << 16;
/// A budget that stands for "however long".
const ENDLESS: u8 = u8::MAX;
const RUNS_REMEMBERED: usize = 8;
/// Keeps the two kinds of budget apart in the table.
const SHORTEST_KEY: u64 = scramble(!2);
/// By the number of pairs that a threat makes.
const COSTS: [u8; 4] = [4, 2, 1, 1];
const FIRST_BUDGET: u8 = 6;

pub(super) struct RunQuery<'a> {
    pub(super) grid: &'a Grid,
    /// The cell that the attacker must block first.
    pub(super) forced: Option<usize>,
    pub(super) wanted: Wanted,
}

/// A [`Search`] of any size.
pub(super) trait Backend: Send {
    fn find(&mut self, query: RunQuery, meter: &mut Meter) -> Result<bool, Halt>;
    /// The attacker's moves in the last run found, up to the double threat.
    fn latest(&self) -> &[Cell];
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Run,
    Nothing,
    OverBudget,
    Halted,
}

#[derive(Clone, Copy)]
struct RunNode<'a, const C: usize, const W: usize, const L: usize> {
    state: &'a State<C, W, L>,
    key: u64,
    forced: Option<usize>,
    budget: u8,
}

pub(super) struct Search<const C: usize, const W: usize, const L: usize> {
    incidence: Incidence<C, W>,
    /// Positions without a run: a key whose low byte is replaced by the budget that was tried.
    barren: Vec<u64>,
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
    fn find(&mut self, query: RunQuery, meter: &mut Meter) -> Result<bool, Halt> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the processor was seen to have every feature that the function is compiled
            // for.
            return unsafe { self.find_avx2(query, meter) };
        }
        self.deepen(
            query,
            meter,
            Self::visit_portable::<false>,
            Self::visit_portable::<true>,
        )
    }

    fn latest(&self) -> &[Cell] {
        self.known.first().map_or(&[], Vec::as_slice)
    }
}

impl<const C: usize, const W: usize, const L: usize> Search<C, W, L> {
    pub(super) fn new(board: Board) -> Self {
        Self {
            incidence: Incidence::new(board),
            barren: vec![0; FIRST_SLOTS],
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
    fn find_avx2(&mut self, query: RunQuery, meter: &mut Meter) -> Result<bool, Halt> {
        self.deepen(
            query,
            meter,
            |search, root, meter| search.visit_avx2::<false>(root, meter),
            |search, root, meter| search.visit_avx2::<true>(root, meter),
        )
    }

    /// Inlined, as is all that it calls, so that it is compiled once for each set of instructions.
    #[inline(always)]
    fn deepen(
        &mut self,
        RunQuery {
            grid,
            forced,
            wanted,
        }: RunQuery,
        meter: &mut Meter,
        visit_any: impl Fn(&mut Self, RunNode<C, W, L>, &mut Meter) -> Finding,
        visit_shortest: impl Fn(&mut Self, RunNode<C, W, L>, &mut Meter) -> Finding,
    ) -> Result<bool, Halt> {
        while self.visited > self.barren.len() as u64 && self.barren.len() < MOST_SLOTS {
            // Each entry is now in both of the slots that its key might map to.
            self.barren.extend_from_within(..);
        }
        let (state, first_node) = (State::new(grid), meter.nodes());
        self.attacker = grid.mover().index();
        let mut root = RunNode {
            state: &state,
            key: grid.key(),
            forced,
            budget: 0,
        };
        let mut finding = Finding::OverBudget;
        match wanted {
            Wanted::Any if self.retry_known(&state, forced) => return Ok(true),
            Wanted::Any => {
                root.budget = FIRST_BUDGET;
                while finding == Finding::OverBudget {
                    finding = visit_any(self, root, meter);
                    root.budget = root.budget.saturating_add(3 + root.budget / 4);
                }
            }
            // The last two moves of a run, the double threat and the win, cost nothing.
            Wanted::ShortestWithin(moves) => {
                root.key ^= SHORTEST_KEY;
                while finding == Finding::OverBudget && usize::from(root.budget) + 2 <= moves {
                    finding = visit_shortest(self, root, meter);
                    root.budget = root.budget.saturating_add(1);
                }
            }
        }
        self.visited += meter.nodes() - first_node;
        match finding {
            Finding::Run => self.remember(&state, forced),
            Finding::Halted => return Err(Halt),
            Finding::Nothing | Finding::OverBudget => {}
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
            let others = run
                .iter()
                .enumerate()
                .filter(|&(step, _)| step != spare)
                .map(|(_, cell)| cell.index());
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
        meter: &mut Meter,
    ) -> Finding {
        self.expand::<SHORTEST>(node, meter, |search, child, meter| {
            search.visit_avx2::<SHORTEST>(child, meter)
        })
    }

    fn visit_portable<const SHORTEST: bool>(
        &mut self,
        node: RunNode<C, W, L>,
        meter: &mut Meter,
    ) -> Finding {
        self.expand::<SHORTEST>(node, meter, Self::visit_portable::<SHORTEST>)
    }

    #[inline(always)]
    fn expand<const SHORTEST: bool>(
        &mut self,
        RunNode {
            state,
            key,
            forced,
            budget,
        }: RunNode<C, W, L>,
        meter: &mut Meter,
        visit: impl Fn(&mut Self, RunNode<C, W, L>, &mut Meter) -> Finding,
    ) -> Finding {
        if meter.tick().is_err() {
            return Finding::Halted;
        }
        let (once, twice) = state.threat_cells(&self.incidence);
        if let Some(fork) =
            forced.map_or(twice.first(), |cell| twice.contains(cell).then_some(cell))
        {
            self.path.push(Cell::from_index(fork));
            return Finding::Run;
        }
        let pairs = forced.map_or(state.attack[0], |cell| {
            state.attack[0] & self.incidence.lines_through[cell]
        });
        let mut finding = Finding::Nothing;
        for line in pairs.iter() {
            let gaps = self.incidence.cells_of[line] & state.free;
            let mut gaps = gaps.iter();
            let (Some(one), Some(other)) = (gaps.next(), gaps.next()) else {
                continue;
            };
            for (threat, block) in [(one, other), (other, one)] {
                if forced.is_some_and(|cell| cell != threat) {
                    continue;
                }
                let new_pairs = state.attack[1] & self.incidence.lines_through[threat];
                let cost = if SHORTEST {
                    1
                } else {
                    COSTS[new_pairs.len().min(COSTS.len() - 1)]
                };
                // With nothing left to spend, only a double threat can follow: a new pair must
                // cross an old one.
                if cost > budget
                    || cost == budget
                        && twice.is_empty()
                        && !self.crosses(new_pairs, once.without(threat))
                {
                    finding = Finding::OverBudget;
                    continue;
                }
                let budget = if budget == ENDLESS {
                    ENDLESS
                } else {
                    budget - cost
                };
                let key = key
                    ^ PIECE_KEYS[threat][self.attacker & 1]
                    ^ PIECE_KEYS[block][!self.attacker & 1];
                let slot = (key >> 48) as usize & (self.barren.len() - 1);
                let tried = self.barren[slot] ^ key & !0xFF;
                if (u64::from(budget)..=0xFF).contains(&tried) {
                    if tried != u64::from(ENDLESS) {
                        finding = Finding::OverBudget;
                    }
                    continue;
                }
                let forced = match state.counter(&self.incidence, threat, block) {
                    Counter::None => None,
                    Counter::Threat(cell) => Some(cell),
                    Counter::Fork => continue,
                };
                let state = &state.after(&self.incidence, threat, block);
                let tried = match visit(
                    self,
                    RunNode {
                        state,
                        key,
                        forced,
                        budget,
                    },
                    meter,
                ) {
                    Finding::Run => {
                        self.path.push(Cell::from_index(threat));
                        return Finding::Run;
                    }
                    Finding::Halted => return Finding::Halted,
                    Finding::Nothing => ENDLESS,
                    Finding::OverBudget => {
                        finding = Finding::OverBudget;
                        budget
                    }
                };
                self.barren[slot] = key & !0xFF | u64::from(tried);
            }
        }
        finding
    }

    #[inline(always)]
    fn crosses(&self, lines: Bits<W>, cells: Bits<C>) -> bool {
        !(lines
            .iter()
            .fold(Bits::EMPTY, |all, line| all | self.incidence.cells_of[line])
            & cells)
            .is_empty()
    }
}
