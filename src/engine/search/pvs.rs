//! Principal-variation search over safe moves, ordered and pruned by the network.
//!
//! As in the general search, moves are skipped only once some move is known not to lose, so a score
//! beyond [`PROVEN`] is a proof, and nothing is pruned once the depth reaches the last empty cell.

use super::{
    limits::{Halt, NodeBudget},
    score::{PROVEN, WIN, Window, one_ply_earlier},
    transpositions::{Bound, Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::grid::scramble,
        eval::{
            bitboard::{Bitboard, MoveSet, members},
            network::{LEAD_PER_LOGIT, Network},
        },
    },
    rules::Cell,
};

const MOST_MOVES: usize = 81;
/// How much one ply more may change a guess.
const MARGIN_PER_PLY: i32 = LEAD_PER_LOGIT * 2 / 5;
/// Beyond this depth a guess, however bad, prunes nothing.
const FUTILE_DEPTH: u16 = 5;
/// Enough to vary the play from one seed to another.
const JITTER: u64 = 4;

pub(crate) struct Pvs<'a, 'b> {
    network: &'a Network,
    table: &'a TranspositionTable,
    budget: &'a mut NodeBudget<'b>,
    seed: u64,
    /// By ply, the last move that refuted a position at the horizon.
    killers: [u8; MOST_MOVES + 1],
    best: Option<Cell>,
}

impl<'a, 'b> Pvs<'a, 'b> {
    pub(crate) fn new(
        network: &'a Network,
        table: &'a TranspositionTable,
        budget: &'a mut NodeBudget<'b>,
        seed: u64,
    ) -> Self {
        Self {
            network,
            table,
            budget,
            seed,
            killers: [0; MOST_MOVES + 1],
            best: None,
        }
    }

    /// The score, and the best move so far even if the search is halted.
    pub(crate) fn root<B: Bitboard>(
        &mut self,
        position: &B,
        depth: u16,
        first: Option<Cell>,
    ) -> (Result<i32, Halt>, Option<Cell>) {
        if let Some(win) = members(position.wins()).next() {
            return (Ok(WIN - 1), Some(Cell::from_index(win)));
        }
        self.best = first;
        let score = match position.safe_moves() {
            0 => Ok(2 - WIN),
            moves => self.branch::<B, true>(position, moves, depth, Window::WIDEST, first),
        };
        (score, self.best)
    }

    #[inline(always)]
    fn score_of<B: Bitboard>(&mut self, next: &B, depth: u16, window: Window) -> Result<i32, Halt> {
        if depth == 0 {
            self.guess(next)
        } else {
            self.node(next, depth, window.reversed())
        }
        .map(one_ply_earlier)
    }

    /// The evaluation, once any forced moves have been made.
    #[inline(always)]
    pub(crate) fn guess<B: Bitboard>(&mut self, position: &B) -> Result<i32, Halt> {
        self.budget.tick()?;
        match position.safe_moves() {
            _ if position.plies() == B::CELLS => Ok(0),
            0 => Ok(2 - WIN),
            moves if moves & (moves - 1) == 0 => {
                self.guess_after(position, moves.trailing_zeros() as usize)
            }
            _ => Ok(position.evaluate(self.network)),
        }
    }

    fn guess_after<B: Bitboard>(&mut self, position: &B, cell: usize) -> Result<i32, Halt> {
        self.guess(&position.after(cell, self.network))
            .map(one_ply_earlier)
    }

    fn node<B: Bitboard>(&mut self, position: &B, depth: u16, window: Window) -> Result<i32, Halt> {
        let moves = position.safe_moves();
        if moves == 0 {
            return self.guess(position);
        }
        self.budget.tick()?;
        if moves & (moves - 1) == 0 {
            return self.score_of(
                &position.after(moves.trailing_zeros() as usize, self.network),
                depth,
                window,
            );
        }
        if window.beta - window.alpha == 1 && depth <= FUTILE_DEPTH && may_prune(position, depth) {
            let lead = position.evaluate(self.network);
            if lead - MARGIN_PER_PLY * i32::from(depth) >= window.beta {
                return Ok(lead);
            }
        }
        if depth == 1 {
            return self.last_ply(position, moves, window.beta);
        }
        let known = self.table.get(position.key());
        match known.and_then(|entry| window.settled_by(entry, depth)) {
            Some(score) => Ok(score),
            None => self.branch::<B, false>(
                position,
                moves,
                depth,
                window,
                known.map(|entry| entry.best),
            ),
        }
    }

