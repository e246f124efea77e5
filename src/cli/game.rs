//! The GAME argument that several commands share.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use anyhow::{Context, Result};

use crate::{
    record::{MAX_FILE_BYTES, Record},
    rules::{Board, Rules, Shape},
};

#[derive(Debug, clap::Args)]
pub(super) struct GameArgs {
    /// A game file (.htac), or - for standard input
    #[arg(value_name = "GAME", conflicts_with_all = ["board", "rules", "moves"], value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// 3 to 5 cells wide in 2 to 4 dimensions, like 4x4x4 or 3^4 [default: 3x3x3x3]
    #[arg(long, value_name = "B")]
    board: Option<Shape>,
    /// One of classic, most-lines and misere, and optionally no-centre, joined by a comma [default: classic]
    #[arg(long, value_name = "R")]
    rules: Option<Rules>,
    /// The moves so far, X's first, like "2222 1111"
    #[arg(long, value_name = "CELLS")]
    moves: Option<String>,
}

impl GameArgs {
    pub(super) fn is_given(&self) -> bool {
        self.file.is_some() || self.board.is_some() || self.rules.is_some() || self.moves.is_some()
    }

    /// The empty default board when nothing is given.
    pub(super) fn load(&self) -> Result<Record> {
        match &self.file {
            Some(path) if path.as_os_str() == "-" => read(io::stdin().lock()).context("cannot read standard input"),
            Some(path) => File::open(path)
                .map_err(anyhow::Error::from)
                .and_then(read)
                .with_context(|| format!("cannot read {}", path.display())),
            None => {
                let board = Board::new(self.board.unwrap_or_default(), self.rules.unwrap_or_default())?;
                Record::from_moves(board, self.moves.as_deref().unwrap_or("")).context("cannot play --moves")
            }
        }
    }
}

fn read(source: impl Read) -> Result<Record> {
    let mut bytes: Vec<u8> = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Record::from_bytes(&bytes)?)
}
