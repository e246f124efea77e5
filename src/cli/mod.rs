//! The command line.

mod engine;
mod game;
mod serve;
mod show;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

#[derive(Debug, Parser)]
#[command(name = "hypertac", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print a position as text slices
    Show(show::Args),
    #[command(flatten)]
    Engine(engine::Command),
    #[command(flatten)]
    Serve(serve::Command),
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all it wants, as with `| head`.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("hypertac: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("hypertac=info"))
        // At finer levels it prints whole frames, seat tokens included.
        .filter_module("tungstenite", log::LevelFilter::Info)
        .init();
    match cli.command {
        Command::Show(args) => show::run(&args),
        Command::Engine(command) => engine::run(command),
        Command::Serve(command) => serve::run(command),
    }
}
