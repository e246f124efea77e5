//! `hypertac generate`: the files in `assets/`, made afresh on standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::{
    engine::{
        ladder::Ladder,
        outlook::Outlooks,
        proof::{find_strategy, spell_out_slow_runs},
        puzzles::compose_puzzles,
        tools::{Schedule, fit_network, measure_first_moves, measure_openings, write_book},
    },
    record::parse_cell,
    rules::{Board, Rules, Shape},
};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum GenerateCommand {
    /// Search for a winning strategy for X
    Strategy {
        #[command(flatten)]
        board: BoardArgs,
        /// The cell that X must open with, in a classic game
        #[arg(long, value_name = "CELL")]
        first: Option<String>,
        /// Passes that try to make the strategy smaller
        #[arg(long, default_value_t = 4)]
        passes: u32,
    },
    /// Measure the first player's advantage, and search for even openings
    Openings {
        #[command(flatten)]
        board: BoardArgs,
        /// Even openings to find
        #[arg(long, default_value_t = 0)]
        count: usize,
        /// Level 5's games from each
        #[arg(long, default_value_t = 40)]
        games: u64,
        /// Level 5's nodes a move
        #[arg(long, default_value_t = 10_000)]
        nodes: u64,
    },
    /// Search the positions that good play leads to, for an opening book
    Book {
        #[command(flatten)]
        board: BoardArgs,
        #[arg(long)]
        positions: usize,
        /// Nodes for each position
        #[arg(long)]
        nodes: u64,
    },
    /// Play level 3 against itself on every board
    Outlooks {
        #[arg(long, default_value_t = 100)]
        games: u64,
    },
    /// Measure each first move for the swap, and in Relay prove who wins after it
    Swap {
        #[command(flatten)]
        board: BoardArgs,
        /// Games from each first move at each level, and a tenth as many at level 5
        #[arg(long, default_value_t = 1_000)]
        games: u64,
        /// Level 5's nodes a move
        #[arg(long, default_value_t = 5_000)]
        nodes: u64,
    },
    /// Fit the evaluation of Score Four, Cascade or Relay by self-play
    Network {
        #[command(flatten)]
        board: BoardArgs,
        #[arg(long)]
        rounds: usize,
        /// Games in each round
        #[arg(long)]
        games: usize,
        /// Nodes a move in the last round
        #[arg(long)]
        nodes: u64,
    },
    /// Play each level against the one below, for the ratings
    Ladder {
        #[command(flatten)]
        board: BoardArgs,
        #[arg(long, default_value_t = 200)]
        games: u64,
        /// Level 5's nodes a move
        #[arg(long, default_value_t = 5_000)]
        nodes: u64,
    },
    /// Search for puzzles
    Puzzles {
        #[command(flatten)]
        board: BoardArgs,
        /// Puzzles of each kind and length
        #[arg(long, default_value_t = 10)]
        each: usize,
        /// Games to look through
        #[arg(long, default_value_t = 2_000)]
        games: u64,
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

pub(super) fn run(command: &GenerateCommand) -> Result<()> {
    let text = match command {
        GenerateCommand::Strategy {
            board,
            first,
            passes,
        } => {
            let first = first.as_ref().map(|name| parse_cell(board.board, name));
            let found = find_strategy(board.board()?, first.transpose()?, *passes, |progress| {
                log::info!(
                    "pass {}: {} entries after {} nodes",
                    progress.pass,
                    progress.entries,
                    progress.nodes
                );
            });
            let mut strategy = found.context("found no win for X")?;
            spell_out_slow_runs(&mut strategy).context("the checker refuses the strategy")?;
            strategy.to_string()
        }
        GenerateCommand::Openings {
            board,
            count,
            games,
            nodes,
        } => measure_openings(board.board()?, *count, *games, *nodes, |found| {
            log::info!("{found} of {count} found")
        })
        .to_string(),
        GenerateCommand::Book {
            board,
            positions,
            nodes,
        } => {
            let report = |done| log::info!("{done} of {positions} searched");
            write_book(board.board()?, *positions, *nodes, report).to_string()
        }
        GenerateCommand::Outlooks { games } => Outlooks::measure(*games).to_string(),
        GenerateCommand::Swap {
            board,
            games,
            nodes,
        } => measure_first_moves(board.board()?, *games, *nodes).to_string(),
        &GenerateCommand::Network {
            ref board,
            rounds,
            games,
            nodes,
        } => {
            let report = |round, error| log::info!("round {round}: mean squared error {error:.5}");
            fit_network(
                board.board()?,
                Schedule {
                    rounds,
                    games,
                    nodes,
                },
                report,
            )
            .context("only Score Four, Cascade and Relay have a network")?
        }
        GenerateCommand::Puzzles { board, each, games } => {
            compose_puzzles(board.board()?, *each, *games).to_string()
        }
        GenerateCommand::Ladder {
            board,
            games,
            nodes,
        } => Ladder::measure(board.board()?, *games, *nodes).to_string(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
