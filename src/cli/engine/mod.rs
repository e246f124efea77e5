//! The commands that drive the engine.

mod analyse;
mod generate;
mod prove;
mod thinker;
mod ugi;

use anyhow::Result;

use crate::engine::ugi::MAX_THREADS;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Find a position's value and best move
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Play through the Universal Game Interface (UGI), on standard input and output
    Engine,
    /// Replay a winning strategy for X against every defence
    Prove(prove::Args),
    /// Make one of the files that are built into the program
    #[command(subcommand, hide = true)]
    Generate(generate::Command),
}

pub(super) fn run(command: Command) -> Result<()> {
    match command {
        Command::Analyse(args) => analyse::run(&args),
        Command::Engine => ugi::run(),
        Command::Prove(args) => prove::run(&args),
        Command::Generate(command) => generate::run(&command),
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}
