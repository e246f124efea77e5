//! Levels 1 to 4, which look only a little way ahead.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{level::Level, searcher::Searcher, swap::even_first_move};
use crate::{
    engine::{
        board::{bits::LineSet, grid::Grid},
        budgets,
        eval::{
            bitboard::Bitboard,
            gravity::Cascade,
            heuristic::{CellScores, candidates},
        },
        search::{
            analysis::{Analysis, Value},
            bitboard::bitboard_of,
            limits::{Limits, NodeBudget},
            threats::{finder::ThreatSearch, search::Wanted},
        },
    },
    rules::{Board, Cell, Line, Position},
};

/// Enough to vary level 4's play.
const LEVEL_4_NOISE: i32 = 10;
/// How far level 4 looks where a line does not win.
const LEVEL_4_PLIES: u32 = 3;

/// The game must not be over.
pub(crate) fn decide(level: Level, position: &Position, seed: u64, limits: Limits) -> Analysis {
    // A fresh memory on one thread, so that the move depends on nothing but the seed and the
    // position.
    let searcher = &mut Searcher::new(position.board(), seed, 1, 0);
    let plies = limits.depth.unwrap_or(LEVEL_4_PLIES).min(LEVEL_4_PLIES);
    let budget = &mut NodeBudget::new(limits.depth(plies));
    let grid = &mut Grid::new(position);
    let best = if grid.line_wins() && !grid.has_runs() {
        Some(choose_without_runs(level, position, searcher, seed, budget))
    } else if let Some(habits) = HABITS.get(level.index()) {
        Some(habits.choose(grid, &mut searcher.threats[0], seed, budget))
    } else if grid.has_runs() {
        Some(choose_by_runs(grid, &mut searcher.threats[0], seed, budget))
    } else {
        searcher.search(position, budget).best
    };
    Analysis {
        nodes: budget.nodes(),
        ..Analysis::new(Value::Unknown, best)
    }
}

/// How a player of levels 1 to 3 goes wrong.
struct Habits {
    /// The chance of noticing a line, by how many axes it runs along. A line about to be completed
    /// is always noticed.
    attention: [f32; 4],
    /// How far a cell's score is scattered at random, in the units of [`CellScores`].
    noise: i32,
    /// The longest win that is looked for, in moves.
    lookahead: usize,
}

const HABITS: [Habits; 3] = [
    Habits {
        attention: [0.6, 0.3, 0.15, 0.05],
        noise: 120,
        lookahead: 1,
    },
    Habits {
        attention: [0.9, 0.7, 0.4, 0.2],
        noise: 50,
        lookahead: 2,
    },
    Habits {
        attention: [1.0, 0.97, 0.85, 0.65],
        noise: 16,
        lookahead: 3,
    },
];

impl Habits {
    fn choose(
        &self,
        grid: &mut Grid,
        threats: &mut ThreatSearch,
        seed: u64,
        budget: &mut NodeBudget,
    ) -> Cell {
        // 1. Rank the moves by the lines that are noticed. A win or a block leaves nothing to plan.
        let mut random = Rng::with_seed(seed ^ grid.key());
        let noticed = self.notice(grid, &mut random);
        let is_noticed = |line: Line| noticed.contains(line.index());
        let moves = preferences(grid, is_noticed, self.noise, &mut random);
        let us = grid.mover();
        let them = us.opponent();
        let is_forced = grid.has_threat(us) || grid.has_threat(them);
        if !grid.line_wins() || self.lookahead < 2 || is_forced {
            return moves[0];
        }

        // 2. Make a double threat. The noticed lines may hide one, but never show one that is not
        //    there.
        let forks = grid.forks(us, &noticed);
        if let Some(&fork) = moves.iter().find(|cell| forks.contains(cell.index())) {
            return fork;
        }

        // 3. Start a longer run. A run of two is a double threat that was overlooked, and stays so.
        if let Ok(Some(run)) = threats.find(grid, Wanted::ShortestWithin(self.lookahead), budget)
            && run.moves > 2
        {
            return run.first;
        }

        // 4. Leave the opponent no double threat.
        first_safe(grid, &moves, |grid| grid.forks(them, &noticed).is_empty())
    }

    fn notice(&self, grid: &Grid, random: &mut Rng) -> LineSet {
        let mut noticed = *grid.open(grid.mover(), 1) | *grid.open(grid.mover().opponent(), 1);
        for line in grid.board().lines() {
            if random.f32() < self.attention[axes_of(grid.board(), line) - 1] {
                noticed.insert(line.index());
            }
        }
        noticed
    }
}

/// The first of the moves that leads to a safe position, or else the first of all.
fn first_safe(grid: &mut Grid, moves: &[Cell], mut is_safe: impl FnMut(&mut Grid) -> bool) -> Cell {
    for &cell in moves {
        if grid.after(cell, &mut is_safe) {
            return cell;
        }
    }
    moves[0]
}

