//! Guesses: how good a cell is, and who stands better. Both are sums over the open lines.

use std::cmp::Reverse;

use crate::{
    engine::board::{
        bits::CellSet,
        grid::{Grid, MAX_WIDTH, scramble},
    },
    rules::{Cell, Line, LineEffect, Player},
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
/// In misère, the worth of a cell that only one side can still play.
const SAFE_CELL: i32 = 64;

fn weights(grid: &Grid) -> &'static Weights {
    match grid.line_effect() {
        LineEffect::Wins if grid.has_runs() => &CLASSIC,
        LineEffect::Wins => &LASTING,
        LineEffect::Scores => &MOST_LINES,
        LineEffect::Loses => &MISERE,
    }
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
        if grid.line_wins() {
            Self::with(&NAIVE, grid)
        } else {
            Self::new(grid)
        }
    }

    fn with(weights: &Weights, grid: &'a Grid) -> Self {
        let width = grid.width();
        let (for_x_line, for_o_line) = match grid.mover() {
            Player::X => (&weights.extend, &weights.close),
            Player::O => (&weights.close, &weights.extend),
        };
        let mut by_pieces = [[0; 8]; 8];
        for lacking in 1..=width {
            by_pieces[width - lacking][0] += for_x_line[lacking];
            by_pieces[0][width - lacking] += for_o_line[lacking];
        }
        Self { grid, by_pieces }
    }

    /// Counts only the lines that are `noticed`.
    pub(crate) fn of(&self, cell: Cell, noticed: impl Fn(Line) -> bool) -> i32 {
        let mut score = 0;
        for &line in self.grid.board().lines_through(cell) {
            if noticed(line) {
                let [x, o] = self.grid.pieces_on(line);
                // The remainders change nothing, but spare the checks of the bounds.
                score += self.by_pieces[usize::from(x % 8)][usize::from(o % 8)];
            }
        }
        score
    }
}

/// These moves, the most promising first. The seed shuffles those that are nearly equal.
pub(crate) fn ranked(grid: &Grid, moves: &CellSet, seed: u64) -> Vec<Cell> {
    /// A score is multiplied by this, so that the jitter can be a fraction of a point.
    const POINT: i32 = 256;
    const MOST_JITTER: u64 = 4 * POINT as u64;
    let scores = CellScores::new(grid);
    let seed = seed ^ grid.key();
    // One number sorts faster than a pair, so the cell rides in the low 16 bits.
    let mut keys: Vec<i64> = Vec::with_capacity(grid.free_count());
    for cell in moves.cells() {
        let jitter = (scramble(seed ^ cell.index() as u64) % MOST_JITTER) as i32;
        let rank = i64::from(scores.of(cell, |_| true) * POINT + jitter);
        keys.push((rank << 16) | cell.index() as i64);
    }
    keys.sort_unstable_by_key(|&key| Reverse(key));
    keys.into_iter()
        .map(|key| Cell::from_index(usize::from(key as u16)))
        .collect()
}

/// The sensible moves in order, or every legal move if none is sensible.
pub(crate) fn candidates(grid: &Grid, seed: u64) -> Vec<Cell> {
    let mut moves = grid.sensible_moves();
    if moves.is_empty() {
        moves = grid.legal();
    }
    ranked(grid, &moves, seed)
}

/// The lead of the side to move.
pub(crate) fn evaluate(grid: &Grid) -> i32 {
    let us = grid.mover();
    let them = us.opponent();
    let hold = &weights(grid).hold;
    let mut lead = 0;
    for (lacking, weight) in hold[..grid.width()].iter().enumerate() {
        lead += weight * (grid.open_count(us, lacking) - grid.open_count(them, lacking));
    }
    if grid.line_effect() == LineEffect::Loses {
        let barred = |player| grid.completions(player).len() as i32;
        lead += SAFE_CELL * (barred(them) - barred(us));
    }
    lead
}

/// A lead on the scale from -1 to 1, stopping short of the ends that mean a proof.
pub(crate) fn normalised_score(grid: &Grid, lead: i32) -> f32 {
    0.9 * (lead as f32 / weights(grid).clear_lead).tanh()
}
