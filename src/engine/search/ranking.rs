//! Alpha-beta that scores the best few moves exactly, and not only the best.
//!
//! A round searches each move once. One that is not among the leaders is only asked whether it
//! beats the last of them, so several lines cost much less than as many searches.

use std::cmp::Reverse;

use super::{
    analysis::{Analysis, Value},
    bitboard::{AnyBitboard, bitboard_of},
    deepening::proof,
    limits::{Halt, NodeBudget},
    negamax::Negamax,
    score::{PROVEN, WIN, Window},
    threats::finder::ThreatSearch,
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::grid::Grid,
        eval::heuristic::{normalised_score, ranked},
    },
    rules::{Cell, Position},
};

/// So many moves behind the leaders are searched to the full depth.
const UNREDUCED_MOVES: usize = 3;
/// Two plies, so that the same side still moves last.
const REDUCTION: u16 = 2;
/// A round looks at so many moves behind the leaders, for each of its plies and for two more.
const BREADTH: usize = 6;
/// A win that is not counted comes after any that is, and such a loss before.
const UNCOUNTED: i32 = 1_000;

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) cell: Cell,
    /// For the side that plays it, with the plies counted from before it.
    pub(crate) proof: Option<Analysis>,
    /// Exact for a leader, and otherwise at most this.
    lead: i32,
}

impl Candidate {
    fn standing(&self) -> i32 {
        let Some(proof) = self.proof else {
            return self.lead;
        };
        let win = WIN - proof.plies.map_or(UNCOUNTED, |plies| plies as i32);
        match proof.value {
            Value::Win => win,
            Value::Loss => -win,
            Value::Draw | Value::Unknown => 0,
        }
    }
}

/// What a round searches with.
pub(crate) struct Tools<'a, 'b> {
    pub(crate) threats: &'a mut ThreatSearch,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) budget: &'a mut NodeBudget<'b>,
}

pub(crate) struct Ranking {
    grid: Grid,
    bitboard: Option<Box<dyn AnyBitboard>>,
    /// Best first.
    pub(crate) moves: Vec<Candidate>,
    /// How many are leaders.
    count: usize,
    pub(crate) depth: u32,
    /// Whoever moves last in a search looks better than they are. This takes every guess halfway
    /// back to the round before, and keeps their order.
    correction: i32,
}

impl Ranking {
    /// The moves must be legal.
    pub(crate) fn new(position: &Position, moves: &[Cell], count: usize) -> Self {
        let grid = Grid::new(position);
        let candidate = |cell: Cell| Candidate {
            cell,
            proof: settled_at_once(position, cell),
            lead: 0,
        };
        let in_order = ranked(&grid, &moves.iter().copied().collect(), 0);
        let mut ranking = Self {
            bitboard: bitboard_of(position),
            grid,
            moves: in_order.into_iter().map(candidate).collect(),
            count: count.min(moves.len()),
            depth: 0,
            correction: 0,
        };
        ranking.sort();
        ranking
    }

    pub(crate) fn leaders(&self) -> &[Candidate] {
        &self.moves[..self.count]
    }

    /// From -1 to 1.
    pub(crate) fn score(&self, candidate: &Candidate) -> f32 {
        match candidate.proof {
            Some(proof) => proof.score,
            None => normalised_score(&self.grid, candidate.lead + self.correction),
        }
    }

    pub(crate) fn sort(&mut self) {
        self.moves.sort_by_key(|it| Reverse(it.standing()));
    }

    /// Whether a deeper search could change neither the leaders' values nor who they are.
    pub(crate) fn is_settled(&self) -> bool {
        let is_win = |it: &Candidate| it.proof.is_some_and(|proof| proof.value == Value::Win);
        self.leaders().iter().all(is_win) || self.is_whole()
    }

    /// Whether every move is proven, or has been searched to the end of the game.
    pub(crate) fn is_whole(&self) -> bool {
        self.moves.iter().all(|it| it.proof.is_some())
            || self.depth as usize >= self.grid.free_count()
    }

