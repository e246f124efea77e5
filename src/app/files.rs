//! Opening, saving, exporting, copying and pasting games.

use egui::Event;

use super::{
    backups::Backups,
    collections::Collections,
    library_list::{LibraryList, Opening},
};
use crate::{
    modes::{
        Action, Activity, Dialog, FileAction, Services, Start,
        forms::{ExportForm, OnlineForm},
        game_list::GameList,
        services::{Notices, Topic},
    },
    platform::{Destination, FileKind, Job, Transfer, Transferred},
    protocol::{Invitation, find_position, has_letter},
    record::{ReadError, Record},
    store::{Backup, SavedActivity, library::Entry, library_copy},
    ui::picture::Worksheet,
};

const MAX_PASTE_BYTES: usize = 1 << 20;
const BAD_FILE: &str = "The game could not be opened";
const BAD_PASTE: &str = "The pasted text is not a game";

type Mode = dyn Activity;

#[derive(Default)]
pub(super) struct Files {
    /// At most one for a game's file, and one for a picture.
    transfers: Vec<Transferring>,
    paste: Option<Job<String>>,
    /// At most one of each kind.
    packings: Vec<Packing>,
    /// These three say what to export. They are kept while a place is chosen.
    selection: Vec<Entry>,
    picture: ExportForm,
    worksheet: Option<Worksheet>,
    pub(super) backups: Backups,
    collections: Collections,
}

/// A file whose text is still being read out of storage.
struct Packing {
    kind: FileKind,
    destination: Destination,
    /// How to begin saying that it failed.
    failure: &'static str,
    job: Option<Job<anyhow::Result<String>>>,
}

struct Transferring {
    kind: FileKind,
    is_choosing: bool,
    /// From 0 to 1, once an export has begun.
    progress: Option<f32>,
    job: Option<Job<Transferred>>,
}

impl Files {
    /// Whether the system's own file dialog is open.
    pub(super) fn is_choosing(&self) -> bool {
        self.transfers.iter().any(|transfer| transfer.is_choosing)
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.transfers.is_empty() || self.paste.is_some()
    }

    pub(super) fn export_progress(&self) -> Option<f32> {
        self.transfers.iter().find_map(|transfer| transfer.progress)
    }

    /// Returns what is to be done next.
    pub(super) fn perform(
        &mut self,
        action: FileAction,
        library: &mut LibraryList,
        mode: &Mode,
        services: &mut Services,
    ) -> Vec<Action> {
        match action {
            FileAction::Transfer(kind, place) => self.start(kind, place, mode, services),
            FileAction::ChoosePicture => {
                if self.picture.kind == FileKind::Gif && mode.record().position().moves().is_empty()
                {
                    self.picture.kind = FileKind::Png;
                }
                return vec![Dialog::Export(self.picture).into()];
            }
            FileAction::Picture(form) => {
                self.picture = form;
                self.start(form.kind, Destination::Ask, mode, services);
            }
            FileAction::Print(form) => {
                self.worksheet = Some(form.worksheet());
                self.start(FileKind::Worksheet, Destination::Ask, mode, services);
            }
            FileAction::Export(entries, place) => {
                self.selection = entries;
                self.start(FileKind::SaveGames, place, mode, services);
            }
            FileAction::CancelExport => self.transfers.retain(|it| !it.kind.is_picture()),
            FileAction::Copy => copy(mode, services),
            FileAction::AskToPaste => {
                _ = self.paste.get_or_insert_with(|| services.platform.paste())
            }
            FileAction::Paste(text) => return Vec::from_iter(paste(&text, mode, services)),
            FileAction::Import(list) => self.collections.import(&list, services),
            FileAction::Replay(entry) => library.open(entry, Opening::Replay, services),
            FileAction::Study(entry) => library.open(entry, Opening::Study, services),
            FileAction::Delete(entry) => library.delete(entry, services),
        }
        Vec::new()
    }

    fn start(
        &mut self,
        kind: FileKind,
        destination: Destination,
        mode: &Mode,
        services: &mut Services,
    ) {
        let is_alike = |other: &Transferring| other.kind.is_picture() == kind.is_picture();
        if self.is_choosing() || self.transfers.iter().any(is_alike) {
            let why = "Another file is still being chosen or written.";
            return services.notices.refuse(why);
        }
        let storage = &services.storage;
        let (job, failure) = match kind {
            FileKind::SaveBackup => {
                let settings = services.settings.clone();
                let job =
                    storage.fetch(move |storage, _| Backup::of(storage, &settings)?.to_text());
                (job, "No backup was made")
            }
            FileKind::SaveGames => {
                let entries = self.selection.clone();
                let job = storage.fetch(move |storage, _| library_copy::export(storage, &entries));
                (job, "No games were exported")
            }
            _ => {
                let text = mode.record().to_string();
                return self.transfer((kind, destination), text, mode, services);
            }
        };
        self.packings.retain(|it| it.kind != kind);
        self.packings.push(Packing {
            kind,
            destination,
            failure,
            job: Some(job),
        });
    }

    fn follow_packings(&mut self, mode: &Mode, services: &mut Services) {
        for mut packing in std::mem::take(&mut self.packings) {
            if let Some(text) = services.notices.answer(&mut packing.job, packing.failure) {
                self.transfer((packing.kind, packing.destination), text, mode, services);
            } else if packing.job.is_some() {
                self.packings.push(packing);
            }
        }
    }

