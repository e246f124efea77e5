//! `hypertac generate`: the files in `assets/`, made afresh on standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::{
    engine::proof::find_strategy,
    rules::{Board, Rules, Shape},
};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Search for a winning strategy for X
    Strategy {
        #[command(flatten)]
        board: BoardArgs,
        /// Passes that try to make the strategy smaller
        #[arg(long, default_value_t = 4)]
        passes: u32,
    },
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct BoardArgs {
    #[arg(long, value_name = "B")]
    board: Shape,
    #[arg(long, value_name = "R", default_value = "classic")]
    rules: Rules,
}

impl BoardArgs {
    fn board(&self) -> Result<Board> {
        Ok(Board::new(self.board, self.rules)?)
    }
}

pub(super) fn run(command: &Command) -> Result<()> {
    let text = match command {
        Command::Strategy { board, passes } => find_strategy(board.board()?, *passes, |progress, _| {
            log::info!("pass {}: {} entries after {} nodes", progress.pass, progress.entries, progress.nodes);
        })
        .context("found no win for X")?
        .to_string(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
