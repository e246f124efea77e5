//! The swap: what each first move is worth at each level, and so how to open and which side to
//! choose.

use std::{fmt, sync::LazyLock};

use super::level::Level;
use crate::{
    engine::{
        board::grid::scramble,
        data::format::{self, Cells, DataError, Row},
    },
    rules::{Board, Cell, Goal, Player},
};

const KIND: &str = "swap";
const UNSOLVED: &str = "?";
const EVEN: u32 = 50;
/// First moves this many points less even than the best are played too, for variety.
const LATITUDE: u32 = 2;

static FILES: [&str; 4] = [
    include_str!("../../../assets/swaps/3x3x3x3-most-lines-no-centre.txt"),
    include_str!("../../../assets/swaps/3x3x3x3-relay.txt"),
    include_str!("../../../assets/swaps/4x4x4.txt"),
    include_str!("../../../assets/swaps/4x4x4x4.txt"),
];

/// First moves that the game's symmetries exchange.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FirstMove {
    pub cells: Vec<Cell>,
    /// With perfect play, where that is proven.
    pub winner: Option<Player>,
    /// X's percentage in self-play, at each level.
    pub(crate) scores: [u32; 5],
}

impl FirstMove {
    fn score(&self, level: Level) -> u32 {
        self.scores[level.index()]
    }
}

/// Displayed as its file.
pub struct FirstMoves {
    pub(crate) board: Board,
    pub moves: Vec<FirstMove>,
}

impl FirstMoves {
    /// `None` unless the swap has been measured to help on this board.
    pub fn built_in(board: Board) -> Option<&'static Self> {
        static READ: LazyLock<Vec<FirstMoves>> =
            LazyLock::new(|| FILES.iter().flat_map(|text| read(text)).collect());
        READ.iter().find(|known| known.board == board)
    }

    /// What the opener scores between average players, if both know the worth of every first move.
    pub fn openers_score(&self) -> u32 {
        EVEN - self.least_bias(Level::AVERAGE)
    }

    /// What X scores between average players after its best first move, if that is proven to win.
    pub fn winners_score(&self) -> Option<u32> {
        self.moves
            .iter()
            .filter(|first| first.winner == Some(Player::X))
            .map(|first| first.score(Level::AVERAGE))
            .max()
    }

    fn least_bias(&self, level: Level) -> u32 {
        self.moves
            .iter()
            .map(|first| first.score(level).abs_diff(EVEN))
            .min()
            .unwrap_or(EVEN)
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<&FirstMove> {
        self.moves.iter().find(|first| first.cells.contains(&cell))
    }
}

/// A first move that leaves the other player as even a choice as can be, or `None` if that is not
/// known.
pub fn even_first_move(board: Board, level: Level, seed: u64) -> Option<Cell> {
    let known = FirstMoves::built_in(board)?;
    let is_even = |first: &&FirstMove| {
        first.score(level).abs_diff(EVEN) <= known.least_bias(level) + LATITUDE
    };
    let cells: Vec<Cell> = known
        .moves
        .iter()
        .filter(is_even)
        .flat_map(|first| first.cells.clone())
        .collect();
    cells
        .get(scramble(seed).checked_rem(cells.len() as u64)? as usize)
        .copied()
}

/// The side to take after this first move. Where nothing is known, a piece is taken to be worth
/// having.
pub fn better_side(board: Board, first: Cell, level: Level) -> Player {
    match FirstMoves::built_in(board).and_then(|known| known.of(first)) {
        Some(FirstMove {
            winner: Some(winner),
            ..
        }) if level == Level::STRONGEST => *winner,
        Some(first) if first.score(level) < EVEN => Player::O,
        None if board.rules().goal() == Goal::Misere => Player::O,
        _ => Player::X,
    }
}

fn read(text: &str) -> Result<FirstMoves, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let names = Cells::new(board);
    let read_row = |row: Row| {
        let [winner, scores @ .., cells] = row.fields::<7>()?;
        let winner = Player::BOTH
            .into_iter()
            .find(|side| side.to_string() == winner);
        let [a, b, c, d, e] = scores.map(|score| row.parse(score));
        Ok(FirstMove {
            cells: names.list(&row, cells)?,
            winner,
            scores: [a?, b?, c?, d?, e?],
        })
    };
    Ok(FirstMoves {
        board,
        moves: rows.map(read_row).collect::<Result<_, DataError>>()?,
    })
}

impl fmt::Display for FirstMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format::write_header(
            f,
            KIND,
            self.board,
            "The proven winner, X's percentage at levels 1 to 5, and the moves",
        )?;
        self.moves.iter().try_for_each(
            |FirstMove {
                 cells,
                 winner,
                 scores,
             }| {
                let winner = winner.map_or(UNSOLVED.to_owned(), |winner| winner.to_string());
                let scores = scores.map(|score| format!("{score:3}")).join(" ");
                writeln!(
                    f,
                    "{winner} {scores} {}",
                    format::list(self.board.shape(), cells)
                )
            },
        )
    }
}
