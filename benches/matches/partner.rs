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
        let run = self.finder.any(position, Limits::new()).map(|run| run[0]);
        let safe = |this: &mut Self| {
            (0..=MOST_THREATS).find_map(|threats| this.safe_move(position, threats))
        };
        run.or_else(|| completion(position, us.opponent()))
            .or_else(|| safe(self))
            .or_else(|| self.ranked(position, us).first().copied())
    }

    fn safe_move(&mut self, position: &Position, threats: usize) -> Option<Cell> {
        let us = position.to_move()?;
        let moves = completion(position, us.opponent())
            .map_or_else(|| self.ranked(position, us), |block| vec![block]);
        moves.into_iter().find(|&cell| {
            let mut next = position.clone();
            next.play(cell).expect("the move is legal");
            match completion(&next, us).filter(|&block| next.play(block).is_ok()) {
                Some(_) => threats > 0 && self.safe_move(&next, threats - 1).is_some(),
                None => next.to_move().is_none() || self.finder.any(&next, Limits::new()).is_none(),
            }
        })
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
            Reverse(
                position
                    .board()
                    .lines_through(cell)
                    .iter()
                    .map(worth)
                    .sum::<i32>()
                    + self.random.i32(0..4),
            )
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
