//! One thread's alpha-beta search.
//!
//! It prunes hard, yet a score beyond [`PROVEN`](super::score::PROVEN) is always a proof: moves are
//! skipped only once some move is known not to lose, and the window never leaves the range of
//! guesses. Nothing is pruned once the depth reaches the last empty cell, so a level score at that
//! depth proves a draw.

use super::{
    forcing::forced_win,
    limits::{Halt, NodeBudget},
    score::{BestSoFar, WIN, Window, loss_in, one_ply_earlier, win_in},
    threats::finder::ThreatSearch,
    transpositions::TranspositionTable,
};
use crate::{
    engine::{
        board::grid::{Grid, MAX_WIDTH, scramble},
        budgets,
        eval::heuristic::{evaluate, ranked},
    },
    rules::{Cell, LineEffect, Player},
};

/// This many moves are searched to the full depth before any is reduced.
const UNREDUCED_MOVES: u16 = 3;
/// Two plies, so that the same side still moves last.
const REDUCTION: u16 = 2;
/// The root looks at this many times as many moves as other positions do.
const ROOT_BREADTH: u16 = 3;
/// What the seed may add to a guess, which is what makes one seed play differently from another.
const JITTER: u64 = 8;

pub(crate) struct Negamax<'a, 'b> {
    pub(crate) threats: &'a mut ThreatSearch,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) budget: &'a mut NodeBudget<'b>,
    pub(crate) seed: u64,
    /// 0 on the thread whose answer counts.
    pub(crate) helper: usize,
    /// The root's best move so far, which is searched first.
    pub(crate) best: Option<Cell>,
}

impl Negamax<'_, '_> {
    pub(crate) fn root(&mut self, grid: &mut Grid, depth: u16) -> Result<i32, Halt> {
        if grid.sensible_moves().is_empty() {
            return Ok(score_with_no_safe_move(grid));
        }
        self.branch::<true>(grid, depth, Window::WIDEST, self.best)
    }

    /// The score of a move, for the side that makes it.
    pub(crate) fn score_of(
        &mut self,
        grid: &mut Grid,
        cell: Cell,
        depth: u16,
        window: Window,
    ) -> Result<i32, Halt> {
        let score = grid.after(cell, |grid| self.node(grid, depth, window.reversed()))?;
        Ok(one_ply_earlier(score))
    }

    fn node(&mut self, grid: &mut Grid, depth: u16, window: Window) -> Result<i32, Halt> {
        self.budget.tick()?;

        // 1. The lines alone may decide the game, or a run for the side to move.
        if let Some(score) = decided(grid) {
            return Ok(score);
        }
        if let Some(score) = self.run(grid, budgets::LEAF_RUN << depth.min(4)) {
            return Ok(score);
        }

        // 2. A forced move is played without using up any depth.
        let us = grid.mover();
        let them = us.opponent();
        if grid.has_runs() {
            if let Some(block) = grid.completion(them) {
                return self.score_of(grid, block, depth, window);
            }
        } else if grid.line_wins() {
            let safe = grid.sensible_moves();
            match safe.cells().next() {
                None => return Ok(score_with_no_safe_move(grid)),
                Some(only) if safe.len() == 1 => return self.score_of(grid, only, depth, window),
                Some(_) => {}
            }
        }

        // 3. A side that can be kept from every line can do no better than draw.
        let mut least = -WIN;
        let mut most = WIN;
        if grid.has_runs() {
            if !grid.may_force_line(us, MAX_WIDTH) {
                most = 0;
            }
            if !grid.may_force_line(them, MAX_WIDTH) {
                least = 0;
            }
            if least == most || most <= window.alpha || least >= window.beta {
                return Ok(0);
            }
        }

        // 4. At the horizon, guess.
        if depth == 0 {
            let jitter = (scramble(grid.key() ^ self.seed) % JITTER) as i32;
            return Ok((evaluate(grid) + jitter).clamp(least, most));
        }

        // 5. The table may know the score, or at least which move to try first.
        let known = self.table.get(grid.key());
        if let Some(entry) = known
            && let Some(score) = window.settled_by(entry, depth)
        {
            return Ok(score.clamp(least, most));
        }

        // 6. Search the moves.
        let first = known.map(|entry| entry.best);
        let score = self.branch::<false>(grid, depth, window, first)?;
        Ok(score.clamp(least, most))
    }

    /// The score of a run for the side to move, if one turns up within this many nodes.
    fn run(&mut self, grid: &mut Grid, nodes: u64) -> Option<i32> {
        let moves = if grid.has_runs() {
            self.threats.find_within(grid, nodes, self.budget)?.moves
        } else if grid.line_wins() {
            self.budget
                .capped(nodes, |budget| forced_win(grid, budget))?
        } else {
            return None;
        };
        Some(win_in(2 * moves as i32 - 1))
    }

