//! The files in `assets/puzzles/`.

use std::fmt;

use super::{
    problem::{Kind, Problem},
    puzzle::Puzzle,
    theme::Motif,
};
use crate::{
    engine::data::format::{self, Cells, DataError},
    rules::{Board, Position},
};

const KIND: &str = "puzzles";

pub(crate) fn read(text: &str) -> Result<Vec<Puzzle>, DataError> {
    let (board, rows) = format::read(text, KIND)?;
    let cells = Cells::new(board);
    let mut puzzles = Vec::new();
    for row in rows {
        let [id, difficulty, motif, kind, moves, game] = row.fields()?;
        let kind = match kind {
            "win" => Kind::Win,
            "defend" => Kind::Defend,
            _ => return Err(row.error("a puzzle is a win or a defend")),
        };
        let game = cells.list(&row, game)?;
        let problem = Problem {
            kind,
            moves: row.parse(moves)?,
            position: Position::from_moves(board, &game).map_err(|error| row.error(error))?,
        };
        puzzles.push(Puzzle {
            id: id.to_owned(),
            motif: Motif::from_word(motif).ok_or_else(|| row.error("there is no such theme"))?,
            difficulty: row.parse(difficulty)?,
            problem,
        });
    }
    Ok(puzzles)
}

/// One board's puzzles. Displayed as their file.
pub struct Collection {
    pub(crate) board: Board,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = "The id, the difficulty, the theme, the kind, the length of the win, \
                       and the moves so far";
        format::write_header(f, KIND, self.board, columns)?;
        for puzzle in &self.puzzles {
            let Puzzle {
                id,
                motif,
                difficulty,
                problem,
            } = puzzle;
            let motif = motif.word();
            let kind = match problem.kind {
                Kind::Win => "win",
                Kind::Defend => "defend",
            };
            let moves = problem.moves;
            let game = format::list(self.board.shape(), problem.position.moves());
            writeln!(f, "{id} {difficulty} {motif} {kind} {moves} {game}")?;
        }
        Ok(())
    }
}
