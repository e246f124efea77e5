//! Choosing a file, and then reading or writing it.

use std::{
    path::{Path, PathBuf},
    sync::RwLock,
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    platform::{Destination, FileKind, PathPrompt, Reporter, Transfer, Transferred},
    render::Gpu,
    system::disk::{read_game, write_atomically, write_with},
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
        Destination::Ask => return ask(transfer.kind),
        Destination::Typed(prompt) => typed(prompt),
        Destination::Known(path) => Ok(path.clone()),
    };
    let _writing = writers.read();
    path.map_or_else(Transferred::Prompt, |path| {
        carry_out(transfer, &path, reporter).unwrap_or_else(Transferred::Failed)
    })
}

fn ask(kind: FileKind) -> Transferred {
    let (started, is_opening) = (Instant::now(), kind == FileKind::OpenGame);
    let mut dialog = rfd::AsyncFileDialog::new().set_title(kind.title());
    // macOS merges the filters into one, so there a game in any other file could not be chosen.
    let filters = [(kind.extension(), kind.extension()), ("All files", "*")];
    for (name, extension) in &filters[..if !is_opening {
        1
    } else if cfg!(target_os = "macos") {
        0
    } else {
        2
    }] {
        dialog = dialog.add_filter(*name, &[extension]);
    }
    let file = match is_opening {
        true => pollster::block_on(dialog.pick_file()),
        false => pollster::block_on(dialog.set_file_name(kind.suggested_name()).save_file()),
    };
    let name = if is_opening {
        String::new()
    } else {
        kind.suggested_name()
    };
    let path = std::env::current_dir()
        .unwrap_or_default()
        .join(name)
        .display()
        .to_string();
    match file {
        Some(file) => Transferred::Chosen(file.path().to_owned()),
        None if started.elapsed() < NO_DIALOG_WITHIN => Transferred::Prompt(PathPrompt {
            kind,
            path,
            would_replace: false,
        }),
        None => Transferred::Cancelled,
    }
}

/// A file is not overwritten without a second try.
fn typed(prompt: &PathPrompt) -> Result<PathBuf, PathPrompt> {
    let typed = prompt.path.trim().trim_matches(['"', '\'']);
    let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
    let mut path = in_home.map_or_else(|| PathBuf::from(typed), |(rest, home)| home.join(rest));
    let is_writing = prompt.kind != FileKind::OpenGame;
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

fn carry_out(
    transfer: &Transfer,
    path: &Path,
    reporter: &Reporter<Transferred>,
) -> Result<Transferred> {
    let progress = |share: f32| {
        reporter.send(Transferred::Progress(share));
        !reporter.is_stopped()
    };
    match transfer.kind {
        FileKind::OpenGame => return read_game(path).map(Transferred::Opened),
        FileKind::SaveGame => write_atomically(path, transfer.record.to_string().as_bytes())?,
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
