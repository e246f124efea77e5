//! Levels 1 to 4 where a line wins but runs of threats do not hold: under relay and gravity.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{
    bitboard::Specialist,
    grid::Grid,
    heuristic::{CellScores, candidates},
    level::Level,
    limits::Meter,
    solver::Solver,
    swap::even_first_move,
};
use crate::rules::{Cell, Placement, Position};

/// Each look for a win may take this many nodes over the board's cells, since a node costs more on
/// a larger board.
const WORK: u64 = 1_620_000;

struct Temper {
    /// What a cell's score is multiplied by. Level 1 never blunders, so it must be poor at building
    /// to be beatable.
    ambition: i32,
    /// How far a cell's score is scattered at random.
    whim: i32,
    /// The longest win that is played, and the longest that is avoided, in moves.
    foresight: [usize; 2],
}

const TEMPERS: [Temper; 4] = [
    Temper {
        ambition: -1,
        whim: 400,
        foresight: [1, 1],
    },
    Temper {
        ambition: 1,
        whim: 600,
        foresight: [2, 1],
    },
    Temper {
        ambition: 1,
        whim: 190,
        foresight: [3, 2],
    },
    Temper {
        ambition: 1,
        whim: 34,
        foresight: [4, 4],
    },
];

/// A win within the level's foresight, or else the best-looking move that leaves the opponent none.
pub(super) fn choose(
    level: Level,
    position: &Position,
    Solver {
        threats,
        table,
        meter,
        seed,
    }: Solver,
) -> Cell {
    let Temper {
        ambition,
        whim,
        foresight,
    } = &TEMPERS[level.index()];
    let (board, grid) = (position.board(), &mut Grid::new(position));
    // Relay's centre wins by itself, which would leave a beginner no game.
    let is_relay_opening =
        board.rules().placement() == Placement::Relay && position.moves().is_empty();
    if let Some(cell) = even_first_move(board, level, seed).filter(|_| is_relay_opening) {
        return cell;
    }
    let (mut moves, mut random) = (candidates(grid, seed), Rng::with_seed(seed ^ grid.key()));
    let (specialist, scores) = (Specialist::of(position), CellScores::new(grid));
    let score = |cell: Cell| {
        specialist
            .as_ref()
            .map_or_else(|| scores.of(cell, |_| true), |it| it.lead_after(cell))
    };
    moves.sort_by_cached_key(|&cell| Reverse(ambition * score(cell) + random.i32(0..*whim)));
    let mut win = |grid: &mut Grid, longest: usize| {
        meter.capped(
            WORK / board.shape().cell_count() as u64,
            |meter: &mut Meter| {
                let mut solver = Solver {
                    threats,
                    table,
                    meter,
                    seed,
                };
                (1..=longest)
                    .find_map(|moves| solver.win(grid, moves).transpose())?
                    .ok()
            },
        )
    };
    let won = grid.winning_move().or_else(|| win(grid, foresight[0]));
    let is_safe = |cell: &Cell| grid.after(*cell, |grid| win(grid, foresight[1])).is_none();
    won.or_else(|| moves.iter().copied().find(is_safe))
        .unwrap_or(moves[0])
}