    /// Sorting the moves would cost as much as searching them.
    #[inline(always)]
    fn last_ply<B: Bitboard>(
        &mut self,
        position: &B,
        moves: MoveSet,
        beta: i32,
    ) -> Result<i32, Halt> {
        let killer = moves & 1 << self.killers[position.plies()];
        let mut best = -WIN;
        for cell in members(killer).chain(members(moves & !killer)) {
            best = best.max(self.guess_after(position, cell)?);
            if best >= beta {
                self.killers[position.plies()] = cell as u8;
                break;
            }
        }
        Ok(best)
    }

    fn branch<B: Bitboard, const ROOT: bool>(
        &mut self,
        position: &B,
        moves: MoveSet,
        depth: u16,
        Window { mut alpha, beta }: Window,
        first: Option<Cell>,
    ) -> Result<i32, Halt> {
        let may_prune = may_prune(position, depth);
        // Each move with its guess. The others are guessed at only if the first fails to end the
        // search.
        let (mut queue, mut queued) = ([(0, 0u8); MOST_MOVES], 0);
        let mut first = first
            .map(Cell::index)
            .filter(|&cell| moves >> cell & 1 == 1);
        let mut unqueued = moves & !first.map_or(0, |cell| 1 << cell);
        let (mut best, mut best_score, mut bound) =
            (moves.trailing_zeros() as usize, -WIN, Bound::AtMost);
        let mut playable: u16 = 0;
        loop {
            let (guess, cell) = if let Some(cell) = first.take() {
                (0, cell)
            } else {
                for cell in members(std::mem::take(&mut unqueued)) {
                    queue[queued] = (self.guess_after(position, cell)?, cell as u8);
                    queued += 1;
                }
                let Some(top) = (0..queued).max_by_key(|&index| queue[index].0) else {
                    break;
                };
                queued -= 1;
                queue.swap(top, queued);
                (queue[queued].0, usize::from(queue[queued].1))
            };
            let is_late = may_prune && playable > 0;
            if !ROOT
                && is_late
                && depth <= FUTILE_DEPTH
                && guess + MARGIN_PER_PLY * i32::from(depth - 1) <= alpha
            {
                best_score = best_score.max(guess);
                break;
            }
            let next = position.after(cell, self.network);
            let bonus = if ROOT && may_prune {
                (scramble(next.key() ^ self.seed) % JITTER) as i32
            } else {
                0
            };
            let score = if guess.abs() > PROVEN {
                guess
            } else if playable == 0 {
                if ROOT {
                    // Every move before it loses, so it is the one to play if time runs out now.
                    self.best = Some(Cell::from_index(cell));
                }
                self.score_of(&next, depth - 1, Window { alpha, beta })?
            } else {
                let reduction = if is_late {
                    reduction(depth, playable, alpha - guess)
                } else {
                    0
                };
                let narrow = Window {
                    alpha: alpha - bonus,
                    beta: alpha - bonus + 1,
                };
                let mut score = self.score_of(&next, depth - 1 - reduction, narrow)?;
                if score > narrow.alpha && reduction > 0 {
                    score = self.score_of(&next, depth - 1, narrow)?;
                }
                if score > narrow.alpha && score < beta {
                    score = self.score_of(
                        &next,
                        depth - 1,
                        Window {
                            alpha: narrow.alpha,
                            beta,
                        },
                    )?;
                }
                score
            };
            let score = if score.abs() < PROVEN / 2 {
                score + bonus
            } else {
                score
            };
            playable += u16::from(score > -PROVEN);
            if score > best_score {
                (best, best_score) = (cell, score);
            }
            if score > alpha {
                (alpha, bound) = (
                    score,
                    if score >= beta {
                        Bound::AtLeast
                    } else {
                        Bound::Exact
                    },
                );
                if ROOT {
                    self.best = Some(Cell::from_index(cell));
                }
                if score >= beta {
                    break;
                }
            }
        }
        let best = Cell::from_index(best);
        if ROOT {
            self.best = Some(best);
        }
        self.table.put(
            position.key(),
            Entry {
                score: best_score,
                bound,
                depth,
                best,
            },
        );
        Ok(best_score)
    }
}

#[inline(always)]
fn may_prune<B: Bitboard>(position: &B, depth: u16) -> bool {
    usize::from(depth) + position.plies() < B::CELLS
}

/// A move is searched less deeply the later it comes, and the further its guess falls short.
#[inline(always)]
fn reduction(depth: u16, rank: u16, shortfall: i32) -> u16 {
    let lateness =
        ((u32::from(rank) + 1).pow(2).ilog2() * u32::from(depth).pow(2).ilog2() / 16) as i32;
    let plies = lateness + (shortfall / LEAD_PER_LOGIT).clamp(-1, 2);
    plies.clamp(0, i32::from(depth.saturating_sub(2))) as u16
}
