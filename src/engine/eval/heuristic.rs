//! Guesses: how good a cell is, and who stands better. Both are sums over the open lines.

use std::cmp::Reverse;

use crate::{
    engine::board::{
        bits::{CellSet, LineSet},
        grid::{Grid, MAX_WIDTH, scramble},
    },
    rules::{Cell, Goal, Line},
};

/// Each table goes by how many pieces a line lacks.
struct Weights {
    /// For adding a piece to one's own open line.
    extend: [i32; MAX_WIDTH + 1],
    /// For closing one of the opponent's.
    close: [i32; MAX_WIDTH + 1],
    /// For having the line.
    hold: [i32; MAX_WIDTH + 1],
    /// The lead that counts as clearly better.
    clear_lead: f32,
}

/// A threat is spent once it is made, so a new pair is worth more than one.
const CLASSIC: Weights = Weights {
    extend: [0, 4000, 8, 28, 10, 3],
    close: [0, 1000, 36, 14, 0, 0],
    hold: [0, 0, 70, 14, 4, 0],
    clear_lead: 160.0,
};

/// Under relay or gravity a threat cannot be blocked at will, so it lasts, and takes moves away
/// from the opponent.
const LASTING: Weights = Weights {
    extend: [0, 4000, 40, 20, 6, 2],
    close: [0, 1000, 28, 8, 0, 0],
    hold: [0, 90, 30, 8, 2, 0],
    clear_lead: 160.0,
};

/// The fuller a line the better, as it seems to most people. They spend their threats too soon.
const NAIVE: Weights = Weights {
    extend: [0, 4000, 48, 12, 6, 3],
    close: [0, 1000, 48, 12, 0, 0],
    hold: [0; MAX_WIDTH + 1],
    clear_lead: 1.0,
};

/// A line's chance of being completed if the rest of the board were filled at random.
const MOST_LINES: Weights = Weights {
    extend: [0, 128, 64, 32, 16, 8],
    close: [0, 128, 64, 32, 16, 8],
    hold: [256, 128, 64, 32, 16, 8],
    clear_lead: 768.0,
};

/// A cell that would complete the opponent's line is a move that only we can make, so it is best
/// kept for later.
const MISERE: Weights = Weights {
    extend: [0, -4000, -48, -12, -3, -1],
    close: [0, -80, -24, -6, -1, 0],
    hold: [0, -8, -16, -4, -1, 0],
    clear_lead: 400.0,
};
const SAFE_CELL: i32 = 64;

fn weights(grid: &Grid) -> &'static Weights {
    match grid.goal() {
        Goal::Classic if grid.has_runs() => &CLASSIC,
        Goal::Classic => &LASTING,
        Goal::MostLines => &MOST_LINES,
        Goal::Misere => &MISERE,
    }
}

/// The lines that go by [`CLASSIC`] in spite of gravity: a threat on the floor can be blocked at
/// once, and is spent. That pays on 4x4x4x4, whose floor is a game of Qubic. On 5x5x5, whose floor
/// is a drawn game, it plays far worse.
fn classic_floor(grid: &Grid) -> Option<&LineSet> {
    let shape = grid.board().shape();
    grid.floor_lines()
        .filter(|_| grid.goal() == Goal::Classic && (shape.width(), shape.dimensions()) == (4, 4))
}

/// What a move is worth to the side to move.
pub(crate) struct CellScores<'a> {
    grid: &'a Grid,
    /// By X's pieces on a line, and O's.
    by_pieces: [[i32; 8]; 8],
}

