//! Levels 1 to 4, which look only a little way ahead.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{level::Level, swap::even_first_move};
use crate::{
    engine::{
        board::{bits::LineSet, grid::Grid},
        budgets,
        eval::heuristic::{CellScores, candidates},
        search::{
            bitboard::AnyBitboard,
            limits::NodeBudget,
            solver::Solver,
            threats::{finder::ThreatSearch, search::Wanted},
        },
    },
    rules::{Board, Cell, Goal, Line, Placement, Position},
};

/// Enough to vary level 4's play.
const LEVEL_4_NOISE: i32 = 10;

/// How a player of levels 1 to 3 goes wrong.
pub(crate) struct Habits {
    /// The chance of noticing a line, by how many axes it runs along. A line about to be completed
    /// is always noticed.
    attention: [f32; 4],
    /// How far a cell's score is scattered at random, in the units of [`CellScores`].
    noise: i32,
    /// The longest win that is looked for, in moves.
    lookahead: usize,
}

pub(crate) const HABITS: [Habits; 3] = [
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
    /// The game must not be over.
    pub(crate) fn choose(
        &self,
        grid: &mut Grid,
        threats: &mut ThreatSearch,
        seed: u64,
        budget: &mut NodeBudget,
    ) -> Cell {
        let mut random = Rng::with_seed(seed ^ grid.key());
        let noticed = self.notice(grid, &mut random);
        let moves = preferences(
            grid,
            |line| noticed.contains(line.index()),
            self.noise,
            &mut random,
        );
        let (us, them) = (grid.mover(), grid.mover().opponent());
        if grid.goal() != Goal::Classic
            || self.lookahead < 2
            || grid.open_count(us, 1) + grid.open_count(them, 1) > 0
        {
            return moves[0];
        }
        // The noticed lines may hide a double threat, but never show one that is not there.
        let forks = grid.forks(us, &noticed);
        if let Some(&fork) = moves.iter().find(|cell| forks.contains(cell.index())) {
            return fork;
        }
        if let Ok(Some(run)) = threats.find(grid, Wanted::ShortestWithin(self.lookahead), budget)
            && run.moves > 2
        {
            return run.first;
        }
        let is_safe = |cell: &Cell| grid.after(*cell, |grid| grid.forks(them, &noticed).is_empty());
        moves.iter().copied().find(is_safe).unwrap_or(moves[0])
    }

    fn notice(&self, grid: &Grid, random: &mut Rng) -> LineSet {
        let board = grid.board();
        let is_noticed = |line: &Line| random.f32() < self.attention[axes_of(board, *line) - 1];
        let noticed: LineSet = board.lines().filter(is_noticed).map(Line::index).collect();
        noticed | *grid.open(grid.mover(), 1) | *grid.open(grid.mover().opponent(), 1)
    }
}

/// The sensible moves, the best-looking first.
fn preferences(
    grid: &Grid,
    noticed: impl Fn(Line) -> bool,
    noise: i32,
    random: &mut Rng,
) -> Vec<Cell> {
    let (scores, mut moves) = (CellScores::naive(grid), candidates(grid, random.u64(..)));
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
pub(crate) fn tactical(
    grid: &mut Grid,
    threats: &mut ThreatSearch,
    seed: u64,
    budget: &mut NodeBudget,
) -> Cell {
    let moves = preferences(
        grid,
        |_| true,
        LEVEL_4_NOISE,
        &mut Rng::with_seed(seed ^ grid.key()),
    );
    if let Some(run) = threats.find_within(grid, budgets::LEVEL_4_RUN, budget) {
        return run.first;
    }
    let is_safe = |cell: &Cell| {
        grid.after(*cell, |grid| {
            threats.find_within(grid, budgets::LEVEL_4_RUN, budget)
        })
        .is_none()
    };
    moves.iter().copied().find(is_safe).unwrap_or(moves[0])
}

struct Temper {
    /// What a cell's score is multiplied by. Level 1 never blunders, so it must be poor at building
    /// to be beatable.
    ambition: i32,
    /// How far a cell's score is scattered at random.
    noise: i32,
    /// The longest win that is played, and the longest that is avoided, in moves.
    lookahead: [usize; 2],
}

const TEMPERS: [Temper; 4] = [
    Temper {
        ambition: -1,
        noise: 400,
        lookahead: [1, 1],
    },
    Temper {
        ambition: 1,
        noise: 600,
        lookahead: [2, 1],
    },
    Temper {
        ambition: 1,
        noise: 190,
        lookahead: [3, 2],
    },
    Temper {
        ambition: 1,
        noise: 34,
        lookahead: [4, 4],
    },
];

/// A win within the level's foresight, or else the best-looking move that leaves the opponent none.
pub(crate) fn choose_without_runs(
    level: Level,
    position: &Position,
    Solver {
        threats,
        table,
        budget,
        seed,
    }: Solver,
) -> Cell {
    let Temper {
        ambition,
        noise,
        lookahead,
    } = &TEMPERS[level.index()];
    let (board, grid) = (position.board(), &mut Grid::new(position));
    // Relay's centre wins by itself, which would leave a beginner no game.
    let is_relay_opening =
        board.rules().placement() == Placement::Relay && position.moves().is_empty();
    if let Some(cell) = even_first_move(board, level, seed).filter(|_| is_relay_opening) {
        return cell;
    }
    let (mut moves, mut random) = (candidates(grid, seed), Rng::with_seed(seed ^ grid.key()));
    let (bitboard, scores) = (AnyBitboard::of(position), CellScores::new(grid));
    let score = |cell: Cell| {
        bitboard
            .as_ref()
            .map_or_else(|| scores.of(cell, |_| true), |it| it.lead_after(cell))
    };
    moves.sort_by_cached_key(|&cell| Reverse(ambition * score(cell) + random.i32(0..*noise)));
    let mut win = |grid: &mut Grid, longest: usize| {
        budget.capped(
            budgets::LOWER_LEVEL_WIN_WORK / board.shape().cell_count() as u64,
            |budget: &mut NodeBudget| {
                let mut solver = Solver {
                    threats,
                    table,
                    budget,
                    seed,
                };
                (1..=longest)
                    .find_map(|moves| solver.win(grid, moves).transpose())?
                    .ok()
            },
        )
    };
    let won = grid.winning_move().or_else(|| win(grid, lookahead[0]));
    let is_safe = |cell: &Cell| grid.after(*cell, |grid| win(grid, lookahead[1])).is_none();
    won.or_else(|| moves.iter().copied().find(is_safe))
        .unwrap_or(moves[0])
}
