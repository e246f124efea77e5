//! The swap: what each first move is worth at each level, and so how to open and which side to
//! choose.

use std::{fmt, sync::LazyLock};

use super::level::Level;
use crate::{
    engine::{
        board::grid::scramble,
        data::{
            asset::{Asset, asset},
            format::{self, Cells, DataError},
        },
    },
    rules::{Board, Cell, Player},
};

const KIND: &str = "swap";
const UNSOLVED: &str = "?";
/// X's percentage in an even game.
const EVEN: u32 = 50;
/// First moves this many points less even than the best are played too, for variety.
const LATITUDE: u32 = 2;

static FILES: [Asset; 4] = [
    asset!("swaps/3x3x3x3-most-lines-no-centre.txt"),
    asset!("swaps/3x3x3x3-relay.txt"),
    asset!("swaps/4x4x4.txt"),
    asset!("swaps/4x4x4x4.txt"),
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
    pub(crate) fn score(&self, level: Level) -> u32 {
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
            LazyLock::new(|| FILES.iter().map(|file| file.read(read)).collect());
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
    let most_bias = known.least_bias(level) + LATITUDE;
    let mut cells: Vec<Cell> = Vec::new();
    for first in &known.moves {
        if first.score(level).abs_diff(EVEN) <= most_bias {
            cells.extend(&first.cells);
        }
    }
    let index = scramble(seed).checked_rem(cells.len() as u64)?;
    Some(cells[index as usize])
}

/// Who wins with best play after this first move, if that is proven. Its player counts as X.
pub(crate) fn proven_winner(board: Board, first: Cell) -> Option<Player> {
    FirstMoves::built_in(board)?.of(first)?.winner
}

/// The side to take after this first move. Where nothing is known, a piece is taken to be worth
/// having, unless a line loses.
pub fn better_side(board: Board, first: Cell, level: Level) -> Player {
    let Some(known) = FirstMoves::built_in(board).and_then(|known| known.of(first)) else {
        let is_burden = board.rules().goal().first_line_loses();
        return if is_burden { Player::O } else { Player::X };
    };
    match known.winner {
        Some(winner) if level == Level::STRONGEST => winner,
        _ if known.score(level) < EVEN => Player::O,
        _ => Player::X,
    }
}

fn read(text: &str) -> Result<FirstMoves, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let names = Cells::new(board);
    let mut moves = Vec::new();
    for row in rows {
        let [winner, score_fields @ .., cells] = row.fields::<7>()?;
        let winner = match winner {
            "X" => Some(Player::X),
            "O" => Some(Player::O),
            UNSOLVED => None,
            _ => return Err(row.error(format!("the winner is X, O or {UNSOLVED}"))),
        };
        let mut scores = [0; 5];
        for (score, field) in scores.iter_mut().zip(score_fields) {
            *score = row.parse(field)?;
        }
        let cells = names.list(&row, cells)?;
        moves.push(FirstMove {
            cells,
            winner,
            scores,
        });
    }
    Ok(FirstMoves { board, moves })
}

impl fmt::Display for FirstMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = "The proven winner, X's percentage at levels 1 to 5, and the moves";
        format::write_header(f, KIND, self.board, columns)?;
        for first in &self.moves {
            match first.winner {
                Some(winner) => write!(f, "{winner}")?,
                None => write!(f, "{UNSOLVED}")?,
            }
            for score in first.scores {
                write!(f, " {score:3}")?;
            }
            writeln!(f, " {}", format::list(self.board.shape(), &first.cells))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_winner_is_refused() {
        let error = read("hypertac swap 1 3x3 classic\nZ 1 2 3 4 5 22").err();
        assert_eq!(
            error.unwrap().to_string(),
            "line 2: the winner is X, O or ?"
        );
    }
}
