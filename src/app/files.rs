//! Opening, saving, exporting, copying and pasting games.

use egui::Event;

use crate::{
    game::Table,
    modes::{
        Dialog, FileAction, Mode, Shared, local::Local, online::OnlineForm, parts::caption, shelf,
        train,
    },
    platform::{Destination, FileKind, Job, Transfer, Transferred},
    protocol::Invitation,
    record::{MAX_FILE_BYTES, Record},
    ui::picture::Shot,
    view::{Marks, View},
};

const PNG_HEIGHT: u32 = 1600;
const GIF_HEIGHT: u32 = 640;
const BAD_FILE: &str = "The game could not be opened";
const BAD_PASTE: &str = "The pasted text is not a game";

#[derive(Default)]
pub(super) struct Files {
    /// At most one for a game's file, and one for a picture.
    transfers: Vec<Transferring>,
    paste: Option<Job<String>>,
}

struct Transferring {
    kind: FileKind,
    is_choosing: bool,
    job: Option<Job<Transferred>>,
}

impl Files {
    pub(super) fn perform(&mut self, action: FileAction, mode: &Mode, shared: &mut Shared) {
        match action {
            FileAction::Transfer(kind, destination) => self.start(kind, destination, mode, shared),
            FileAction::CancelExport => self
                .transfers
                .retain(|transfer| !transfer.kind.is_picture()),
            FileAction::Copy => {
                shared.platform.copy(record_of(mode).to_string());
                shared.say("The game is on the clipboard.");
            }
            FileAction::AskToPaste => _ = self.paste.get_or_insert_with(|| shared.platform.paste()),
            FileAction::Paste(text) => {
                match Record::from_text(&text, Some(mode.position().board())) {
                    Err(_) if text.contains("://") && text.parse::<Invitation>().is_ok() => {
                        shared.dialog = Some(Dialog::Online(OnlineForm::new(text.trim(), shared)));
                    }
                    game => {
                        _ = shared
                            .report(BAD_PASTE, game)
                            .map(|game| open(shared, game))
                    }
                }
            }
            FileAction::OpenTraining(tab) => train::open(tab, shared),
            FileAction::OpenLibrary => shelf::open(shared),
            FileAction::ReadLibrary => shelf::read_more(shared),
            FileAction::Replay(game) => shelf::replay(game, shared),
            FileAction::Delete(game) => shelf::delete(game, shared),
        }
    }

    /// Runs before the interface reads its input, so that no widget meets a paste past the limit.
    pub(super) fn update(&mut self, ctx: &egui::Context, shared: &mut Shared) {
        let pasted = Job::poll(&mut self.paste, |_| true)
            .and_then(|text| shared.report("Nothing was pasted", text));
        let is_too_long =
            |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > MAX_FILE_BYTES);
        let refused = ctx.input_mut(|input| {
            input
                .events
                .extend(pasted.filter(|text| !text.is_empty()).map(Event::Paste));
            input.events.extract_if(.., is_too_long).count()
        });
        if refused > 0 {
            shared.notify(format!(
                "{BAD_PASTE}: it is longer than the limit of 1 MiB."
            ));
        }
        self.transfers
            .iter_mut()
            .for_each(|transfer| transfer.follow(shared));
        self.transfers.retain(|transfer| transfer.job.is_some());
        shared.is_choosing_file = self.transfers.iter().any(|transfer| transfer.is_choosing);
        shared.export_progress.take_if(|_| {
            !self
                .transfers
                .iter()
                .any(|transfer| transfer.kind.is_picture())
        });
    }

    fn start(
        &mut self,
        kind: FileKind,
        destination: Destination,
        mode: &Mode,
        shared: &mut Shared,
    ) {
        if self
            .transfers
            .iter()
            .any(|other| other.is_choosing || other.kind.is_picture() == kind.is_picture())
        {
            return shared.refuse("Another file is still being chosen or written.");
        }
        let is_film = kind == FileKind::Gif;
        let (
            record,
            Shared {
                board, settings, ..
            },
        ) = (record_of(mode), &*shared);
        let Marks {
            theme,
            style,
            threats,
            focus,
            beacons,
            values,
            ..
        } = mode.marks(shared);
        let mut marks = Marks {
            theme,
            style,
            threats,
            focus,
            ..Marks::default()
        };
        if !is_film {
            (marks.beacons, marks.values) = (beacons, values);
        }
        let position = if is_film {
            record.position()
        } else {
            mode.position()
        };
        // A variation is not what the players played.
        let table = mode
            .table()
            .filter(|table| is_film || table.game.position() == position);
        let still = Shot::still(
            position.clone(),
            marks,
            board.camera.framing(settings.optics()),
        );
        let shot = Shot {
            caption: table.map(|table| caption(table, is_film)),
            ..still
        };
        let tenths = match (board.camera.view(), board.shape.dimensions()) {
            (View::Whole | View::Cubes, 4) => [14, 10],
            (View::Flat, 3) => [16, 7],
            _ => [10, 10],
        };
        let size = tenths.map(|tenths| tenths * if is_film { GIF_HEIGHT } else { PNG_HEIGHT } / 10);
        let is_choosing = matches!(destination, Destination::Ask);
        let job = Some(shared.platform.transfer(Transfer {
            kind,
            destination,
            record,
            shot,
            size,
        }));
        self.transfers.push(Transferring {
            kind,
            is_choosing,
            job,
        });
    }
}

impl Transferring {
    fn follow(&mut self, shared: &mut Shared) {
        while let Some(report) = Job::poll(&mut self.job, |report| {
            !matches!(report, Transferred::Progress(_))
        }) {
            shared.dialog.take_if(
                |dialog| matches!(dialog, Dialog::Path(prompt) if prompt.kind == self.kind),
            );
            match report.unwrap_or_else(|failed| Transferred::Failed(failed.into())) {
                Transferred::Progress(share) => shared.export_progress = Some(share),
                Transferred::Chosen(path) => shared
                    .follow_ups
                    .push(FileAction::Transfer(self.kind, Destination::Known(path)).into()),
                Transferred::Opened(game) => open(shared, game),
                Transferred::Written(place) => shared.say(format!("Saved as {place}")),
                Transferred::Prompt(prompt) => shared.dialog = Some(Dialog::Path(prompt)),
                Transferred::Cancelled => {}
                Transferred::Failed(error) => {
                    let failure = if self.kind == FileKind::OpenGame {
                        BAD_FILE
                    } else {
                        "Nothing was saved"
                    };
                    shared.notify(format!("{failure}: {error:#}."));
                }
            }
        }
    }
}

/// A game keeps its undone moves, so that saving while looking back loses nothing.
fn record_of(mode: &Mode) -> Record {
    mode.table()
        .map_or_else(|| Record::new(mode.position().clone()), Table::full_record)
}

fn open(shared: &mut Shared, game: Record) {
    shared
        .notices
        .retain(|notice| !notice.starts_with(BAD_FILE) && !notice.starts_with(BAD_PASTE));
    let mut table = Table::open(game);
    // There is no knowing who played the moves so far, or with what help.
    if table.is_rated() == Some(true) && table.game.result().is_none() {
        table.set_rated(false);
    }
    shared.follow_ups.push(Local::open(table));
}
