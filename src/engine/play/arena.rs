//! Games between engines, and their scores.

use std::fmt;

use fastrand::Rng;

use super::{engine::Engine, level::Level};
use crate::{
    engine::search::limits::Limits,
    rules::{Board, Cell, Outcome, Player, Position},
};

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    pub fn record(&mut self, outcome: Outcome, side: Player) {
        *match outcome {
            Outcome::Win(winner) if winner == side => &mut self.wins,
            Outcome::Win(_) => &mut self.losses,
            Outcome::Draw => &mut self.draws,
        } += 1;
    }

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// Wins less losses.
    pub fn lead(self) -> i64 {
        i64::from(self.wins) - i64::from(self.losses)
    }

    /// From 0 to 1, a draw counting a half.
    pub fn score(self) -> f64 {
        0.5 + self.lead() as f64 / f64::from(2 * self.games().max(1))
    }

    /// Wilson's 95% interval for the score. Draws make it wider than it need be, never narrower.
    pub fn interval(self) -> (f64, f64) {
        const Z_SQUARED: f64 = 1.96 * 1.96;
        let (games, score) = (f64::from(self.games()), self.score());
        let middle = games * score + Z_SQUARED / 2.0;
        let spread = (Z_SQUARED * (games * score * (1.0 - score) + Z_SQUARED / 4.0)).sqrt();
        (
            (middle - spread) / (games + Z_SQUARED),
            (middle + spread) / (games + Z_SQUARED),
        )
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (
            Self {
                wins,
                draws,
                losses,
            },
            (low, high),
        ) = (self, self.interval());
        let [score, low, high] = [self.score(), low, high].map(|share| 100.0 * share);
        write!(
            f,
            "{score:.1}% ({low:.1} to {high:.1}), +{wins} ={draws} -{losses}"
        )
    }
}

/// Plays to the end. A side that gives no legal move loses.
pub fn play_out(
    position: &mut Position,
    mut choose: impl FnMut(Player, &Position) -> Option<Cell>,
) -> Outcome {
    while let Some(mover) = position.to_move() {
        if choose(mover, position).is_none_or(|cell| position.play(cell).is_err()) {
            return Outcome::Win(mover.opponent());
        }
    }
    position.outcome().unwrap_or(Outcome::Draw)
}

/// A game between two engines on one thread each, X's level first. `nodes` limits each move of
/// level 5.
pub fn play_levels(position: &mut Position, levels: [Level; 2], nodes: u64, seed: u64) -> Outcome {
    let engine = |side: u64| {
        Engine::new()
            .threads(1)
            .level(levels[side as usize])
            .seed(seed.wrapping_mul(2) | side)
    };
    let mut engines = [0, 1].map(engine);
    let limits = levels.map(|level| {
        if level == Level::STRONGEST {
            Limits::new().nodes(nodes)
        } else {
            Limits::new()
        }
    });
    play_out(position, |mover, position| {
        engines[mover.index()].choose(position, limits[mover.index()])
    })
}

/// The position after this many random moves, or fewer if the game ends.
pub fn random_opening(board: Board, moves: usize, seed: u64) -> Position {
    let mut cells: Vec<Cell> = board.playable_cells().collect();
    Rng::with_seed(seed).shuffle(&mut cells);
    let mut position = Position::new(board);
    for _ in 0..moves {
        _ = cells.iter().find(|&&cell| position.play(cell).is_ok());
    }
    position
}
