//! Principal-variation search over safe moves, ordered and pruned by the network.
//!
//! As in the general search, moves are skipped only once some move is known not to lose, so a score
//! beyond [`PROVEN`] is a proof, and nothing is pruned once the depth reaches the last empty cell.
//!
//! Here and in the bitboards, the larger functions are not inlined for the browser, where the page
//! would grow by a copy of each for every board and call.

use super::{
    bitboard_forcing::ForcingSearch,
    limits::{Halt, NodeBudget},
    score::{BestSoFar, PROVEN, WIN, Window, loss_in, one_ply_earlier, win_in},
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::{
            grid::scramble,
            tactics::{MoveSet, Tactics},
        },
        budgets,
        eval::{
            bitboard::Bitboard,
            network::{LEAD_PER_LOGIT, Network},
        },
    },
    rules::Cell,
};

const MOST_MOVES: usize = 81;
const MOST_PIECES: usize = 256;
/// How much one ply more may change a guess.
const MARGIN_PER_PLY: i32 = LEAD_PER_LOGIT * 2 / 5;
/// Beyond this depth a guess, however bad, prunes nothing.
const FUTILE_DEPTH: u16 = 5;
/// Enough to vary the play from one seed to another.
const JITTER: u64 = 4;

pub(crate) struct Pvs<'a, 'b> {
    network: &'a Network,
    table: &'a TranspositionTable,
    forcing: &'a mut ForcingSearch,
    budget: &'a mut NodeBudget<'b>,
    seed: u64,
    /// By number of pieces, the last move that refuted a position at the horizon.
    killers: [u8; MOST_PIECES + 1],
    /// The root's best move so far.
    best: Option<Cell>,
}

impl<'a, 'b> Pvs<'a, 'b> {
    pub(crate) fn new(
        network: &'a Network,
        table: &'a TranspositionTable,
        forcing: &'a mut ForcingSearch,
        budget: &'a mut NodeBudget<'b>,
        seed: u64,
    ) -> Self {
        Self {
            network,
            table,
            forcing,
            budget,
            seed,
            killers: [0; MOST_PIECES + 1],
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
        let tactics = position.tactics();
        if let Some(win) = tactics.cells(tactics.wins()).next() {
            return (Ok(win_in(1)), Some(Cell::from_index(win)));
        }
        self.best = first;
        let score = match tactics.safe_moves() {
            0 => Ok(loss_in(2)),
            moves => self.branch::<B, true>(position, moves, depth, Window::WIDEST, first),
        };
        (score, self.best)
    }

    /// The score of the move that led to `next`, for the side that made it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn score_of<B: Bitboard>(
        &mut self,
        next: &B,
        depth: u16,
        window: Window,
    ) -> Result<i32, Halt> {
        let score = if depth == 0 {
            self.horizon(next, window.reversed().beta)?
        } else {
            self.node(next, depth, window.reversed())?
        };
        Ok(one_ply_earlier(score))
    }

