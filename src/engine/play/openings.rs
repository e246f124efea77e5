//! How much the first move is worth, and openings that cancel it. Both are measured by self-play.

use std::{fmt, sync::LazyLock};

use super::{arena::Tally, level::Level};
use crate::{
    engine::{
        board::grid::scramble,
        data::{
            asset::{Asset, asset},
            format::{self, Cells, DataError},
        },
        proof::strategy::Strategy,
    },
    rules::{Board, Cell, Position},
};

const KIND: &str = "openings";

static FILES: [Asset; 8] = [
    asset!("openings/3x3.txt"),
    asset!("openings/3x3x3-no-centre.txt"),
    asset!("openings/3x3x3x3.txt"),
    asset!("openings/3x3x3x3-most-lines-no-centre.txt"),
    asset!("openings/4x4x4.txt"),
    asset!("openings/4x4x4x4.txt"),
    asset!("openings/4x4x4-gravity.txt"),
    asset!("openings/4x4x4x4-gravity.txt"),
];

/// X's results in self-play from the empty board. Displayed as one or two plain sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advantage {
    pub(crate) board: Board,
    /// At level 3.
    pub casual: Tally,
    /// At level 5.
    pub strong: Tally,
}

impl fmt::Display for Advantage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [casual, strong] =
            [self.casual, self.strong].map(|tally| (100.0 * tally.score()).round());
        if Strategy::is_built_in(self.board) {
            write!(
                f,
                "The first player can always win. \
                 Even between average players, they score {casual}%."
            )
        } else if self.strong.draws == self.strong.games() {
            write!(
                f,
                "Strong players always draw. \
                 Between average ones, the first player scores {casual}%."
            )
        } else {
            write!(
                f,
                "The first player scores {strong}% between strong players, \
                 and {casual}% between average ones."
            )
        }
    }
}

/// What has been measured on one board. Displayed as its file.
pub struct Openings {
    pub(crate) advantage: Advantage,
    /// Each with X's results from it at level 5.
    pub(crate) fair: Vec<(Vec<Cell>, Tally)>,
}

/// `None` unless the board is one of the presets. Relay has [its first
/// moves](super::swap::FirstMoves) instead.
pub fn advantage(board: Board) -> Option<Advantage> {
    built_in(board).map(|openings| openings.advantage)
}

pub fn has_fair_starts(board: Board) -> bool {
    fair_starts(board).next().is_some()
}

/// X's results from all of the board's fair starts together.
pub fn fair_start_results(board: Board) -> Option<Tally> {
    let fair = &built_in(board)?.fair;
    let mut total = Tally::default();
    for &(_, tally) in fair {
        total += tally;
    }
    (!fair.is_empty()).then_some(total)
}

/// The moves of every opening that measures as even.
pub fn fair_starts(board: Board) -> impl ExactSizeIterator<Item = &'static [Cell]> {
    let fair = match built_in(board) {
        Some(openings) => openings.fair.as_slice(),
        None => &[],
    };
    fair.iter().map(|(moves, _)| moves.as_slice())
}

/// One of the [`fair_starts`], always the same for the same seed.
pub fn fair_start(board: Board, seed: u64) -> Option<&'static [Cell]> {
    let mut starts = fair_starts(board);
    let index = scramble(seed).checked_rem(starts.len() as u64)?;
    starts.nth(index as usize)
}

pub fn built_in(board: Board) -> Option<&'static Openings> {
    static READ: LazyLock<Vec<Openings>> =
        LazyLock::new(|| FILES.iter().map(|file| file.read(read)).collect());
    READ.iter()
        .find(|openings| openings.advantage.board == board)
}

fn read(text: &str) -> Result<Openings, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let cells = Cells::new(board);
    let mut casual = None;
    let mut strong = None;
    let mut fair = Vec::new();
    for row in rows {
        let [moves, level, results @ ..] = row.fields::<5>()?;
        let moves = cells.list(&row, moves)?;
        Position::from_moves(board, &moves).map_err(|error| row.error(error))?;
        let tally = Tally::read(&row, results)?;
        match row.parse(level)? {
            Level::AVERAGE if moves.is_empty() => casual = Some(tally),
            Level::STRONGEST if moves.is_empty() => strong = Some(tally),
            Level::STRONGEST => fair.push((moves, tally)),
            level => return Err(row.error(format!("this is not measured at level {level}"))),
        }
    }
    let (Some(casual), Some(strong)) = (casual, strong) else {
        return Err(DataError::missing(
            text,
            "the empty board at levels 3 and 5",
        ));
    };
    let advantage = Advantage {
        board,
        casual,
        strong,
    };
    Ok(Openings { advantage, fair })
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.advantage.board;
        let columns = "The opening, the level of self-play, and X's wins, draws and losses";
        format::write_header(f, KIND, board, columns)?;
        let mut write_row = |moves: &[Cell], level: Level, tally: Tally| {
            let moves = format::list(board.shape(), moves);
            writeln!(f, "{moves} {level} {}", tally.fields())
        };
        write_row(&[], Level::AVERAGE, self.advantage.casual)?;
        write_row(&[], Level::STRONGEST, self.advantage.strong)?;
        for (moves, tally) in &self.fair {
            write_row(moves, Level::STRONGEST, *tally)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_impossible_row_is_refused() {
        for (rows, cause) in [
            ("- 3 1 1 1", "line 3: expected the empty board"),
            ("- 4 1 1 1", "line 2: this is not measured at level 4"),
            ("11,11 5 1 1 1", "line 2: that cell is already occupied"),
        ] {
            let text = format!("hypertac openings 1 3x3 classic\n{rows}");
            let error = read(&text).err().unwrap().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
