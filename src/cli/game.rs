//! The GAME argument that several commands share.

use std::{io, path::PathBuf};

use anyhow::{Context, Result};

use crate::{
    record::Record,
    rules::{Board, Rules, Shape},
    system::disk::{read_game, read_game_from},
};

#[derive(Debug, clap::Args)]
pub(super) struct GameArgs {
    /// A game file (.htac), or - for standard input
    #[arg(value_name = "GAME", conflicts_with_all = ["board", "rules", "moves"], value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// 3 to 5 cells wide in 2 to 4 dimensions, like 4x4x4 or 3^4 [default: 3x3x3x3]
    #[arg(long, value_name = "B")]
    board: Option<Shape>,
    /// A goal (classic, most-lines or misere), relay or gravity, and no-centre, joined by commas
    /// [default: classic]
    #[arg(long, value_name = "R")]
    rules: Option<Rules>,
    /// The moves so far, X's first, like "2222 1111"
    #[arg(long, value_name = "CELLS")]
    moves: Option<String>,
}

impl GameArgs {
    #[cfg(feature = "gui")]
    pub(super) fn is_given(&self) -> bool {
        self.file.is_some() || self.board.is_some() || self.rules.is_some() || self.moves.is_some()
    }

    /// The empty default board when nothing is given.
    pub(super) fn load(&self) -> Result<Record> {
        match &self.file {
            Some(path) if path.as_os_str() == "-" => {
                read_game_from(io::stdin().lock()).context("cannot read standard input")
            }
            Some(path) => read_game(path),
            None => {
                let board = Board::new(
                    self.board.unwrap_or_default(),
                    self.rules.unwrap_or_default(),
                )?;
                Record::from_moves(board, self.moves.as_deref().unwrap_or(""))
                    .context("cannot play --moves")
            }
        }
    }
}