/// The sensible moves, the best-looking first.
fn preferences(
    grid: &Grid,
    noticed: impl Fn(Line) -> bool,
    noise: i32,
    random: &mut Rng,
) -> Vec<Cell> {
    let scores = CellScores::naive(grid);
    let mut moves = candidates(grid, random.u64(..));
    moves.sort_by_cached_key(|&cell| Reverse(scores.of(cell, &noticed) + random.i32(0..noise)));
    moves
}

/// How many coordinates change along a line.
pub(crate) fn axes_of(board: Board, line: Line) -> usize {
    let [from, to] = [0, 1].map(|step| board.shape().coords(board.cells_of(line)[step]));
    (0..4).filter(|&axis| from[axis] != to[axis]).count()
}

/// Level 4 in the classic game: a run if there is one, and else the best-looking move that leaves
/// the opponent none.
fn choose_by_runs(
    grid: &mut Grid,
    threats: &mut ThreatSearch,
    seed: u64,
    budget: &mut NodeBudget,
) -> Cell {
    let mut random = Rng::with_seed(seed ^ grid.key());
    let moves = preferences(grid, |_| true, LEVEL_4_NOISE, &mut random);
    let mut find_run = |grid: &Grid| threats.find_within(grid, budgets::LEVEL_4_RUN, budget);
    match find_run(grid) {
        Some(run) => run.first,
        None => first_safe(grid, &moves, |grid| find_run(grid).is_none()),
    }
}

/// How a player of levels 1 to 4 chooses where a line wins but there are no runs.
struct Temper {
    /// What a cell's score is multiplied by. Level 1 never blunders, so it must be poor at building
    /// to be beatable.
    ambition: i32,
    /// How far a cell's score is scattered at random.
    noise: i32,
    /// The longest win that is played, in moves.
    longest_played: usize,
    /// The longest win of the opponent's that is avoided.
    longest_avoided: usize,
}

const TEMPERS: [Temper; 4] = [
    Temper {
        ambition: -1,
        noise: 400,
        longest_played: 1,
        longest_avoided: 1,
    },
    Temper {
        ambition: 1,
        noise: 600,
        longest_played: 2,
        longest_avoided: 1,
    },
    Temper {
        ambition: 1,
        noise: 190,
        longest_played: 3,
        longest_avoided: 2,
    },
    Temper {
        ambition: 1,
        noise: 34,
        longest_played: 4,
        longest_avoided: 4,
    },
];

/// A win within the level's foresight, or else the best-looking move that leaves the opponent none.
fn choose_without_runs(
    level: Level,
    position: &Position,
    searcher: &mut Searcher,
    seed: u64,
    budget: &mut NodeBudget,
) -> Cell {
    let board = position.board();
    let temper = &TEMPERS[level.index()];
    let grid = &mut Grid::new(position);

    // 1. Open Relay evenly. Its centre wins by itself, which would leave a beginner no game.
    let is_opening = position.piece_count() == 0 && position.sent_to().is_none();
    if is_opening
        && board.rules().placement().sends_to_flat()
        && let Some(cell) = even_first_move(board, level, seed)
    {
        return cell;
    }

    // 2. Rank the moves. In Score Four and Relay the lines alone say too little, so the network
    //    does it.
    let bitboard = bitboard_of(position).filter(|_| board != Cascade::board());
    let scores = CellScores::new(grid);
    let score = |cell: Cell| match &bitboard {
        Some(bitboard) => bitboard.lead_after(cell),
        None => scores.of(cell, |_| true),
    };
    let mut random = Rng::with_seed(seed ^ grid.key());
    let mut moves = candidates(grid, seed);
    moves.sort_by_cached_key(|&cell| {
        Reverse(temper.ambition * score(cell) + random.i32(0..temper.noise))
    });

    // 3. Take a win.
    if let Some(cell) = grid.winning_move() {
        return cell;
    }
    if let Some(cell) = shortest_win(grid, temper.longest_played, searcher, budget) {
        return cell;
    }

    // 4. Leave the opponent none.
    first_safe(grid, &moves, |grid| {
        shortest_win(grid, temper.longest_avoided, searcher, budget).is_none()
    })
}

/// The first move of a win in at most this many, if it is quick to find.
fn shortest_win(
    grid: &mut Grid,
    longest: usize,
    searcher: &mut Searcher,
    budget: &mut NodeBudget,
) -> Option<Cell> {
    let nodes = budgets::LOWER_LEVEL_WIN_WORK / grid.board().shape().cell_count() as u64;
    budget.capped(nodes, |budget| {
        for moves in 1..=longest {
            if let Some(cell) = searcher.solver(budget).win(grid, moves).ok()? {
                return Some(cell);
            }
        }
        None
    })
}
