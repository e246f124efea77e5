//! A sparring partner for classic 4x4x4, built on nothing of the engine's but its search for runs
//! of threats.
//!
//! It plays any run that it has. Otherwise it takes the best-looking move that leaves its opponent
//! none, and makes a threat only when no quiet move is safe.

use std::cmp::Reverse;

use hypertac::{
    engine::{Limits, RunFinder},
    rules::{Board, Cell, Player, Position},
};

/// What a line is worth to a move on it, by the pieces that one side has there. A threat would be
/// spent.
const OWN: [i32; 3] = [10, 30, 0];
const OTHERS: [i32; 3] = [0, 14, 36];
/// Threats in a row that it will try, to find a safe quiet move beyond them.
const MOST_THREATS: usize = 2;

pub struct Partner {
    finder: RunFinder,
    random: fastrand::Rng,
}

impl Partner {
    pub fn new(board: Board, seed: u64) -> Self {
        Self {
            finder: RunFinder::new(board),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        let us = position.to_move()?;
        if let Some(run) = self.finder.any(position, Limits::new()) {
            return Some(run[0]);
        }
        if let Some(block) = completion(position, us.opponent()) {
            return Some(block);
        }
        for threats in 0..=MOST_THREATS {
            if let Some(cell) = self.safe_move(position, threats) {
                return Some(cell);
            }
        }
        self.ranked(position, us).first().copied()
    }

    fn safe_move(&mut self, position: &Position, threats: usize) -> Option<Cell> {
        let us = position.to_move()?;
        let moves = match completion(position, us.opponent()) {
            Some(block) => vec![block],
            None => self.ranked(position, us),
        };
        for cell in moves {
            let mut next = position.clone();
            next.play(cell).expect("the move is legal");
            let is_safe = if next.outcome().is_some() {
                true
            } else if let Some(block) = completion(&next, us) {
                next.play(block).expect("the block is legal");
                threats > 0 && self.safe_move(&next, threats - 1).is_some()
            } else {
                self.finder.any(&next, Limits::new()).is_none()
            };
            if is_safe {
                return Some(cell);
            }
        }
        None
    }

    fn ranked(&mut self, position: &Position, us: Player) -> Vec<Cell> {
        let worth = |&line: &_| match [us, us.opponent()].map(|side| position.pieces_on(line, side))
        {
            [own @ ..3, 0] => OWN[own],
            [0, others @ ..3] => OTHERS[others],
            _ => 0,
        };
        let mut moves: Vec<Cell> = position.legal_moves().collect();
        moves.sort_by_cached_key(|&cell| {
            let lines = position.board().lines_through(cell);
            let score: i32 = lines.iter().map(worth).sum();
            Reverse(score + self.random.i32(0..4))
        });
        moves
    }
}

fn completion(position: &Position, side: Player) -> Option<Cell> {
    let board = position.board();
    let threats = board
        .lines()
        .filter(|&line| position.pieces_on(line, side) + 1 == board.shape().width());
    threats
        .flat_map(|line| board.cells_of(line))
        .copied()
        .find(|&cell| position.owner(cell).is_none())
}
