//! The command line.

mod engine;
mod game;
mod list;
mod manual;
#[cfg(feature = "gui")]
mod play;
#[cfg(feature = "gui")]
mod render;
mod serve;
mod show;
mod terminal;
#[cfg(feature = "gui")]
mod worksheet;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{protocol::SUBPROTOCOL, record::newest_format};

const EXAMPLES: &str = "\
Examples:
  hypertac                                 Resume the last game
  hypertac --board 4x4x4 --o computer:3    Play Qubic against the computer
  hypertac show --moves \"2222 1111\"        Print a position
  hypertac analyse game.htac               Who wins, and with which move
  hypertac render game.htac --out game.gif

A cell is named by its coordinates x y z w, from 1: 1111 is a corner, and 2222 the centre.
Set HYPERTAC_HOME to keep settings and games in a folder of your choice.";

/// Four-dimensional tic-tac-toe: turn the board through 4D, unfold it, and play
///
/// With no command, the window opens on GAME, or else on the last game. Press F1 there for the
/// controls.
#[derive(Debug, Parser)]
#[command(name = "hypertac", version, long_version = long_version(), after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[cfg(feature = "gui")]
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Open the window in an online room, making the room if it is new
    #[cfg(feature = "gui")]
    Join(play::JoinArgs),
    /// Print a position as text slices
    Show(show::ShowArgs),
    /// List the games in a file: number, X, O, date, board, rules, moves and result
    List(list::ListArgs),
    /// Draw the board to a PNG or an SVG, or the game to an animated GIF
    #[cfg(feature = "gui")]
    Render(render::RenderArgs),
    /// Make a PDF of blank boards, or of puzzles with their answers overleaf
    #[cfg(feature = "gui")]
    Worksheet(worksheet::WorksheetArgs),
    #[command(flatten)]
    Engine(engine::EngineCommand),
    #[command(flatten)]
    Serve(serve::ServeCommand),
    #[command(flatten)]
    Manual(manual::ManualCommand),
}

pub fn main() -> ExitCode {
    run_and_report(terminal::complain)
}

/// For Windows, where the game has no console to say things on.
#[cfg(feature = "gui")]
pub fn main_without_console() -> ExitCode {
    run_and_report(|text| {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Hypertac")
            .set_description(text)
            .show();
    })
}

fn run_and_report(report: fn(&str)) -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            report(&error.to_string());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all it wants, as with `| head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(&format!("hypertac: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn run(cli: Cli) -> Result<()> {
    terminal::start_log();
    let Some(command) = cli.command else {
        #[cfg(feature = "gui")]
        return play::run(&cli.play);
        #[cfg(not(feature = "gui"))]
        anyhow::bail!(
            "this build has no window, since its gui feature is off; --help lists what it can do"
        );
    };
    match command {
        #[cfg(feature = "gui")]
        CliCommand::Join(args) => play::join(&args),
        #[cfg(feature = "gui")]
        CliCommand::Render(args) => render::run(&args),
        #[cfg(feature = "gui")]
        CliCommand::Worksheet(args) => worksheet::run(&args),
        CliCommand::Show(args) => show::run(&args),
        CliCommand::List(args) => list::run(&args),
        CliCommand::Engine(command) => engine::run(command),
        CliCommand::Serve(command) => serve::run(command),
        CliCommand::Manual(command) => manual::run(command, Cli::command()),
    }
}

/// Clap wants a text that lives as long as the program.
fn long_version() -> &'static str {
    let has_sound = cfg!(feature = "sound") || !cfg!(target_os = "linux");
    let parts = if !cfg!(feature = "gui") {
        "no window"
    } else if has_sound {
        "the window and sound"
    } else {
        "the window, but no sound"
    };
    let text = format!(
        "{version}\n\
         Built for {os} {arch}, with {parts}.\n\
         Game files: format {format}. Online protocol: {SUBPROTOCOL}.",
        version = env!("CARGO_PKG_VERSION"),
        os = std::env::consts::OS,
        arch = std::env::consts::ARCH,
        format = newest_format(),
    );
    text.leak()
}
