//! The puzzles that are built into the program.

use std::sync::LazyLock;

use super::{file, puzzle::Puzzle};
use crate::engine::data::asset::{Asset, asset};

static FILES: [Asset; 6] = [
    asset!("puzzles/3x3x3x3-relay.txt"),
    asset!("puzzles/4x4x4-gravity.txt"),
    asset!("puzzles/4x4x4x4-gravity.txt"),
    asset!("puzzles/3x3x3x3.txt"),
    asset!("puzzles/4x4x4.txt"),
    asset!("puzzles/4x4x4x4.txt"),
];

/// By board, and on each from the easiest to the hardest.
pub fn all_puzzles() -> &'static [Puzzle] {
    static READ: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let mut puzzles = Vec::new();
        for asset in &FILES {
            puzzles.extend(asset.read(file::read));
        }
        puzzles
    });
    &READ
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::puzzles::fingerprint::Fingerprints;

    #[test]
    fn each_id_is_its_positions_fingerprint_and_no_puzzle_is_an_image_of_another() {
        for puzzles in all_puzzles().chunk_by(|one, next| one.board() == next.board()) {
            let fingerprints = Fingerprints::new(puzzles[0].board());
            let mut seen = HashSet::new();
            for puzzle in puzzles {
                assert_eq!(
                    fingerprints.of_position(&puzzle.problem.position),
                    puzzle.id
                );
                assert!(seen.insert(&puzzle.id), "{}", puzzle.id);
            }
        }
    }
}
