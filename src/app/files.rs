//! Opening, saving, copying and pasting games, and the library.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use egui::ViewportCommand;

use super::{App, job::Job};
use crate::{
    net::Invitation,
    record::Record,
    state::{Dialog, FileAction, FileKind, OnlineForm, PathPrompt, Summary},
    store::{read_game, write_atomically},
};

/// Nobody cancels a dialog this quickly, so an answer this soon means that none was shown.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

const BAD_FILE: &str = "The game could not be opened";
const BAD_PASTE: &str = "The pasted text is not a game";

pub(super) enum Chosen {
    Path(FileKind, PathBuf),
    Cancelled,
    NoDialog(FileKind),
}

impl App {
    pub(super) fn run_file(&mut self, action: FileAction) {
        match action {
            FileAction::Choose(kind) => self.choose(kind),
            FileAction::UseTyped => self.use_typed_path(),
            FileAction::Use(kind, path) => self.use_path(kind, &path),
            FileAction::Copy => {
                self.ctx.copy_text(self.record_on_screen().to_string());
                self.say("The game is on the clipboard.");
            }
            FileAction::AskToPaste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            FileAction::Paste(text) => self.paste(text),
            FileAction::OpenLibrary => {
                self.state.shelf.games = self.library.list();
                self.state.shelf.summaries.clear();
                self.state.dialog = Some(Dialog::Library(None));
            }
            FileAction::Summarise(rows) => {
                let shelf = &mut self.state.shelf;
                for game in shelf.games.get(rows).unwrap_or_default() {
                    shelf.summaries.entry(game.clone()).or_insert_with(|| Summary::of(&self.library.load(game)));
                }
            }
            FileAction::Replay(game) => self.open(BAD_FILE, self.library.load(&game)),
            FileAction::Delete(game) => {
                if self.report("The game could not be deleted", self.library.delete(&game)).is_some() {
                    self.state.shelf.games.retain(|other| *other != game);
                }
                self.state.dialog = Some(Dialog::Library(None));
            }
            FileAction::CancelExport => (self.export, self.state.export_progress) = (None, None),
        }
    }

    pub(super) fn use_chosen(&mut self, chosen: Chosen) {
        match chosen {
            Chosen::Path(kind, path) => self.use_path(kind, &path),
            Chosen::Cancelled => {}
            Chosen::NoDialog(kind) => {
                let folder = std::env::current_dir().unwrap_or_default();
                let path = folder.join(if kind == FileKind::OpenGame { String::new() } else { suggested_name(kind) });
                self.state.dialog =
                    Some(Dialog::Path(PathPrompt { kind, path: path.display().to_string(), would_replace: false }));
            }
        }
    }

    /// A game keeps its undone moves, so that saving while looking back loses nothing.
    fn record_on_screen(&self) -> Record {
        let table = &self.state.table;
        match self.state.is_in_game() {
            true if table.step() == table.last_step() => table.record(),
            true => table.whole().clone(),
            false => Record::new(self.state.position().clone()),
        }
    }

    fn open(&mut self, failure: &str, record: anyhow::Result<Record>) {
        self.state.notices.retain(|notice| !notice.starts_with(BAD_FILE) && !notice.starts_with(BAD_PASTE));
        if let Some(record) = self.report(failure, record)
            && self.make_room_for_local_play()
        {
            self.replace_game(record);
        }
    }

    /// A game, or an invitation to one.
    fn paste(&mut self, text: String) {
        let game = text.parse::<Record>();
        if game.is_err() && text.contains("://") && text.parse::<Invitation>().is_ok() {
            let form = OnlineForm::new(&self.state.settings.name, self.state.table.setup());
            self.state.dialog =
                Some(Dialog::Online(OnlineForm { is_hosting: false, address: text.trim().to_owned(), ..form }));
        } else {
            self.open(BAD_PASTE, game.map_err(Into::into));
        }
    }

    fn choose(&mut self, kind: FileKind) {
        if self.file_dialog.is_some() {
            return self.refuse("A file dialog is already open.");
        }
        self.file_dialog = Some(Job::spawn(&self.ctx, move |reporter| {
            let started = Instant::now();
            let dialog =
                rfd::AsyncFileDialog::new().set_title(kind.title()).add_filter(kind.extension(), &[kind.extension()]);
            let file = match kind {
                FileKind::OpenGame => pollster::block_on(dialog.add_filter("All files", &["*"]).pick_file()),
                _ => pollster::block_on(dialog.set_file_name(suggested_name(kind)).save_file()),
            };
            reporter.send(match file {
                Some(file) => Chosen::Path(kind, file.path().to_owned()),
                None if started.elapsed() < NO_DIALOG_WITHIN => Chosen::NoDialog(kind),
                None => Chosen::Cancelled,
            });
        }));
    }

    fn use_typed_path(&mut self) {
        let Some(Dialog::Path(prompt)) = &mut self.state.dialog else { return };
        let typed = prompt.path.trim().trim_matches(['"', '\'']);
        let mut path = match typed.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => PathBuf::from(typed),
        };
        let kind = prompt.kind;
        if kind != FileKind::OpenGame {
            if path.extension().is_none() && !path.is_dir() {
                path.set_extension(kind.extension());
            }
            if path.is_file() && !std::mem::replace(&mut prompt.would_replace, true) {
                return;
            }
        }
        self.state.dialog = None;
        self.use_path(kind, &path);
    }

    fn use_path(&mut self, kind: FileKind, path: &Path) {
        match kind {
            FileKind::OpenGame => self.open(BAD_FILE, read_game(path)),
            FileKind::SaveGame => {
                let written = write_atomically(path, self.record_on_screen().to_string().as_bytes());
                if self.report("The game could not be saved", written).is_some() {
                    self.say(format!("Saved as {}", path.display()));
                }
            }
            FileKind::Png | FileKind::Gif => self.start_export(kind, path.to_owned()),
        }
    }
}

fn suggested_name(kind: FileKind) -> String {
    format!("hypertac-{}.{}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M"), kind.extension())
}
