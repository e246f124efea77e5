//! The files in `assets/puzzles/`.

use std::fmt;

use super::{
    problem::{Kind, Problem},
    puzzle::Puzzle,
    theme::Motif,
};
use crate::{
    engine::data::format::{self, Cells, DataError, Row},
    rules::{Board, Position},
};

const KIND: &str = "puzzles";
const KINDS: [(Kind, &str); 2] = [(Kind::Win, "win"), (Kind::Defend, "defend")];

pub(crate) fn read(text: &str) -> Result<Vec<Puzzle>, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let cells = Cells::new(board);
    let read_row = |row: Row| {
        let [id, difficulty, motif, kind, moves, game] = row.fields()?;
        let kind = KINDS.into_iter().find(|&(_, word)| word == kind);
        let problem = Problem {
            kind: kind
                .ok_or_else(|| row.error("a puzzle is a win or a defend"))?
                .0,
            moves: row.parse(moves)?,
            position: Position::from_moves(board, &cells.list(&row, game)?)
                .map_err(|error| row.error(error))?,
        };
        let motif = Motif::from_word(motif).ok_or_else(|| row.error("there is no such theme"))?;
        Ok(Puzzle {
            id: id.to_owned(),
            motif,
            difficulty: row.parse(difficulty)?,
            problem,
        })
    };
    rows.map(read_row).collect()
}

/// One board's puzzles. Displayed as their file.
pub struct Collection {
    pub(crate) board: Board,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = "The id, the difficulty, the theme, the kind, the length of the win, and the moves so far";
        format::write_header(f, KIND, self.board, columns)?;
        self.puzzles.iter().try_for_each(
            |Puzzle {
                 id,
                 motif,
                 difficulty,
                 problem,
             }| {
                let (kind, game) = (
                    KINDS[problem.kind as usize].1,
                    format::list(self.board.shape(), problem.position.moves()),
                );
                writeln!(
                    f,
                    "{id} {difficulty} {} {kind} {} {game}",
                    motif.word(),
                    problem.moves
                )
            },
        )
    }
}
