//! Shell completions and man pages, made from the command line's own definition.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};

#[derive(Debug, clap::Subcommand)]
pub(super) enum ManualCommand {
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

pub(super) fn run(command: ManualCommand, mut definition: clap::Command) -> Result<()> {
    match command {
        ManualCommand::Completions { shell } => {
            // Written to memory first, since `generate` panics on a closed pipe.
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut definition, "hypertac", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        ManualCommand::ManPages { folder } => clap_mangen::generate_to(definition, &folder)
            .with_context(|| format!("cannot write into {}", folder.display())),
    }
}