    fn transfer(
        &mut self,
        (kind, destination): (FileKind, Destination),
        text: String,
        mode: &Mode,
        services: &Services,
    ) {
        let is_choosing = matches!(destination, Destination::Ask);
        let form = ExportForm {
            kind,
            ..self.picture
        };
        let (shot, size) = mode.portrait(form, services);
        let transfer = Transfer {
            kind,
            destination,
            suggested_name: kind.suggested_name(&services.platform.local_time()),
            shot,
            size,
            worksheet: self.worksheet.clone(),
            text,
        };
        self.transfers.push(Transferring {
            kind,
            is_choosing,
            progress: None,
            job: Some(services.platform.transfer(transfer)),
        });
    }

    /// Runs before the interface reads its input, so that no widget meets a paste past the limit.
    pub(super) fn update(
        &mut self,
        ctx: &egui::Context,
        (mode, dialog): (&Mode, &mut Option<Dialog>),
        services: &mut Services,
    ) -> Vec<Action> {
        self.backups.update(services);
        self.follow_packings(mode, services);
        let mut actions = Vec::from_iter(self.collections.imported(dialog.is_some(), services));
        let notices = &mut services.notices;
        if let Some(pasted) = Job::poll(&mut self.paste, |_| true)
            && let Some(text) = notices.report("Nothing was pasted", pasted)
            && !text.is_empty()
        {
            ctx.input_mut(|input| input.events.push(Event::Paste(text)));
        }
        let is_too_long =
            |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > MAX_PASTE_BYTES);
        if ctx.input_mut(|input| input.events.extract_if(.., is_too_long).count()) > 0 {
            let text = format!("{BAD_PASTE}: it is longer than the limit of 1 MiB.");
            notices.notify_about(Topic::Opening, text);
        }

        for transfer in &mut self.transfers {
            let is_last = |report: &Transferred| !matches!(report, Transferred::Progress(_));
            while let Some(report) = Job::poll(&mut transfer.job, is_last) {
                dialog.take_if(|it| matches!(it, Dialog::Path(open) if open.kind == transfer.kind));
                let report = report.unwrap_or_else(|failed| Transferred::Failed(failed.into()));
                actions.extend(transfer.follow(report, &mut self.backups, services));
            }
        }
        self.transfers.retain(|transfer| transfer.job.is_some());
        actions
    }
}

impl Transferring {
    fn follow(
        &mut self,
        report: Transferred,
        backups: &mut Backups,
        services: &mut Services,
    ) -> Option<Action> {
        let notices = &mut services.notices;
        match report {
            Transferred::Chosen(path) => {
                return Some(FileAction::Transfer(self.kind, Destination::Known(path)).into());
            }
            Transferred::Opened(games) => match open(games, notices) {
                Ok(action) => return Some(action),
                Err(error) => notices.notify_about(Topic::Opening, format!("{BAD_FILE}: {error}.")),
            },
            Transferred::OpenedBackup(backup) => backups.import(backup, services),
            Transferred::Prompt(prompt) => return Some(Dialog::Path(prompt).into()),
            Transferred::Progress(share) => self.progress = Some(share),
            Transferred::Written(place) => {
                notices.say(format!("Saved as {place}"));
                services.settings.offer_backup &= self.kind != FileKind::SaveBackup;
            }
            Transferred::Cancelled => {}
            Transferred::Failed(error) if self.kind == FileKind::OpenGame => {
                let text = format!("{BAD_FILE}: {error:#}.");
                notices.notify_about(Topic::Opening, text);
            }
            Transferred::Failed(error) if self.kind == FileKind::OpenBackup => {
                let text = format!("Nothing was imported from that file: {error:#}.");
                notices.notify_about(Topic::Opening, text);
            }
            Transferred::Failed(error) => notices.notify(format!("Nothing was saved: {error:#}.")),
        }
        None
    }
}

fn copy(mode: &Mode, services: &mut Services) {
    services.platform.copy(mode.record().to_string());
    services.notices.say("The game is on the clipboard.");
}

/// The text may be a game, a message, a puzzle or an invitation to a room.
fn paste(text: &str, mode: &Mode, services: &mut Services) -> Option<Action> {
    if has_letter(text) || find_position(text).is_some() {
        return Some(Action::Receive(text.to_owned()));
    }
    let games = Record::all_from_text(text, Some(mode.position().board()));
    match games.and_then(|games| open(games, &mut services.notices)) {
        Ok(action) => Some(action),
        Err(_) if text.contains("://") && text.parse::<Invitation>().is_ok() => {
            Some(Dialog::Online(OnlineForm::new(text.trim(), services)).into())
        }
        Err(_) if matches!(mode.to_saved(), Some(SavedActivity::Message { .. })) => {
            Some(Action::Receive(text.to_owned()))
        }
        Err(error) => {
            let text = format!("{BAD_PASTE}: {error}.");
            services.notices.notify_about(Topic::Opening, text);
            None
        }
    }
}

/// One game opens at once. The player chooses among several, or among several readings of one.
fn open(games: Vec<Result<Record, ReadError>>, notices: &mut Notices) -> Result<Action, ReadError> {
    let action = match &games[..] {
        [Ok(record)] => Start::viewing(record).into(),
        [Err(error)] if error.readings().is_empty() => return Err(error.clone()),
        _ => Dialog::Games(GameList::new(games)).into(),
    };
    notices.withdraw(Topic::Opening);
    Ok(action)
}
