//! The puzzles that are built into the program.

use std::sync::LazyLock;

use super::{file, puzzle::Puzzle};

static FILES: [&str; 6] = [
    include_str!("../../../assets/puzzles/3x3x3x3-relay.txt"),
    include_str!("../../../assets/puzzles/4x4x4-gravity.txt"),
    include_str!("../../../assets/puzzles/4x4x4x4-gravity.txt"),
    include_str!("../../../assets/puzzles/3x3x3x3.txt"),
    include_str!("../../../assets/puzzles/4x4x4.txt"),
    include_str!("../../../assets/puzzles/4x4x4x4.txt"),
];

/// By board, and on each from the easiest to the hardest.
pub fn all_puzzles() -> &'static [Puzzle] {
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

    use super::*;
    use crate::engine::puzzles::fingerprint::Fingerprints;

    #[test]
    fn no_puzzle_is_an_image_of_another() {
        for puzzles in all_puzzles().chunk_by(|one, next| one.board() == next.board()) {
            let fingerprints = Fingerprints::new(puzzles[0].board());
            let images: HashSet<_> = puzzles
                .iter()
                .map(|it| fingerprints.of_position(&it.problem.position))
                .collect();
            assert_eq!(images.len(), puzzles.len());
        }
    }
}
