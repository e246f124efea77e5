//! Puzzles: positions with a proven win to find, or a single defence.

mod compose;
mod difficulty;
mod file;
mod likeness;
mod marking;
mod problem;
mod theme;

use std::sync::LazyLock;

pub use compose::compose_puzzles;
pub use marking::Verdict;
pub use problem::{Kind, Problem};
pub use theme::Motif;

use crate::rules::Board;

static FILES: [&str; 6] = [
    include_str!("../../../assets/puzzles/3x3x3x3-relay.txt"),
    include_str!("../../../assets/puzzles/4x4x4-gravity.txt"),
    include_str!("../../../assets/puzzles/4x4x4x4-gravity.txt"),
    include_str!("../../../assets/puzzles/3x3x3x3.txt"),
    include_str!("../../../assets/puzzles/4x4x4.txt"),
    include_str!("../../../assets/puzzles/4x4x4x4.txt"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Like `4x4x4-9f3a1c`. It never names another position.
    pub id: String,
    pub motif: Motif,
    /// On the scale of a rating, estimated from how often levels 1 to 4 find its moves.
    pub difficulty: u16,
    pub problem: Problem,
}

impl Puzzle {
    pub fn board(&self) -> Board {
        self.problem.position.board()
    }
}

/// By board, and on each from the easiest to the hardest.
pub fn all() -> &'static [Puzzle] {
    static READ: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        FILES
            .iter()
            .flat_map(|text| file::read(text))
            .flatten()
            .collect()
    });
    &READ
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{likeness::Likeness, *};

    #[test]
    fn no_puzzle_is_an_image_of_another() {
        for puzzles in all().chunk_by(|one, next| one.board() == next.board()) {
            let likeness = Likeness::new(puzzles[0].board());
            let images: HashSet<_> = puzzles
                .iter()
                .map(|it| likeness.of_position(&it.problem.position))
                .collect();
            assert_eq!(images.len(), puzzles.len());
        }
    }
}
