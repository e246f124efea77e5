//! Exporting pictures, off the window's thread.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{
    App,
    job::{Job, Reporter},
};
use crate::{
    picture::{Animation, Shot, Studio, write_gif, write_png},
    render::Gpu,
    state::FileKind,
    store::write_with,
    view::{Marks, View},
};

const PNG_HEIGHT: u32 = 1600;
const GIF_HEIGHT: u32 = 640;

pub(super) enum ExportReport {
    Progress(f32),
    Done(Result<PathBuf>),
}

impl App {
    pub(super) fn start_export(&mut self, kind: FileKind, path: PathBuf) {
        if self.export.is_some() {
            return self.refuse("Another export is still running.");
        }
        let state = &self.state;
        let is_film = kind == FileKind::Gif;
        let position = if is_film && state.is_in_game() { state.table.whole().position() } else { state.position() };
        let mut marks = Marks { cursor: None, ghost: None, probe: None, ..state.marks() };
        if is_film {
            (marks.beacons, marks.values) = (Vec::new(), Vec::new());
        }
        let shot = Shot::still(position.clone(), marks, state.stage.camera.framing(state.settings.optics()));
        let side = if is_film { GIF_HEIGHT } else { PNG_HEIGHT };
        let is_a_row =
            matches!((state.stage.camera.view(), state.stage.shape.dimensions()), (View::Cubes, 4) | (View::Flat, 3));
        let size = if is_a_row { [side * 3 / 2, side * 3 / 4] } else { [side, side] };
        self.state.export_progress = Some(0.0);
        self.export = Some(Job::spawn(&self.ctx, move |reporter| {
            reporter.send(ExportReport::Done(export(&shot, size, is_film, &path, reporter).map(|()| path)));
        }));
    }

    pub(super) fn follow_export(&mut self) {
        while let Some(report) = self.export.as_ref().and_then(Job::poll) {
            match report {
                ExportReport::Progress(share) => self.state.export_progress = Some(share),
                ExportReport::Done(result) => {
                    (self.export, self.state.export_progress) = (None, None);
                    if let Some(path) = self.report("The export failed", result) {
                        self.say(format!("Exported to {}", path.display()));
                    }
                }
            }
        }
    }
}

fn export(shot: &Shot, size: [u32; 2], is_film: bool, path: &Path, reporter: &Reporter<ExportReport>) -> Result<()> {
    let mut studio = Studio::new(&Gpu::headless()?, size)?;
    let progress = |share: f32| {
        reporter.send(ExportReport::Progress(share));
        !reporter.is_stopped()
    };
    write_with(path, |out| match is_film {
        true => write_gif(&mut studio, shot, Animation::Game, out, progress),
        false => write_png(&studio.take(shot)?, out),
    })
}