    fn branch<const ROOT: bool>(
        &mut self,
        grid: &mut Grid,
        depth: u16,
        window: Window,
        first: Option<Cell>,
    ) -> Result<i32, Halt> {
        // 1. Order the moves. Each helper thread starts on others, so that it fills the table
        //    ahead.
        let mut moves = ranked(grid, &grid.sensible_moves(), self.seed);
        if let Some(place) = moves.iter().position(|&cell| Some(cell) == first) {
            moves[..=place].rotate_right(1);
        }
        if ROOT {
            let reversed = moves.len().min(2 * self.helper);
            moves[..reversed].reverse();
        }

        // 2. Search them, until one cuts off or enough have been found not to lose.
        let may_prune = usize::from(depth) < grid.free_count();
        let mut breadth = breadth(grid.line_effect(), depth);
        if ROOT {
            breadth *= ROOT_BREADTH;
        }
        let mut best = BestSoFar::new(window, moves[0]);
        for cell in moves {
            if may_prune && best.playable >= breadth {
                break;
            }
            let score = if ROOT && let Some(score) = self.score_without_search(grid, cell) {
                score
            } else if best.playable == 0 {
                if ROOT {
                    // Every move before it loses, so it is the one to play if time runs out now.
                    self.best = Some(cell);
                }
                self.score_of(grid, cell, depth - 1, best.window)?
            } else {
                let is_late = may_prune && depth > 3 && best.playable >= UNREDUCED_MOVES;
                let reduction = if is_late { REDUCTION } else { 0 };
                self.score_of_rival(grid, cell, depth - 1, reduction, best.window)?
            };
            let is_new_best = best.record(cell, score);
            if ROOT && is_new_best {
                self.best = Some(cell);
            }
            if best.is_cut_off() {
                break;
            }
        }

        // 3. Remember the result.
        if ROOT {
            self.best = Some(best.cell);
        }
        self.table.put(grid.key(), best.entry(depth));
        Ok(best.score)
    }

    /// The score of a sensible move at the root, if it wins on the spot or allows a run.
    fn score_without_search(&mut self, grid: &mut Grid, cell: Cell) -> Option<i32> {
        if grid.winning_move().is_some() {
            return Some(win_in(1));
        }
        let run = grid.after(cell, |grid| self.run(grid, budgets::ROOT_RUN))?;
        Some(one_ply_earlier(run))
    }

    /// A later move is probably worse than the best so far. So a cheap search asks only whether it
    /// is better, and a full one follows if it is.
    fn score_of_rival(
        &mut self,
        grid: &mut Grid,
        cell: Cell,
        depth: u16,
        reduction: u16,
        window: Window,
    ) -> Result<i32, Halt> {
        let narrow = Window::just_above(window.alpha);
        let score = self.score_of(grid, cell, depth - reduction, narrow)?;
        if score > window.alpha && (reduction > 0 || score < window.beta) {
            return self.score_of(grid, cell, depth, window);
        }
        Ok(score)
    }
}

/// How many moves that do not lose are looked at.
fn breadth(line_effect: LineEffect, depth: u16) -> u16 {
    match line_effect {
        LineEffect::Wins => 4 + 2 * depth,
        // The order of the moves is nearly the order of their scores one ply on.
        LineEffect::Scores => 1 + depth,
        LineEffect::Loses => 3 + depth,
    }
}

/// The score, if it follows from the lines alone.
fn decided(grid: &Grid) -> Option<i32> {
    let us = grid.mover();
    let them = us.opponent();
    match grid.line_effect() {
        LineEffect::Scores if has_safe_lead(grid, us) => Some(WIN),
        LineEffect::Scores if has_safe_lead(grid, them) => Some(-WIN),
        _ if grid.free_count() == 0 => Some(0),
        LineEffect::Wins if grid.winning_move().is_some() => Some(win_in(1)),
        LineEffect::Wins if grid.has_runs() && has_double_threat(grid, them) => Some(loss_in(2)),
        LineEffect::Loses if grid.sensible_moves().is_empty() => Some(loss_in(1)),
        _ => None,
    }
}

/// Whether a side has more lines than the other could have by completing all that are open to it.
fn has_safe_lead(grid: &Grid, leader: Player) -> bool {
    let mut within_reach = 0;
    for lacking in 0..=grid.width() {
        within_reach += grid.open_count(leader.opponent(), lacking);
    }
    grid.open_count(leader, 0) > within_reach
}

/// Two lines may lack the same cell. They are counted first only because that is quicker.
fn has_double_threat(grid: &Grid, player: Player) -> bool {
    grid.open_count(player, 1) > 1 && grid.completions(player).len() > 1
}

/// The side to move must either complete a losing line, or let the opponent complete a winning one.
fn score_with_no_safe_move(grid: &Grid) -> i32 {
    if grid.line_wins() {
        loss_in(2)
    } else {
        loss_in(1)
    }
}