    /// The evaluation, once any forced moves have been made.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn guess<B: Bitboard>(&mut self, position: &B) -> Result<i32, Halt> {
        guess(position, self.network, self.budget)
    }

    /// The same, unless the side to move has a forcing win. That is not looked for once the score
    /// has reached `beta`.
    fn horizon<B: Bitboard>(&mut self, position: &B, beta: i32) -> Result<i32, Halt> {
        let score = self.guess(position)?;
        if score >= beta || score.abs() > PROVEN {
            return Ok(score);
        }
        Ok(self.forcing_win(position, 0).unwrap_or(score))
    }

    #[inline(always)]
    fn forcing_win<B: Bitboard>(&mut self, position: &B, depth: u16) -> Option<i32> {
        if !B::Tactics::HAS_FORCING_MOVES {
            return None;
        }
        let nodes = budgets::LEAF_FORCING_WIN << depth.min(4);
        let moves = self
            .forcing
            .find_within(position.tactics(), nodes, self.budget)?;
        Some(win_in(2 * moves as i32 - 1))
    }

    fn node<B: Bitboard>(&mut self, position: &B, depth: u16, window: Window) -> Result<i32, Halt> {
        // 1. With no safe move, the game is lost or the board is full.
        let tactics = position.tactics();
        let moves = tactics.safe_moves();
        if moves == 0 {
            return self.guess(position);
        }
        self.budget.tick()?;

        // 2. A forced move is played without using up any depth.
        if let Some(only) = tactics.only_cell(moves) {
            return self.score_of(&position.after(only, self.network), depth, window);
        }

        // 3. Near the horizon, a lead far above the window will not be lost in the plies left.
        if window.is_narrowest() && depth <= FUTILE_DEPTH && may_prune(position, depth) {
            let lead = position.evaluate(self.network);
            if lead - MARGIN_PER_PLY * i32::from(depth) >= window.beta {
                return Ok(lead);
            }
        }

        // 4. The table may know the score, or at least which move to try first. The last ply is too
        //    quick to repay it.
        let known = (depth > 1).then(|| self.table.get(tactics.key())).flatten();
        if let Some(entry) = known
            && let Some(score) = window.settled_by(entry, depth)
        {
            return Ok(score);
        }

        // 5. Look for a forcing win, and then search the moves.
        if let Some(score) = self.forcing_win(position, depth) {
            return Ok(score);
        }
        if depth == 1 {
            return self.last_ply(position, moves, window);
        }
        let first = known.map(|entry| entry.best);
        self.branch::<B, false>(position, moves, depth, window, first)
    }

    /// Sorting the moves would cost as much as searching them.
    #[inline(always)]
    fn last_ply<B: Bitboard>(
        &mut self,
        position: &B,
        moves: MoveSet,
        window: Window,
    ) -> Result<i32, Halt> {
        let tactics = position.tactics();
        let killer = moves & (1 << self.killers[tactics.piece_count()]);
        let mut best = -WIN;
        for cell in tactics.cells(killer).chain(tactics.cells(moves & !killer)) {
            let next = position.after(cell, self.network);
            let to_beat = best.max(window.alpha);
            best = best.max(one_ply_earlier(self.horizon(&next, -to_beat)?));
            if best >= window.beta {
                self.killers[tactics.piece_count()] = B::Tactics::bit_of(cell) as u8;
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
        window: Window,
        first: Option<Cell>,
    ) -> Result<i32, Halt> {
        let may_prune = may_prune(position, depth);
        let tactics = position.tactics();
        let mut queue = MoveQueue::new(tactics, moves, first);
        let any_cell = tactics.cell_of(moves.trailing_zeros() as usize);
        let mut best = BestSoFar::new(window, Cell::from_index(any_cell));
        while let Some((guess, cell)) = queue.next(tactics, |cell| {
            guess_after(position, cell, self.network, self.budget)
        })? {
            // 1. Near the horizon, give up once the best guess left is too far below the window.
            let is_late = may_prune && best.playable > 0;
            let at_best = guess + MARGIN_PER_PLY * i32::from(depth - 1);
            if !ROOT && is_late && depth <= FUTILE_DEPTH && at_best <= best.window.alpha {
                best.score = best.score.max(guess);
                break;
            }

            // 2. At the root, the seed gives each move a small bonus.
            let next = position.after(cell.index(), self.network);
            let mut bonus = 0;
            if ROOT && may_prune {
                bonus = (scramble(next.tactics().key() ^ self.seed) % JITTER) as i32;
            }

            // 3. Search the move, unless its guess was already a proof.
            let mut score = if guess.abs() > PROVEN {
                guess
            } else if best.playable == 0 {
                if ROOT {
                    // Every move before it loses, so it is the one to play if time runs out now.
                    self.best = Some(cell);
                }
                self.score_of(&next, depth - 1, best.window)?
            } else {
                let shortfall = best.window.alpha - guess;
                let reduction = if is_late {
                    reduction(depth, best.playable, shortfall)
                } else {
                    0
                };
                let window = Window {
                    alpha: best.window.alpha - bonus,
                    ..best.window
                };
                self.score_of_rival(&next, depth - 1, reduction, window)?
            };
            if score.abs() < PROVEN / 2 {
                score += bonus;
            }

            // 4. Compare it with the best so far.
            let is_new_best = best.record(cell, score);
            if ROOT && is_new_best {
                self.best = Some(cell);
            }
            if best.is_cut_off() {
                break;
            }
        }
        if ROOT {
            self.best = Some(best.cell);
        }
        self.table.put(tactics.key(), best.entry(depth));
        Ok(best.score)
    }

    /// A later move is probably worse than the best so far. So it must pass up to two cheap
    /// searches, which ask only whether it is better, before it gets a full one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn score_of_rival<B: Bitboard>(
        &mut self,
        next: &B,
        depth: u16,
        reduction: u16,
        window: Window,
    ) -> Result<i32, Halt> {
        let narrow = Window::just_above(window.alpha);
        let mut score = self.score_of(next, depth - reduction, narrow)?;
        if score > window.alpha && reduction > 0 {
            score = self.score_of(next, depth, narrow)?;
        }
        if score > window.alpha && score < window.beta {
            score = self.score_of(next, depth, window)?;
        }
        Ok(score)
    }
}

