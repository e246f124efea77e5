//! Puzzles: positions with a proven win to find, or a single defence.

mod compose;
mod marking;

use std::{fmt, sync::LazyLock};

pub use compose::compose_puzzles;
pub use marking::Verdict;

use super::data::{self, Cells, DataError, Row};
use crate::rules::{Board, Player, Position};

const KIND: &str = "puzzles";

/// Up to this many moves, no faster win of any kind exists. Past it, no shorter run of threats does.
const LONGEST_EXACT: usize = 4;

static FILES: [&str; 3] = [
    include_str!("../../../assets/puzzles/3x3x3x3.txt"),
    include_str!("../../../assets/puzzles/4x4x4.txt"),
    include_str!("../../../assets/puzzles/4x4x4x4.txt"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Win,
    /// The opponent has a run of threats ready, and just one move stops every such run.
    Defend,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Like `4x4x4-9f3a1c`. It names this position in every release.
    pub id: String,
    pub kind: Kind,
    /// The length of the win, in the winner's moves: the one to find, or the one to stop.
    pub moves: usize,
    /// The solver is to move.
    pub position: Position,
}

impl Puzzle {
    pub fn solver(&self) -> Player {
        Player::at_ply(self.position.moves().len())
    }

    /// From 1, a single line along every axis, to 5, a run of eight to ten.
    pub fn grade(&self) -> u8 {
        match self.moves {
            ..=1 => 1,
            2 => 2,
            3..=4 => 3,
            5..=7 => 4,
            _ => 5,
        }
    }

    /// What to do, as a sentence.
    pub fn task(&self) -> String {
        let (solver, moves) = (self.solver(), self.moves);
        match self.kind {
            Kind::Win if moves <= LONGEST_EXACT => format!("{solver} to play and win in {moves}."),
            Kind::Win => format!("{solver} to play and win in {moves}, with a threat on every move."),
            Kind::Defend => format!("{} threatens to win in {moves}. Find {solver}'s only defence.", solver.opponent()),
        }
    }
}

/// By board, and on each from the easiest to the hardest.
pub fn all() -> &'static [Puzzle] {
    static READ: LazyLock<Vec<Puzzle>> = LazyLock::new(|| FILES.iter().flat_map(|text| read(text)).flatten().collect());
    &READ
}

pub fn by_id(id: &str) -> Option<&'static Puzzle> {
    all().iter().find(|puzzle| puzzle.id == id)
}

/// The puzzle for a day, counted from any fixed date. None comes twice until every one above grade 1 has come.
pub fn daily(day: i64) -> Option<&'static Puzzle> {
    let mut pool: Vec<&Puzzle> = all().iter().filter(|puzzle| puzzle.grade() > 1).collect();
    // An id ends in a hash, so this mixes the boards and the grades.
    pool.sort_unstable_by_key(|puzzle| (puzzle.id.rsplit('-').next(), &puzzle.id));
    pool.get(day.checked_rem_euclid(pool.len() as i64)? as usize).copied()
}

fn read(text: &str) -> Result<Vec<Puzzle>, DataError> {
    let (board, rows) = data::read(text, KIND)?;
    let cells = Cells::new(board);
    let read_row = |row: Row| {
        let [id, kind, moves, game] = row.fields()?;
        let kind = [Kind::Win, Kind::Defend].into_iter().find(|known| known.word() == kind);
        Ok(Puzzle {
            id: id.to_owned(),
            kind: kind.ok_or_else(|| row.error("a puzzle is a win or a defend"))?,
            moves: row.parse(moves)?,
            position: Position::from_moves(board, &cells.list(&row, game)?).map_err(|error| row.error(error))?,
        })
    };
    rows.map(read_row).collect()
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Defend => "defend",
        }
    }
}

/// One board's puzzles. Displayed as their file.
pub struct Collection {
    board: Board,
    puzzles: Vec<Puzzle>,
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        data::write_header(f, KIND, self.board, "The id, the kind, the length of the win, and the moves so far")?;
        self.puzzles.iter().try_for_each(|Puzzle { id, kind, moves, position }| {
            writeln!(f, "{id} {} {moves} {}", kind.word(), data::list(self.board.shape(), position.moves()))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::{grid::Grid, symmetry::Symmetries};

    #[test]
    fn no_puzzle_is_an_image_of_another() {
        let least = |puzzle: &Puzzle| {
            let shape = puzzle.position.board().shape();
            (shape, Symmetries::of(shape).least_of(&Grid::new(&puzzle.position)).0)
        };
        assert_eq!(all().iter().map(least).collect::<HashSet<_>>().len(), all().len());
    }
}
