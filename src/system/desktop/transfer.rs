//! Choosing a file, and then reading or writing it.

use std::{
    path::{Path, PathBuf},
    sync::RwLock,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use crate::{
    platform::{Destination, FileKind, PathPrompt, Reporter, Transfer, Transferred},
    render::Gpu,
    store::{Backup, MAX_BACKUP_BYTES},
    system::{
        disk::{read_at_most, read_games, write_atomically, write_with},
        pdf,
    },
    ui::picture::{Animation, Studio, write_gif, write_png},
};

/// Nobody cancels a dialog this quickly, so an answer this soon means that none was shown.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

pub(super) fn run(
    transfer: &Transfer,
    reporter: &Reporter<Transferred>,
    writers: &RwLock<()>,
) -> Transferred {
    let path = match &transfer.destination {
        Destination::Ask => return ask(transfer.kind, &transfer.suggested_name),
        Destination::Known(path) => path.clone(),
        Destination::Typed(prompt) => match typed(prompt) {
            Ok(path) => path,
            Err(again) => return Transferred::Prompt(again),
        },
    };
    let _writing = writers.read();
    carry_out(transfer, &path, reporter).unwrap_or_else(Transferred::Failed)
}

fn ask(kind: FileKind, suggested_name: &str) -> Transferred {
    let started = Instant::now();
    let dialog = rfd::AsyncFileDialog::new().set_title(kind.title());
    let filtered = dialog
        .clone()
        .add_filter(kind.extension(), &[kind.extension()]);
    let is_opening = kind.is_opening();
    let file = if !is_opening {
        pollster::block_on(filtered.set_file_name(suggested_name).save_file())
    } else if cfg!(target_os = "macos") {
        // macOS merges the filters into one, so there a game in any other file could not be chosen.
        pollster::block_on(dialog.pick_file())
    } else {
        pollster::block_on(filtered.add_filter("All files", &["*"]).pick_file())
    };
    match file {
        Some(file) => Transferred::Chosen(file.path().to_owned()),
        None if started.elapsed() < NO_DIALOG_WITHIN => {
            let name = if is_opening { "" } else { suggested_name };
            let path = std::env::current_dir().unwrap_or_default().join(name);
            Transferred::Prompt(PathPrompt {
                kind,
                path: path.display().to_string(),
                would_replace: false,
            })
        }
        None => Transferred::Cancelled,
    }
}

/// A file is not overwritten without a second try.
fn typed(prompt: &PathPrompt) -> Result<PathBuf, PathPrompt> {
    let typed = prompt.path.trim().trim_matches(['"', '\'']);
    let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
    let mut path = in_home.map_or_else(|| PathBuf::from(typed), |(rest, home)| home.join(rest));
    let is_writing = !prompt.kind.is_opening();
    if is_writing && path.extension().is_none() && !path.is_dir() {
        path.set_extension(prompt.kind.extension());
    }
    let must_ask = is_writing && path.is_file() && !prompt.would_replace;
    if must_ask {
        Err(PathPrompt {
            would_replace: true,
            ..prompt.clone()
        })
    } else {
        Ok(path)
    }
}

/// Other programs go by it, and could not open the picture.
fn check_extension(kind: FileKind, path: &Path) -> Result<()> {
    let own = kind.extension();
    let is_own = path
        .extension()
        .is_none_or(|it| it.eq_ignore_ascii_case(own));
    anyhow::ensure!(
        is_own || !kind.is_picture(),
        "this is a {}, so its name must end in .{own}",
        own.to_uppercase()
    );
    Ok(())
}

fn carry_out(
    transfer: &Transfer,
    path: &Path,
    reporter: &Reporter<Transferred>,
) -> Result<Transferred> {
    let progress = |share: f32| {
        reporter.send(Transferred::Progress(share));
        !reporter.is_stopped()
    };
    check_extension(transfer.kind, path)?;
    match transfer.kind {
        FileKind::OpenGame => return Ok(Transferred::Opened(read_games(path)?)),
        FileKind::OpenBackup => {
            let backup = Backup::from_bytes(&read_at_most(path, MAX_BACKUP_BYTES)?)?;
            return Ok(Transferred::OpenedBackup(Box::new(backup)));
        }
        FileKind::SaveGame | FileKind::SaveGames | FileKind::SaveBackup => {
            write_atomically(path, transfer.text.as_bytes())?
        }
        FileKind::Svg => write_atomically(path, transfer.shot.to_svg(transfer.size).as_bytes())?,
        FileKind::Worksheet => {
            let sheet = transfer
                .worksheet
                .as_ref()
                .context("no worksheet was chosen")?;
            write_atomically(path, &pdf::worksheet(sheet)?)?
        }
        kind => {
            progress(0.0);
            let mut studio = Studio::new(&Gpu::headless()?, transfer.size)?;
            write_with(path, |out| match kind {
                FileKind::Gif => {
                    write_gif(&mut studio, &transfer.shot, Animation::Game, out, progress)
                }
                _ => write_png(&studio.take(&transfer.shot)?, out),
            })?
        }
    }
    Ok(Transferred::Written(path.display().to_string()))
}
