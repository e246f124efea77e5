//! The commands that drive the engine.

mod analyse;
mod generate;
mod prove;
mod review;
mod search_thread;
mod ugi;

use anyhow::Result;

use crate::engine::ugi::MAX_THREADS;

#[derive(Debug, clap::Subcommand)]
pub(super) enum EngineCommand {
    /// Find a position's value and best move
    #[command(visible_alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    /// Find the slips in a game, and what was better
    Review(review::ReviewArgs),
    /// Play through the Universal Game Interface (UGI), on standard input and output
    Engine,
    /// Replay a winning strategy for X against every defence
    Prove(prove::ProveArgs),
    /// Make one of the files that are built into the program
    #[command(subcommand, hide = true)]
    Generate(generate::GenerateCommand),
}

pub(super) fn run(command: EngineCommand) -> Result<()> {
    match command {
        EngineCommand::Analyse(args) => analyse::run(&args),
        EngineCommand::Review(args) => review::run(&args),
        EngineCommand::Engine => ugi::run(),
        EngineCommand::Prove(args) => prove::run(&args),
        EngineCommand::Generate(command) => generate::run(&command),
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text
        .parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}
