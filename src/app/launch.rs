//! Starting the app.

use std::time::Duration;

use super::{App, play::stamped};
use crate::{
    net::Invitation,
    protocol,
    record::Record,
    rules::{Board, Player},
    sound::Speaker,
    state::State,
    store::{Autosave, Folders, Library, Progress, SettingsFile},
    table::{Seat, Setup, Table, write_player},
    ui,
    view::View,
};

/// What the command line asked for.
#[derive(Default)]
pub struct Launch {
    /// Without one, the last game is resumed.
    pub game: Option<Record>,
    pub view: Option<View>,
    pub seats: [Option<Seat>; 2],
    /// With the board to make the room with, if it does not exist.
    pub join: Option<(Invitation, Board)>,
}

impl App {
    pub fn new(ctx: &egui::Context, folders: &Folders, speaker: Speaker, launch: Launch) -> Self {
        let mut notices: Vec<String> = Vec::new();
        let (settings_file, mut settings) = SettingsFile::open(&folders.config, &mut notices);
        settings.view = launch.view.unwrap_or(settings.view);
        let library = Library::new(&folders.data);
        let (autosave, resumed) = Autosave::open(&folders.data, &library, &mut notices);
        let record = resumed.unwrap_or_else(|| stamped(Setup::new(Board::default()).record()));
        notices.iter().for_each(|notice| log::warn!("{notice}"));

        ui::configure(ctx);
        let mut app = Self {
            state: State::new(Table::new(record), settings, notices),
            ctx: ctx.clone(),
            autosave,
            library,
            settings_file,
            speaker,
            progress_path: Progress::path(&folders.data),
            last_save: (Duration::ZERO, false),
            settings_due: None,
            styled_for: None,
            pose_search: None,
            file_dialog: None,
            export: None,
            connection: None,
            thought: None,
            puzzle_job: None,
            coach_jobs: Default::default(),
        };
        let is_plain_launch = launch.game.is_none() && launch.seats == [None; 2];
        if let Some(game) = launch.game {
            app.replace_game(game);
        }
        app.change_seats(launch.seats);
        app.save_game();
        if let Some((invitation, board)) = &launch.join {
            let joined = app.join(invitation, Some(protocol::Settings::new(*board)));
            app.report("The room could not be joined", joined);
        } else if is_plain_launch {
            app.rejoin_last_room();
        }
        app.apply_style();
        app
    }

    fn change_seats(&mut self, seats: [Option<Seat>; 2]) {
        let mut record = self.state.table.record();
        for player in Player::BOTH {
            if let Some(seat) =
                seats[player.index()].filter(|&seat| seat != self.state.table.setup().seats[player.index()])
            {
                write_player(&mut record, player, seat, &seat.default_name(player));
            }
        }
        self.state.table = Table::new(record);
    }
}
