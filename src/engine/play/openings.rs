//! How much the first move is worth, and openings that cancel it. Both are measured by self-play.

use std::{fmt, sync::LazyLock};

use super::{arena::Tally, level::Level};
use crate::{
    engine::{
        board::grid::scramble,
        data::format::{self, Cells, DataError, Row},
        proof::strategy::Strategy,
    },
    rules::{Board, Cell},
};

const KIND: &str = "openings";

static FILES: [&str; 8] = [
    include_str!("../../../assets/openings/3x3.txt"),
    include_str!("../../../assets/openings/3x3x3-no-centre.txt"),
    include_str!("../../../assets/openings/3x3x3x3.txt"),
    include_str!("../../../assets/openings/3x3x3x3-most-lines-no-centre.txt"),
    include_str!("../../../assets/openings/4x4x4.txt"),
    include_str!("../../../assets/openings/4x4x4x4.txt"),
    include_str!("../../../assets/openings/4x4x4-gravity.txt"),
    include_str!("../../../assets/openings/4x4x4x4-gravity.txt"),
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
                "The first player can always win. Even between average players, they score {casual}%."
            )
        } else if self.strong.draws == self.strong.games() {
            write!(
                f,
                "Strong players always draw. Between average ones, the first player scores {casual}%."
            )
        } else {
            write!(
                f,
                "The first player scores {strong}% between strong players, and {casual}% between average ones."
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
    built_in(board)?
        .fair
        .iter()
        .map(|&(_, tally)| tally)
        .reduce(|sum, tally| Tally {
            wins: sum.wins + tally.wins,
            draws: sum.draws + tally.draws,
            losses: sum.losses + tally.losses,
        })
}

/// The moves of every opening that measures as even.
pub fn fair_starts(board: Board) -> impl ExactSizeIterator<Item = &'static [Cell]> {
    built_in(board)
        .map_or(&[][..], |openings| &openings.fair)
        .iter()
        .map(|(moves, _)| &moves[..])
}

/// One of the [`fair_starts`], always the same for the same seed.
pub fn fair_start(board: Board, seed: u64) -> Option<&'static [Cell]> {
    let mut starts = fair_starts(board);
    starts.nth(scramble(seed).checked_rem(starts.len() as u64)? as usize)
}

fn built_in(board: Board) -> Option<&'static Openings> {
    static READ: LazyLock<Vec<Openings>> =
        LazyLock::new(|| FILES.iter().flat_map(|text| read(text)).collect());
    READ.iter()
        .find(|openings| openings.advantage.board == board)
}

fn read(text: &str) -> Result<Openings, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let cells = Cells::new(board);
    let read_row = |row: Row| {
        let [moves, level, wins, draws, losses] = row.fields()?;
        let tally = Tally {
            wins: row.parse(wins)?,
            draws: row.parse(draws)?,
            losses: row.parse(losses)?,
        };
        Ok((cells.list(&row, moves)?, row.parse::<Level>(level)?, tally))
    };
    let advantage = Advantage {
        board,
        casual: Tally::default(),
        strong: Tally::default(),
    };
    let mut openings = Openings {
        advantage,
        fair: Vec::new(),
    };
    for row in rows {
        match read_row(row)? {
            (moves, _, tally) if !moves.is_empty() => openings.fair.push((moves, tally)),
            (_, Level::AVERAGE, tally) => openings.advantage.casual = tally,
            (_, _, tally) => openings.advantage.strong = tally,
        }
    }
    Ok(openings)
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Advantage {
            board,
            casual,
            strong,
        } = self.advantage;
        format::write_header(
            f,
            KIND,
            board,
            "The opening, the level of self-play, and X's wins, draws and losses",
        )?;
        let fair = self
            .fair
            .iter()
            .map(|(moves, tally)| (&moves[..], Level::STRONGEST, *tally));
        for (moves, level, tally) in [
            (&[][..], Level::AVERAGE, casual),
            (&[], Level::STRONGEST, strong),
        ]
        .into_iter()
        .chain(fair)
        {
            writeln!(
                f,
                "{} {level} {} {} {}",
                format::list(board.shape(), moves),
                tally.wins,
                tally.draws,
                tally.losses
            )?;
        }
        Ok(())
    }
}
