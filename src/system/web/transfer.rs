//! Opening a file, downloading one, and printing.

use anyhow::{Context, Result, anyhow, ensure};
use egui::DroppedFileHandle;
use js_sys::Uint8Array;

use super::bridge;
use crate::{
    platform::{FileKind, Reporter, Transfer, Transferred},
    record::{MAX_FILE_BYTES, Record},
    render::{Gpu, Image},
    store::{Backup, MAX_BACKUP_BYTES},
    ui::picture::{Animation, GifWriter, Shot, Studio, write_png},
};

pub(super) async fn open(dropped: Option<DroppedFileHandle>) -> Result<Transferred> {
    let bytes = match dropped {
        Some(file) => file.bytes_async().await.map_err(|why| anyhow!(why))?,
        None => match choose_file(MAX_FILE_BYTES).await? {
            Some(bytes) => bytes,
            None => return Ok(Transferred::Cancelled),
        },
    };
    Ok(Transferred::Opened(Record::all_from_bytes(&bytes)?))
}

pub(super) async fn open_backup() -> Result<Transferred> {
    Ok(match choose_file(MAX_BACKUP_BYTES).await? {
        Some(bytes) => Transferred::OpenedBackup(Box::new(Backup::from_bytes(&bytes)?)),
        None => Transferred::Cancelled,
    })
}

/// It stops one byte past the limit.
async fn choose_file(limit: usize) -> Result<Option<Vec<u8>>> {
    let chosen = bridge::choose_file(limit + 1).await;
    let bytes = chosen.map_err(|_| anyhow!("the browser could not read it"))?;
    Ok((!bytes.is_undefined()).then(|| Uint8Array::new(&bytes).to_vec()))
}

pub(super) async fn download(
    transfer: &Transfer,
    gpu: &Gpu,
    reporter: &Reporter<Transferred>,
) -> Result<Transferred> {
    let mut bytes: Vec<u8> = Vec::new();
    match transfer.kind {
        FileKind::Png => write_png(
            &take(&mut Studio::new(gpu, transfer.size)?, &transfer.shot).await?,
            &mut bytes,
        )?,
        FileKind::Gif => {
            let mut studio = Studio::new(gpu, transfer.size)?;
            let frames = Animation::Game.frames(&transfer.shot)?;
            let mut gif = GifWriter::new(&mut bytes, transfer.size, &transfer.shot)?;
            for (index, (shot, delay)) in frames.iter().enumerate() {
                ensure!(!reporter.is_stopped(), "the export was cancelled");
                reporter.send(Transferred::Progress(index as f32 / frames.len() as f32));
                gif.add(&take(&mut studio, shot).await?, *delay)?;
            }
            gif.finish()?;
        }
        FileKind::Svg => bytes = transfer.shot.to_svg(transfer.size).into_bytes(),
        FileKind::Worksheet => {
            let sheet = transfer
                .worksheet
                .as_ref()
                .context("no worksheet was chosen")?;
            bridge::print(&sheet.to_svg().concat(), sheet.paper.name());
            // The browser says nothing of what the player then does.
            return Ok(Transferred::Cancelled);
        }
        _ => bytes = transfer.text.clone().into_bytes(),
    }
    let name = transfer.suggested_name.clone();
    bridge::download(&name, &bytes);
    Ok(Transferred::Written(name))
}

async fn take(studio: &mut Studio, shot: &Shot) -> Result<Image> {
    let readback = studio.draw(shot).start_reading();
    loop {
        _ = bridge::pause(5).await;
        if let Some(image) = readback.image()? {
            return Ok(image);
        }
    }
}