impl<'a> CellScores<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        Self::with(weights(grid), grid)
    }

    /// As levels 1 to 4 see them.
    pub(crate) fn naive(grid: &'a Grid) -> Self {
        Self::with(
            if grid.goal() == Goal::Classic {
                &NAIVE
            } else {
                weights(grid)
            },
            grid,
        )
    }

    fn with(weights: &Weights, grid: &'a Grid) -> Self {
        let width = grid.width();
        let mut tables = [&weights.extend, &weights.close];
        tables.rotate_left(grid.mover().index());
        let mut by_pieces = [[0; 8]; 8];
        for lacking in 1..=width {
            by_pieces[width - lacking][0] += tables[0][lacking];
            by_pieces[0][width - lacking] += tables[1][lacking];
        }
        Self { grid, by_pieces }
    }

    /// Counts only the lines that are `noticed`.
    pub(crate) fn of(&self, cell: Cell, noticed: impl Fn(Line) -> bool) -> i32 {
        let score = |&line: &Line| {
            let [x, o] = self.grid.pieces_on(line);
            if noticed(line) {
                self.by_pieces[usize::from(x % 8)][usize::from(o % 8)]
            } else {
                0
            }
        };
        self.grid
            .board()
            .lines_through(cell)
            .iter()
            .map(score)
            .sum()
    }
}

/// These moves, the most promising first. The seed shuffles those that are nearly equal.
pub(crate) fn ranked(grid: &Grid, moves: &CellSet, seed: u64) -> Vec<Cell> {
    let scores = CellScores::new(grid);
    ranked_by(grid, moves, seed, |cell| scores.of(cell, |_| true))
}

/// The same for a search that tries only the first few, and so must tell the floor from the lines
/// that need support.
pub(crate) fn shortlisted(grid: &Grid, moves: &CellSet, seed: u64) -> Vec<Cell> {
    let Some(floor) = classic_floor(grid) else {
        return ranked(grid, moves, seed);
    };
    let (low, high) = (CellScores::with(&CLASSIC, grid), CellScores::new(grid));
    let is_low = |line: Line| floor.contains(line.index());
    ranked_by(grid, moves, seed, |cell| {
        low.of(cell, is_low) + high.of(cell, |line| !is_low(line)) / 2
    })
}

fn ranked_by(grid: &Grid, moves: &CellSet, seed: u64, score: impl Fn(Cell) -> i32) -> Vec<Cell> {
    const SHUFFLE: u64 = 4;
    let key = |index: usize| {
        let jitter = (scramble(seed ^ grid.key() ^ index as u64) % (SHUFFLE << 8)) as i32;
        i64::from((score(Cell::from_index(index)) << 8) + jitter) << 16 | index as i64
    };
    let mut keys: Vec<i64> = Vec::with_capacity(grid.free_count());
    keys.extend(moves.iter().map(key));
    keys.sort_unstable_by_key(|&key| Reverse(key));
    keys.into_iter()
        .map(|key| Cell::from_index(usize::from(key as u16)))
        .collect()
}

/// The sensible moves in order, or every legal move if none is sensible.
pub(crate) fn candidates(grid: &Grid, seed: u64) -> Vec<Cell> {
    let sensible = grid.sensible_moves();
    ranked(
        grid,
        &if sensible.is_empty() {
            grid.legal()
        } else {
            sensible
        },
        seed,
    )
}

/// The lead of the side to move.
pub(crate) fn evaluate(grid: &Grid) -> i32 {
    let (us, them, hold) = (grid.mover(), grid.mover().opponent(), &weights(grid).hold);
    let lines: i32 = (0..grid.width())
        .map(|lacking| {
            hold[lacking] * (grid.open_count(us, lacking) - grid.open_count(them, lacking))
        })
        .sum();
    let floor_correction = |floor: &LineSet| -> i32 {
        let count = |player, lacking| (*grid.open(player, lacking) & *floor).len() as i32;
        (1..grid.width())
            .map(|lacking| {
                (CLASSIC.hold[lacking] - hold[lacking])
                    * (count(us, lacking) - count(them, lacking))
            })
            .sum()
    };
    match grid.goal() {
        Goal::Misere => {
            lines
                + SAFE_CELL
                    * (grid.completions(them).len() as i32 - grid.completions(us).len() as i32)
        }
        Goal::Classic | Goal::MostLines => lines + classic_floor(grid).map_or(0, floor_correction),
    }
}

/// A lead on the scale from -1 to 1, stopping short of the ends that mean a proof.
pub(crate) fn normalised_score(grid: &Grid, lead: i32) -> f32 {
    0.9 * (lead as f32 / weights(grid).clear_lead).tanh()
}
