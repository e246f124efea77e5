//! A puzzle being solved.

use crate::{
    engine::puzzles::{self, Puzzle},
    rules::{Cell, Position},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Fresh,
    /// The last move is being judged.
    Checking,
    OnTrack,
    Refuted,
    Solved,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: &'static Puzzle,
    pub position: Position,
    pub standing: Standing,
}

impl Attempt {
    pub fn new(puzzle: &'static Puzzle) -> Self {
        Self { puzzle, position: puzzle.position.clone(), standing: Standing::Fresh }
    }

    /// Both sides' moves since the puzzle's start.
    pub fn played(&self) -> &[Cell] {
        &self.position.moves()[self.puzzle.position.moves().len()..]
    }

    /// From 1, among the puzzles on its board.
    pub fn number(&self) -> usize {
        let on_board = puzzles::all().iter().filter(|puzzle| puzzle.position.board() == self.position.board());
        1 + on_board.take_while(|puzzle| puzzle.id != self.puzzle.id).count()
    }

    pub fn accepts_moves(&self) -> Result<(), &'static str> {
        match self.standing {
            Standing::Checking => Err("Wait for the reply."),
            Standing::Solved => Err("This puzzle is solved. Choose Next."),
            _ => Ok(()),
        }
    }

    /// The next puzzle that `is_wanted`, going round the whole set.
    pub fn next(&self, is_wanted: impl Fn(&Puzzle) -> bool) -> Option<&'static Puzzle> {
        let all = puzzles::all();
        let (before, after) = all.split_at(all.iter().position(|puzzle| puzzle.id == self.puzzle.id)? + 1);
        after.iter().chain(before).find(|puzzle| is_wanted(puzzle)).or(after.first()).or(all.first())
    }
}

pub fn grade_name(grade: u8) -> &'static str {
    match grade {
        ..=1 => "See the diagonal",
        2 => "Double threats",
        3 => "Short runs",
        4 => "Long runs",
        _ => "Runs of eight to ten",
    }
}
