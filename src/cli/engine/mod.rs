//! The commands that drive the engine.

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
