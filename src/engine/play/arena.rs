//! Games between engines, and their scores.

use std::{fmt, ops::AddAssign};

use fastrand::Rng;

use super::{engine::Engine, level::Level};
use crate::{
    engine::{
        data::format::{DataError, Row},
        search::limits::Limits,
    },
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
        self.record_many(outcome, side, 1);
    }

    pub fn record_many(&mut self, outcome: Outcome, side: Player, games: u32) {
        match outcome {
            Outcome::Win(winner) if winner == side => self.wins += games,
            Outcome::Win(_) => self.losses += games,
            Outcome::Draw => self.draws += games,
        }
    }

    /// From three fields of an asset's row.
    pub(crate) fn read(row: &Row, [wins, draws, losses]: [&str; 3]) -> Result<Self, DataError> {
        Ok(Self {
            wins: row.parse(wins)?,
            draws: row.parse(draws)?,
            losses: row.parse(losses)?,
        })
    }

    /// As [`read`](Self::read) takes them.
    pub(crate) fn fields(self) -> String {
        format!("{} {} {}", self.wins, self.draws, self.losses)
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
        let games = f64::from(self.games());
        let score = self.score();
        let middle = games * score + Z_SQUARED / 2.0;
        let spread = (Z_SQUARED * (games * score * (1.0 - score) + Z_SQUARED / 4.0)).sqrt();
        (
            (middle - spread) / (games + Z_SQUARED),
            (middle + spread) / (games + Z_SQUARED),
        )
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            wins,
            draws,
            losses,
        } = self;
        let (low, high) = self.interval();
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
    loop {
        if let Some(outcome) = position.outcome() {
            return outcome;
        }
        let mover = position.turn();
        let forfeit = Outcome::Win(mover.opponent());
        let Some(cell) = choose(mover, position) else {
            return forfeit;
        };
        if position.play(cell).is_err() {
            return forfeit;
        }
    }
}

/// A game between two engines on one thread each, X's level first. `nodes` limits each move of
/// level 5.
pub fn play_levels(position: &mut Position, levels: [Level; 2], nodes: u64, seed: u64) -> Outcome {
    let mut engines = Player::BOTH.map(|side| {
        let seed = seed.wrapping_mul(2) + side.index() as u64;
        Engine::new()
            .threads(1)
            .level(levels[side.index()])
            .seed(seed)
    });
    play_out(position, |mover, position| {
        let mut limits = Limits::new();
        if levels[mover.index()] == Level::STRONGEST {
            limits = limits.nodes(nodes);
        }
        engines[mover.index()].choose(position, limits)
    })
}

/// The position after this many random moves, or fewer if the game ends.
pub fn random_opening(board: Board, moves: usize, seed: u64) -> Position {
    let mut cells: Vec<Cell> = board.playable_cells().collect();
    Rng::with_seed(seed).shuffle(&mut cells);
    let mut position = Position::new(board);
    for _ in 0..moves {
        // The first of the shuffled cells that is legal.
        for &cell in &cells {
            if position.play(cell).is_ok() {
                break;
            }
        }
    }
    position
}