    /// Searches one ply deeper. A round that is halted keeps only its proofs.
    pub(crate) fn deepen(&mut self, tools: &mut Tools<'_, '_>) -> Result<(), Halt> {
        let last_best = self.moves.iter().find(|it| it.proof.is_none()).copied();
        let mut round = self.moves.clone();
        let result = self.search(&mut round, tools);
        for (old, new) in self.moves.iter_mut().zip(round) {
            if result.is_ok() || new.proof.is_some() {
                *old = new;
            }
        }
        self.sort();
        result?;
        let best = self.moves.iter().find(|it| it.proof.is_none());
        if let (Some(last), Some(best), true) = (last_best, best, self.depth > 0) {
            self.correction = (last.lead - best.lead) / 2;
        }
        self.depth += 1;
        Ok(())
    }

    fn search(&mut self, round: &mut [Candidate], tools: &mut Tools<'_, '_>) -> Result<(), Halt> {
        // The plies after the move.
        let depth = self.depth as u16;
        let free_count = self.grid.free_count();
        let is_exhaustive = usize::from(depth) + 1 >= free_count;
        let breadth = self.count + BREADTH * usize::from(depth + 3);
        let proven = round.iter().filter(|it| it.proof.is_some());
        let mut exact: Vec<i32> = proven.map(Candidate::standing).collect();
        let mut playable = 0;

        for candidate in round.iter_mut().filter(|it| it.proof.is_none()) {
            // 1. A move must beat the last of the leaders so far.
            exact.sort_unstable_by_key(|&score| Reverse(score));
            let last_leader = exact.get(self.count - 1).copied();
            let alpha = last_leader.map_or(-PROVEN, |score| score.max(-PROVEN));
            if alpha >= PROVEN || (depth > 0 && !is_exhaustive && playable >= breadth) {
                candidate.lead = -PROVEN;
                continue;
            }

            // 2. Ask cheaply whether it does, and only then by how much.
            let is_late = playable >= self.count + UNREDUCED_MOVES && depth > REDUCTION;
            let mut score_by =
                |depth: u16, window: Window| self.score_of(candidate.cell, depth, window, tools);
            let mut score = alpha + 1;
            if alpha > -PROVEN && is_late && !is_exhaustive {
                score = score_by(depth - REDUCTION, Window::just_above(alpha))?;
            }
            if alpha > -PROVEN && score > alpha {
                score = score_by(depth, Window::just_above(alpha))?;
            }
            if score > alpha && score <= PROVEN {
                let beta = PROVEN;
                score = score_by(depth, Window { alpha, beta })?;
            }

            // 3. One that only equals the last leader must stay behind it.
            let cell = Some(candidate.cell);
            candidate.lead = if score > alpha { score } else { score - 1 };
            if score.abs() > PROVEN {
                candidate.proof = Some(proof(&self.grid, score, cell));
            } else if is_exhaustive && score > alpha {
                candidate.proof = Some(Analysis::new(Value::Draw, cell).exactly(free_count));
            }
            if score > alpha {
                exact.push(candidate.standing());
            }
            playable += usize::from(score >= -PROVEN);
        }
        Ok(())
    }

    fn score_of(
        &mut self,
        cell: Cell,
        depth: u16,
        window: Window,
        tools: &mut Tools<'_, '_>,
    ) -> Result<i32, Halt> {
        if let Some(bitboard) = &self.bitboard {
            return bitboard.score_of(cell, depth, window, tools.table, tools.budget);
        }
        let mut search = Negamax {
            threats: tools.threats,
            table: tools.table,
            budget: tools.budget,
            seed: 0,
            helper: 0,
            best: None,
        };
        search.score_of(&mut self.grid, cell, depth, window)
    }
}

/// A move that ends the game, or lets the opponent end it.
fn settled_at_once(position: &Position, cell: Cell) -> Option<Analysis> {
    let mut next = position.clone();
    next.play(cell).ok()?;
    let reply = Analysis::of_finished(&next).or_else(|| {
        let win = Grid::new(&next).winning_move()?;
        Some(Analysis::new(Value::Win, Some(win)).exactly(1))
    })?;
    Some(reply.before(cell))
}
