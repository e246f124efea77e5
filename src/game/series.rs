//! A run of games between the same two players.

use super::Game;
use crate::rules::{Outcome, Player};

/// Counted by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins
            .into_iter()
            .chain([self.draws])
            .map(u64::from)
            .sum()
    }

    /// The count that `game` belongs to, if it has a result. A variation's ending is not one, and
    /// nor is a line that was in the set-up.
    fn count_for(&mut self, game: &Game) -> Option<&mut u32> {
        if game.is_over_from_start() {
            return None;
        }
        let game = game.as_played();
        match game.result()? {
            (Outcome::Win(winner), _) => Some(&mut self.wins[game.final_side(winner).index()]),
            (Outcome::Draw, _) => Some(&mut self.draws),
        }
    }
}

/// `S` is whatever is known of a player: a name in a window, and a connection too on a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series<S> {
    /// Whoever starts the game as X, then the other. The swap may then give them each other's
    /// sides.
    pub seats: [S; 2],
    /// Before the present game, so that a result can be undone.
    pub earlier: Score,
    /// The present game's number, from 1.
    pub round: u32,
}

impl<S> Series<S> {
    pub fn new(seats: [S; 2]) -> Self {
        Self {
            seats,
            earlier: Score::default(),
            round: 1,
        }
    }

    /// From a score that already counts `game`.
    pub fn resume(seats: [S; 2], mut score: Score, round: u32, game: &Game) -> Self {
        if let Some(count) = score.count_for(game) {
            *count = count.saturating_sub(1);
        }
        Self {
            seats,
            earlier: score,
            round,
        }
    }

    /// Whoever holds a side at the game's present step.
    pub fn seat(&self, side: Player, game: &Game) -> &S {
        &self.seats[game.starting_side(side).index()]
    }

    pub fn seat_mut(&mut self, side: Player, game: &Game) -> &mut S {
        &mut self.seats[game.starting_side(side).index()]
    }

    /// From the order of the seats to that of the sides at the game's end, or back.
    pub fn reordered_for(mut self, game: &Game) -> Self {
        if game.final_side(Player::X) != Player::X {
            self.change_seats();
        }
        self
    }

    pub fn score(&self, game: &Game) -> Score {
        let mut score = self.earlier;
        if let Some(count) = score.count_for(game) {
            *count = count.saturating_add(1);
        }
        score
    }

    /// Moves on from `game`, which is not scored unless it is finished.
    pub fn close(&mut self, game: &Game) {
        self.earlier = self.score(game);
        if game.has_begun() {
            self.round = self.round.saturating_add(1);
        }
    }

    /// Moves on from `game`, with the other player to start.
    pub fn rematch(&mut self, game: &Game) {
        self.close(game);
        self.change_seats();
    }

    fn change_seats(&mut self) {
        self.seats.reverse();
        self.earlier.wins.reverse();
    }
}
