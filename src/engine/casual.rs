//! Levels 1 to 4, which look only a little way ahead.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{
    bits::LineSet,
    grid::Grid,
    heuristic::{CellScores, candidates},
    limits::Meter,
    threats::{Threats, Wanted},
};
use crate::rules::{Board, Cell, Goal, Line};

/// Nodes for each look for a run. Nearly every run that exists is found within it.
const RUN_NODES: u64 = 20_000;

/// Enough to vary level 4's play.
const TACTICAL_WHIM: i32 = 10;

/// How a player of levels 1 to 3 goes wrong.
pub(super) struct Habits {
    /// The chance of noticing a line, by how many axes it runs along. A line about to be completed
    /// is always noticed.
    attention: [f32; 4],
    /// How far a cell's score is scattered at random, in the units of [`CellScores`].
    whim: i32,
    /// The longest win that is looked for, in moves.
    foresight: usize,
}

pub(super) const HABITS: [Habits; 3] = [
    Habits {
        attention: [0.6, 0.3, 0.15, 0.05],
        whim: 120,
        foresight: 1,
    },
    Habits {
        attention: [0.9, 0.7, 0.4, 0.2],
        whim: 50,
        foresight: 2,
    },
    Habits {
        attention: [1.0, 0.97, 0.85, 0.65],
        whim: 16,
        foresight: 3,
    },
];

impl Habits {
    /// The game must not be over.
    pub(super) fn choose(
        &self,
        grid: &mut Grid,
        threats: &mut Threats,
        seed: u64,
        meter: &mut Meter,
    ) -> Cell {
        let mut random = Rng::with_seed(seed ^ grid.key());
        let noticed = self.notice(grid, &mut random);
        let moves = preferences(
            grid,
            |line| noticed.contains(line.index()),
            self.whim,
            &mut random,
        );
        let (us, them) = (grid.mover(), grid.mover().opponent());
        if grid.goal() != Goal::Classic
            || self.foresight < 2
            || grid.open_count(us, 1) + grid.open_count(them, 1) > 0
        {
            return moves[0];
        }
        // The noticed lines may hide a double threat, but never show one that is not there.
        let forks = grid.forks(us, &noticed);
        if let Some(&fork) = moves.iter().find(|cell| forks.contains(cell.index())) {
            return fork;
        }
        if let Ok(Some(run)) = threats.find(grid, Wanted::ShortestWithin(self.foresight), meter)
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
    whim: i32,
    random: &mut Rng,
) -> Vec<Cell> {
    let (scores, mut moves) = (CellScores::naive(grid), candidates(grid, random.u64(..)));
    moves.sort_by_cached_key(|&cell| Reverse(scores.of(cell, &noticed) + random.i32(0..whim)));
    moves
}

/// How many coordinates change along a line.
pub(super) fn axes_of(board: Board, line: Line) -> usize {
    let [from, to] = [0, 1].map(|step| board.shape().coords(board.cells_of(line)[step]));
    (0..4).filter(|&axis| from[axis] != to[axis]).count()
}

/// Level 4 in the classic game: a run if there is one, and else the best-looking move that leaves
/// the opponent none.
pub(super) fn tactical(
    grid: &mut Grid,
    threats: &mut Threats,
    seed: u64,
    meter: &mut Meter,
) -> Cell {
    let moves = preferences(
        grid,
        |_| true,
        TACTICAL_WHIM,
        &mut Rng::with_seed(seed ^ grid.key()),
    );
    if let Some(run) = threats.glance(grid, RUN_NODES, meter) {
        return run.first;
    }
    let is_safe = |cell: &Cell| {
        grid.after(*cell, |grid| threats.glance(grid, RUN_NODES, meter))
            .is_none()
    };
    moves.iter().copied().find(is_safe).unwrap_or(moves[0])
}
