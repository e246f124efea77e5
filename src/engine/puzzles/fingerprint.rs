//! Tells when two puzzles are really one.

use super::problem::Problem;
use crate::{
    engine::board::{
        grid::{Grid, scramble},
        symmetry::{Symmetries, grid_of},
    },
    rules::{Board, Cell, Diagram, Position, Technique},
};

// What part a cell plays in a puzzle's idea. The moves of its line are numbered from the last of
// these.
const OPPONENTS_PIECE: u64 = 0;
const SOLVERS_PIECE: u64 = 1;
const FIRST_MOVE: u64 = 2;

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
        let shape = board.shape();
        if board.rules().allows(Technique::AllSymmetries) {
            let (pieces, _) = self.symmetries.least_of(&Grid::new(position));
            let x_count = position.diagram().x.len();
            let key = grid_of(board, &pieces, x_count, position.turn()).key();
            return format!("{shape}-{:06x}", key >> 40);
        }
        let mut least = u64::MAX;
        for &symmetry in &self.kept {
            least = least.min(self.image_of(position, symmetry).key());
        }
        let placement = board.rules().placement();
        format!("{shape}-{placement}-{:06x}", scramble(least) >> 40)
    }

    fn image_of(&self, position: &Position, symmetry: usize) -> Grid {
        let shape = position.board().shape();
        let image = |cell: &Cell| self.symmetries.image(symmetry, *cell);
        let setup = position.setup().cloned().unwrap_or_default();
        let cell_in_flat = setup.flat.and_then(|flat| shape.cells_in(flat).next());
        let setup = Diagram {
            x: setup.x.iter().map(image).collect(),
            o: setup.o.iter().map(image).collect(),
            to_move: setup.to_move,
            flat: cell_in_flat.map(|cell| shape.flat_of(image(&cell))),
        };
        let mut grid = Grid::from_diagram(position.board(), &setup);
        for cell in position.moves() {
            grid.play(image(cell));
        }
        grid
    }

    /// The same for puzzles that differ only in pieces that take no part: those off the lines that
    /// `line` fills or threatens. `line` is the solution, and for a defence is followed by the win
    /// that it stops.
    pub(crate) fn of_idea(&self, problem: &Problem, line: &[Cell]) -> u64 {
        let parts = parts_of_idea(problem, line);
        let mut least = u64::MAX;
        for &symmetry in &self.kept {
            // A sum, so that the order of the parts does not matter.
            let mut hash = problem.kind as u64;
            for &(cell, role) in &parts {
                let image = self.symmetries.image(symmetry, cell).index() as u64;
                hash = hash.wrapping_add(scramble((role << 16) | image));
            }
            least = least.min(hash);
        }
        least
    }
}

/// Each cell that takes part, with its role.
fn parts_of_idea(problem: &Problem, line: &[Cell]) -> Vec<(Cell, u64)> {
    let position = &problem.position;
    let board = position.board();
    let solver = problem.solver();
    let mut parts: Vec<(Cell, u64)> = line.iter().copied().zip(FIRST_MOVE..).collect();
    for &through in line.iter().flat_map(|&cell| board.lines_through(cell)) {
        let cells = board.cells_of(through);
        let is_one_sided = position.pieces_on(through, solver) == 0
            || position.pieces_on(through, solver.opponent()) == 0;
        let stays_empty = |cell: &&Cell| position.owner(**cell).is_none() && !line.contains(cell);
        if !is_one_sided || cells.iter().filter(stays_empty).count() > 1 {
            continue;
        }
        for &cell in cells {
            match position.owner(cell) {
                Some(owner) if owner == solver => parts.push((cell, SOLVERS_PIECE)),
                Some(_) => parts.push((cell, OPPONENTS_PIECE)),
                None => {}
            }
        }
    }
    parts.sort_unstable();
    parts.dedup();
    parts
}