/// The evaluation, once any forced moves have been made.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn guess<B: Bitboard>(
    position: &B,
    network: &Network,
    budget: &mut NodeBudget,
) -> Result<i32, Halt> {
    budget.tick()?;
    let tactics = position.tactics();
    let moves = tactics.safe_moves();
    if tactics.is_full() {
        Ok(0)
    } else if moves == 0 {
        Ok(loss_in(2))
    } else if let Some(only) = tactics.only_cell(moves) {
        guess_after(position, only, network, budget)
    } else {
        Ok(position.evaluate(network))
    }
}

/// The [`guess`] after a move, for the side that makes it.
pub(crate) fn guess_after<B: Bitboard>(
    position: &B,
    cell: usize,
    network: &Network,
    budget: &mut NodeBudget,
) -> Result<i32, Halt> {
    let score = guess(&position.after(cell, network), network, budget)?;
    Ok(one_ply_earlier(score))
}

/// A position's moves: the one that was best before, and then the others by their guesses. The
/// first often ends the search, so the others are not guessed at until they are needed.
struct MoveQueue {
    first: Option<Cell>,
    unguessed: MoveSet,
    /// The first `guessed_count` hold a guess and its move.
    guessed: [(i32, u8); MOST_MOVES],
    guessed_count: usize,
}

impl MoveQueue {
    #[inline(always)]
    fn new<T: Tactics>(tactics: &T, moves: MoveSet, first: Option<Cell>) -> Self {
        let first = first.filter(|cell| tactics.is_among(moves, cell.index()));
        let unguessed = match first {
            Some(cell) => moves & !(1 << T::bit_of(cell.index())),
            None => moves,
        };
        Self {
            first,
            unguessed,
            guessed: [(0, 0); MOST_MOVES],
            guessed_count: 0,
        }
    }

    /// The next move, after its guess.
    #[inline(always)]
    fn next(
        &mut self,
        tactics: &impl Tactics,
        mut guess: impl FnMut(usize) -> Result<i32, Halt>,
    ) -> Result<Option<(i32, Cell)>, Halt> {
        if let Some(cell) = self.first.take() {
            return Ok(Some((0, cell)));
        }
        for cell in tactics.cells(std::mem::take(&mut self.unguessed)) {
            self.guessed[self.guessed_count] = (guess(cell)?, cell as u8);
            self.guessed_count += 1;
        }
        let Some(top) = (0..self.guessed_count).max_by_key(|&index| self.guessed[index].0) else {
            return Ok(None);
        };
        let (guess, cell) = self.guessed[top];
        self.guessed_count -= 1;
        self.guessed[top] = self.guessed[self.guessed_count];
        Ok(Some((guess, Cell::from_index(cell.into()))))
    }
}

#[inline(always)]
fn may_prune<B: Bitboard>(position: &B, depth: u16) -> bool {
    usize::from(depth) + position.tactics().piece_count() < B::Tactics::CELLS
}

/// A move is searched less deeply the later it comes, and the further its guess falls short.
#[inline(always)]
fn reduction(depth: u16, rank: u16, shortfall: i32) -> u16 {
    let log_of_square = |number: u16| u32::from(number).pow(2).ilog2() as i32;
    let lateness = log_of_square(rank + 1) * log_of_square(depth) / 16;
    let plies = lateness + (shortfall / LEAD_PER_LOGIT).clamp(-1, 2);
    plies.clamp(0, i32::from(depth.saturating_sub(2))) as u16
}
