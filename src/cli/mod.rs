//! The command line.

mod engine;
mod game;
#[cfg(feature = "gui")]
mod play;
#[cfg(feature = "gui")]
mod render;
mod serve;
mod show;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

#[derive(Debug, Parser)]
#[command(name = "hypertac", version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "gui")]
    #[command(flatten)]
    play: play::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Open the window in an online room
    #[cfg(feature = "gui")]
    Join(play::JoinArgs),
    /// Print a position as text slices
    Show(show::Args),
    /// Draw the board to a PNG, or the game to an animated GIF
    #[cfg(feature = "gui")]
    Render(render::Args),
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
    let Some(command) = cli.command else {
        #[cfg(feature = "gui")]
        return play::run(&cli.play);
        #[cfg(not(feature = "gui"))]
        anyhow::bail!("this build has no window, since its gui feature is off; --help lists what it can do");
    };
    match command {
        #[cfg(feature = "gui")]
        Command::Join(args) => play::join(&args),
        #[cfg(feature = "gui")]
        Command::Render(args) => render::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Engine(command) => engine::run(command),
        Command::Serve(command) => serve::run(command),
    }
}
