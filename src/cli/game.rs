//! The GAME argument that several commands share.

use std::{
    fs::File,
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use crate::{
    record::Record,
    rules::{Board, Rules, Shape},
    system::disk::read_limited,
};

#[derive(Debug, clap::Args)]
pub(super) struct GameArgs {
    /// A game file (.htac), or - for standard input
    #[arg(value_name = "GAME", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["board", "rules", "moves"])]
    file: Option<PathBuf>,
    /// Which game to take from a file that holds several, counted from 1
    #[arg(long = "game", value_name = "N", requires = "file")]
    #[arg(conflicts_with_all = ["board", "rules", "moves"])]
    game_number: Option<NonZeroUsize>,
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
        self.has_moves() || self.board.is_some() || self.rules.is_some()
    }

    /// Whether it is a game that has been played, and not just a board to play on.
    #[cfg(feature = "gui")]
    pub(super) fn has_moves(&self) -> bool {
        self.file.is_some() || self.moves.is_some()
    }

    /// The empty default board when nothing is given.
    pub(super) fn load(&self) -> Result<Record> {
        let Some(path) = &self.file else {
            let shape = self.board.unwrap_or_default();
            let board = Board::new(shape, self.rules.unwrap_or_default())?;
            let moves = self.moves.as_deref().unwrap_or_default();
            return Record::from_moves(board, moves).context("cannot play --moves");
        };
        if path == Path::new("-") {
            let record = self.read(io::stdin().lock());
            return record.context("cannot read standard input");
        }
        let cannot_read = || format!("cannot read {}", path.display());
        let file = File::open(path).with_context(cannot_read)?;
        self.read(file).with_context(cannot_read)
    }

    fn read(&self, source: impl io::Read) -> Result<Record> {
        let bytes = read_limited(source)?;
        let record = match self.game_number {
            Some(number) => Record::nth_from_bytes(&bytes, number),
            None => Record::from_bytes(&bytes),
        };
        if let Err(error) = &record
            && let Some(count) = error.game_count()
        {
            bail!("it holds {count} games; choose one with --game N, from 1 to {count}");
        }
        Ok(record?)
    }
}
