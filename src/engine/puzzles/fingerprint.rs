//! Tells when two puzzles are really one.

use super::problem::Problem;
use crate::{
    engine::board::{
        grid::{Grid, scramble},
        symmetry::{Symmetries, interleave},
    },
    rules::{Board, Cell, Placement, Position},
};

pub(crate) struct Fingerprints {
    symmetries: &'static Symmetries,
    /// Those that the board's rules keep.
    kept: Vec<usize>,
}

impl Fingerprints {
    pub(crate) fn new(board: Board) -> Self {
        let symmetries = Symmetries::of(board.shape());
        Self {
            symmetries,
            kept: symmetries.keeping_placement(board),
        }
    }

    /// Like `4x4x4-9f3a1c`, and the same for all of a position's images. Saved progress holds
    /// these.
    pub(crate) fn of_position(&self, position: &Position) -> String {
        let board = position.board();
        let (shape, placement) = (board.shape(), board.rules().placement());
        if placement == Placement::Free {
            let (pieces, _) = self.symmetries.least_of(&Grid::new(position));
            return format!(
                "{shape}-{:06x}",
                Grid::from_moves(board, interleave(&pieces)).key() >> 40
            );
        }
        let image = |&symmetry: &usize| {
            position
                .moves()
                .iter()
                .map(move |&cell| self.symmetries.image(symmetry, cell))
        };
        let least = self
            .kept
            .iter()
            .map(|symmetry| Grid::from_moves(board, image(symmetry)).key())
            .min();
        format!(
            "{shape}-{placement}-{:06x}",
            scramble(least.unwrap_or_default()) >> 40
        )
    }

    /// The same for puzzles that differ only in pieces that take no part: those off the lines that
    /// `line` fills or threatens. `line` is the solution, and for a defence is followed by the win
    /// that it stops.
    pub(crate) fn of_idea(&self, problem: &Problem, line: &[Cell]) -> u64 {
        let (board, position) = (problem.position.board(), &problem.position);
        let mut parts: Vec<(Cell, u64)> = line.iter().copied().zip(2..).collect();
        for through in line.iter().flat_map(|&cell| board.lines_through(cell)) {
            let cells = board.cells_of(*through);
            let pieces = cells
                .iter()
                .filter_map(|&cell| Some((cell, position.owner(cell)?)));
            let is_one_sided = pieces
                .clone()
                .zip(pieces.clone().skip(1))
                .all(|(one, next)| one.1 == next.1);
            let gaps = cells
                .iter()
                .filter(|cell| position.owner(**cell).is_none() && !line.contains(cell))
                .count();
            if is_one_sided && gaps <= 1 {
                parts.extend(
                    pieces.map(|(cell, owner)| (cell, u64::from(owner == problem.solver()))),
                );
            }
        }
        parts.sort_unstable();
        parts.dedup();
        let hash = |&symmetry: &usize| {
            let term = |&(cell, role): &(Cell, u64)| {
                scramble(role << 16 | self.symmetries.image(symmetry, cell).index() as u64)
            };
            parts
                .iter()
                .map(term)
                .fold(problem.kind as u64, u64::wrapping_add)
        };
        self.kept.iter().map(hash).min().unwrap_or_default()
    }
}
