//! One thread's alpha-beta search.
//!
//! It prunes hard, yet a score beyond [`PROVEN`] is always a proof: moves are skipped only once
//! some move is known not to lose, and the window never leaves the range of guesses. Nothing is
//! pruned once the depth reaches the last empty cell, so a level score at that depth proves a draw.

use super::{
    forcing::forced_win,
    limits::{Halt, NodeBudget},
    score::{PROVEN, WIN, Window, one_ply_earlier},
    threats::finder::ThreatSearch,
    transpositions::{Bound, Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::grid::{Grid, MAX_WIDTH, scramble},
        budgets,
        eval::heuristic::{evaluate, shortlisted},
    },
    rules::{Cell, Goal, Player},
};

const UNREDUCED_MOVES: usize = 3;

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
    fn score_of(
        &mut self,
        grid: &mut Grid,
        cell: Cell,
        depth: u16,
        window: Window,
    ) -> Result<i32, Halt> {
        grid.after(cell, |grid| self.node(grid, depth, window.reversed()))
            .map(one_ply_earlier)
    }

    fn node(&mut self, grid: &mut Grid, depth: u16, window: Window) -> Result<i32, Halt> {
        self.budget.tick()?;
        if let Some(score) = decided(grid) {
            return Ok(score);
        }
        if let Some(score) = self.run(grid, budgets::LEAF_RUN << depth.min(4)) {
            return Ok(score);
        }
        let (us, them) = (grid.mover(), grid.mover().opponent());
        let (mut least, mut most) = (-WIN, WIN);
        if grid.has_runs() {
            if let Some(block) = grid.completion(them) {
                return self.score_of(grid, block, depth, window);
            }
            most *= i32::from(grid.may_force_line(us, MAX_WIDTH));
            least *= i32::from(grid.may_force_line(them, MAX_WIDTH));
            if least == most || most <= window.alpha || least >= window.beta {
                return Ok(0);
            }
        } else if grid.goal() == Goal::Classic {
            let safe = grid.sensible_moves();
            match safe.cells().next() {
                None => return Ok(score_with_no_safe_move(grid)),
                Some(only) if safe.len() == 1 => return self.score_of(grid, only, depth, window),
                Some(_) => {}
            }
        }
        if depth == 0 {
            // The jitter is what makes one seed play differently from another.
            let jitter = (scramble(grid.key() ^ self.seed) % 8) as i32;
            return Ok((evaluate(grid) + jitter).clamp(least, most));
        }
        let known = self.table.get(grid.key());
        if let Some(score) = known.and_then(|entry| window.settled_by(entry, depth)) {
            return Ok(score.clamp(least, most));
        }
        Ok(self
            .branch::<false>(grid, depth, window, known.map(|entry| entry.best))?
            .clamp(least, most))
    }

    /// The score of a run for the side to move, if one turns up within this many nodes.
    fn run(&mut self, grid: &mut Grid, nodes: u64) -> Option<i32> {
        let moves = match grid.goal() {
            Goal::Classic if grid.has_runs() => {
                self.threats.find_within(grid, nodes, self.budget)?.moves
            }
            Goal::Classic => self
                .budget
                .capped(nodes, |budget| forced_win(grid, budget))?,
            Goal::MostLines | Goal::Misere => return None,
        };
        Some(WIN - (2 * moves as i32 - 1))
    }

    fn branch<const ROOT: bool>(
        &mut self,
        grid: &mut Grid,
        depth: u16,
        Window { mut alpha, beta }: Window,
        first: Option<Cell>,
    ) -> Result<i32, Halt> {
        let mut moves = shortlisted(grid, &grid.sensible_moves(), self.seed);
        let first = first.and_then(|first| moves.iter().position(|&cell| cell == first));
        moves[..=first.unwrap_or(0)].rotate_right(1);
        if ROOT && self.helper > 0 {
            let lead = moves.len().min(2 * self.helper);
            moves[..lead].reverse();
        }
        let may_prune = usize::from(depth) < grid.free_count();
        let breadth = breadth(grid.goal(), depth) * if ROOT { 3 } else { 1 };
        let (mut best, mut best_score, mut bound) = (moves[0], -WIN, Bound::AtMost);
        let mut playable = 0;
        for cell in moves {
            if may_prune && playable >= breadth {
                break;
            }
            let score = if ROOT && grid.winning_move().is_some() {
                WIN - 1
            } else if ROOT
                && let Some(score) = grid.after(cell, |grid| self.run(grid, budgets::ROOT_RUN))
            {
                1 - score
            } else if playable == 0 {
                if ROOT {
                    // Every move before it loses, so it is the one to play if time runs out now.
                    self.best = Some(cell);
                }
                self.score_of(grid, cell, depth - 1, Window { alpha, beta })?
            } else {
                // Two plies at a time, so that the same side still moves last.
                let reduction = if may_prune && depth > 3 && playable >= UNREDUCED_MOVES {
                    2
                } else {
                    0
                };
                match self.score_of(
                    grid,
                    cell,
                    depth - 1 - reduction,
                    Window {
                        alpha,
                        beta: alpha + 1,
                    },
                )? {
                    score if score > alpha && (reduction > 0 || score < beta) => {
                        self.score_of(grid, cell, depth - 1, Window { alpha, beta })?
                    }
                    score => score,
                }
            };
            playable += usize::from(score > -PROVEN);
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
                    self.best = Some(cell);
                }
                if score >= beta {
                    break;
                }
            }
        }
        if ROOT {
            self.best = Some(best);
        }
        self.table.put(
            grid.key(),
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

/// How many moves that do not lose are looked at.
fn breadth(goal: Goal, depth: u16) -> usize {
    match goal {
        Goal::Classic => 4 + 2 * usize::from(depth),
        // The order of the moves is nearly the order of their scores one ply on.
        Goal::MostLines => 1 + usize::from(depth),
        Goal::Misere => 3 + usize::from(depth),
    }
}

/// The score, if it follows from the lines alone.
fn decided(grid: &Grid) -> Option<i32> {
    let (us, them) = (grid.mover(), grid.mover().opponent());
    let is_out_of_reach = |leader: Player| {
        let ceiling: i32 = (0..=grid.width())
            .map(|lacking| grid.open_count(leader.opponent(), lacking))
            .sum();
        grid.open_count(leader, 0) > ceiling
    };
    match grid.goal() {
        Goal::MostLines if is_out_of_reach(us) => Some(WIN),
        Goal::MostLines if is_out_of_reach(them) => Some(-WIN),
        _ if grid.free_count() == 0 => Some(0),
        Goal::Classic if grid.winning_move().is_some() => Some(WIN - 1),
        _ if grid.has_runs()
            && grid.open_count(them, 1) > 1
            && grid.completions(them).len() > 1 =>
        {
            Some(2 - WIN)
        }
        Goal::Misere if grid.sensible_moves().is_empty() => Some(score_with_no_safe_move(grid)),
        _ => None,
    }
}

/// The score of a side with no sensible move.
fn score_with_no_safe_move(grid: &Grid) -> i32 {
    if grid.goal() == Goal::Misere {
        1 - WIN
    } else {
        2 - WIN
    }
}
