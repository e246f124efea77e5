//! Owns the present mode, carries out actions, and runs everything that happens between them.

// Each module imports only from those before it.

mod announcer;

mod backups;

mod camera;

mod collections;

mod shared_positions;

mod elsewhere;

mod library_list;

mod files;

mod placing;

mod presses;

mod savers;

pub mod screen;

mod launch;

mod style;

use std::{rc::Rc, time::Duration};

use egui::{Event, ViewportCommand};

use self::{
    announcer::Announcer,
    elsewhere::Elsewhere,
    files::Files,
    placing::Placing,
    presses::Presses,
    savers::{ActivitySaver, SettingsSaver},
    screen::Screen,
    style::Styler,
};
pub use self::{launch::Launch, library_list::LibraryList};
use crate::{
    game::Time,
    modes::{Action, Command, Dialog, Mode, Presence, Services, Start, local::Local},
    platform::Platform,
    store::{Resumed, Settings},
};

/// A slower frame than this slows an animation down rather than skipping it.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Dropping it waits for the last save.
pub struct App {
    ctx: egui::Context,
    // The jobs in these two are dropped first, so that the platform does not wait for them.
    mode: Mode,
    files: Files,
    services: Services,
    library: LibraryList,
    elsewhere: Elsewhere,
    dialog: Option<Dialog>,
    shows_panels: bool,
    is_hidden: bool,
    has_focus: bool,
    is_pointer_down: bool,
    announcer: Announcer,
    placing: Placing,
    presses: Presses,
    settings_saver: SettingsSaver,
    activity_saver: ActivitySaver,
    styler: Styler,
}

impl App {
    pub fn new(
        ctx: &egui::Context,
        (platform, mut settings, resumed): (impl Platform + 'static, Settings, Resumed),
        launch: Launch,
    ) -> Self {
        screen::configure(ctx);
        settings.view = launch.view.unwrap_or(settings.view);
        let first_stop = launch.first_stop(&resumed);
        let introduces = launch.is_first(&resumed, &settings);
        let game = launch::saved_game(resumed.game, &platform);
        let mut services = Services::new(
            ctx,
            Rc::new(platform),
            settings,
            game,
            resumed.ticket,
            resumed.going,
        );
        for notice in resumed.notices {
            log::warn!("{notice}");
            services.notices.notify(notice);
        }
        let mut app = Self {
            ctx: ctx.clone(),
            mode: Mode::saved_game(&mut services),
            files: Files::default(),
            library: LibraryList::default(),
            elsewhere: Elsewhere::default(),
            dialog: None,
            shows_panels: true,
            is_hidden: false,
            has_focus: true,
            is_pointer_down: false,
            announcer: Announcer::default(),
            placing: Placing::default(),
            presses: Presses::default(),
            settings_saver: SettingsSaver::new(services.settings.clone()),
            activity_saver: ActivitySaver::new(resumed.activity),
            styler: Styler::default(),
            services,
        };
        app.apply_style();
        app.files.backups.take_stock(&app.services);
        if let Some(start) = launch.game(&app.services) {
            app.enter(start);
        }
        if let Mode::Local(local) = &mut app.mode {
            local.hand_over(launch.controllers, &mut app.services);
        }
        if let Some(start) = first_stop {
            app.enter(start);
        }
        if introduces {
            app.services.board.camera.introduce();
        }
        if let Some(text) = launch.message {
            app.perform(Action::Receive(text));
        }
        app
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn services(&self) -> &Services {
        &self.services
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn library(&self) -> &LibraryList {
        &self.library
    }

    /// Whether starting the app again now would interrupt nothing.
    pub fn is_between_games(&self) -> bool {
        let is_empty = |game: &Local| !game.table.game.has_begun();
        let is_idle = self.dialog.is_none() && !self.files.is_busy();
        is_idle && matches!(&self.mode, Mode::Local(game) if is_empty(game))
    }

    /// One step of everything. It needs no drawing, so a hidden window can run it too.
    pub fn update(&mut self, ui: &mut egui::Ui) {
        let now = ui.input(|input| {
            self.is_pointer_down = input.pointer.any_down();
            self.is_hidden = input.viewport().visible() == Some(false);
            self.has_focus = input.focused;
            Time::from_secs_f64(input.time)
        });
        let has_gained_focus = egui::Event::WindowFocused(true);
        if ui.input(|input| input.events.contains(&has_gained_focus)) {
            // Another window may have added results or played on meanwhile.
            self.services.training.refresh_if_read();
            self.elsewhere.refresh(&mut self.services);
        }
        self.advance(now);

        let screen = Screen {
            mode: &self.mode,
            services: &self.services,
            dialog: self.dialog.as_ref(),
            library: &self.library,
            shows_panels: self.shows_panels,
            offers_backup: self.files.backups.is_offered(&self.services),
            export_progress: self.files.export_progress(),
        };
        let actions = screen::show(ui, &screen);
        let shown = (&*self.mode, self.dialog.as_ref());
        let actions = self
            .presses
            .admit(&self.ctx, actions, shown, &self.services);
        if ui.input(|input| input.events.iter().any(skips_introduction)) {
            self.services.board.camera.skip_introduction();
        }
        if !actions.is_empty() {
            // Once the board has been replaced, the rest would be about cells that it may not have.
            let shape = self.services.board.shape;
            for action in actions {
                if self.services.board.shape == shape {
                    self.perform(action);
                }
            }
            self.settle();
            self.ctx.request_repaint();
        }
        self.settings_saver.update(&mut self.services);
        self.apply_style();
        self.schedule();
    }

    /// For a browser's hidden tab, in which egui does not run.
    pub fn update_unseen(&mut self, now: Time) {
        self.is_hidden = true;
        self.advance(now);
        self.schedule();
    }

    pub fn perform(&mut self, action: Action) {
        let follow_ups = self.carry_out(action);
        self.follow_up(follow_ups);
    }

    /// Saves what would otherwise wait: a setting that has only just changed, and whatever could
    /// not be written before.
    pub fn save_now(&mut self) {
        self.settings_saver.save(&self.services);
    }

    /// The same, with a running clock.
    pub fn shut_down(mut self) {
        self.mode.leave(&mut self.services, true);
        self.save_now();
    }

    /// Returns what is to be done next.
    fn carry_out(&mut self, action: Action) -> Vec<Action> {
        let mode = &mut *self.mode;
        let services = &mut self.services;
        match action {
            Action::Hover(cell) => placing::hover(cell, services),
            Action::MoveCursor { axis, upwards } => {
                self.placing.move_cursor(axis, upwards, mode, services);
            }
            Action::Place(cell) => return placing::click(cell, mode, services),
            Action::Tap(cell) => return placing::tap(cell, mode, services),
            Action::Type(digit) => return self.placing.type_digit(digit, mode, services),
            Action::PlaceAtCursor => return self.placing.confirm(mode, services),
            Action::Command(command) => {
                if command == Command::Cancel {
                    services.board.clear_marks();
                }
                return mode.handle(command, services);
            }
            Action::Camera(action) => return camera::perform(action, &self.mode, services),
            Action::File(action) => {
                return self
                    .files
                    .perform(action, &mut self.library, mode, services);
            }
            Action::Study(action) => {
                if let Mode::Study(board) = &mut self.mode {
                    return board.perform(action, services);
                }
            }
            Action::Exhibit(exhibit) => {
                if let Mode::Explore(explorer) = &mut self.mode {
                    explorer.show(exhibit, services);
                }
            }
            Action::Enter(start) => {
                let switch = Action::Switch(start);
                return vec![
                    mode.leaving_question(switch.clone())
                        .map_or(switch, Action::Open),
                ];
            }
            Action::Switch(start) => self.switch(*start),
            Action::Receive(text) => {
                self.dialog = None;
                self.elsewhere.receive(text, services);
            }
            Action::Forget(key) => {
                services.games.forget(key);
                self.dialog = Some(Dialog::YourGames);
            }
            Action::Leave => {
                self.leave();
                self.mode = Mode::saved_game(&mut self.services);
            }
            Action::NextPuzzle(programme) => {
                let Some(exercise) = programme.choose(&services.training) else {
                    return vec![Dialog::Train(programme.tab()).into()];
                };
                let start = Start::Puzzle {
                    programme,
                    exercise,
                    credit: None,
                };
                return vec![start.into()];
            }
            Action::Propose(setup) => {
                self.dialog = None;
                if let Mode::Online(online) = &mut self.mode {
                    online.propose(setup);
                }
            }
            Action::Open(dialog) => self.open(dialog),
            Action::CloseDialog => self.dialog = None,
            Action::Configure(settings) => services.settings = settings,
            Action::TogglePanels => self.shows_panels = !self.shows_panels,
            Action::ToggleFullScreen => {
                let is_full = self.ctx.input(|input| input.viewport().fullscreen);
                let command = ViewportCommand::Fullscreen(is_full != Some(true));
                self.ctx.send_viewport_cmd(command);
            }
            Action::DismissNotice(index) => services.notices.dismiss(index),
            Action::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        Vec::new()
    }

    /// A dialog that shows what is stored reads it on opening.
    fn open(&mut self, mut dialog: Dialog) {
        match (&mut dialog, &self.dialog) {
            (Dialog::NewGame(_), Some(Dialog::NewGame(_))) => {}
            (Dialog::NewGame(form), _) => {
                form.follow_screen(self.services.settings.aids());
                self.services.dealer.refresh();
            }
            (Dialog::Online(_), Some(Dialog::Online(_))) => {}
            (Dialog::Online(form), _) => {
                form.networks = self.services.platform.networks();
                self.services.dealer.refresh();
            }
            (Dialog::YourGames, _) => self.elsewhere.refresh(&mut self.services),
            (Dialog::Train(_), Some(Dialog::Train(_))) => {}
            (Dialog::Train(_), _) => {
                self.services.training.refresh();
                self.services.dealer.refresh();
            }
            (Dialog::Library(_), Some(Dialog::Library(_))) => {}
            (Dialog::Library(_), _) => self.library.reload(&self.services),
            _ => {}
        }
        self.dialog = Some(dialog);
    }

    fn leave(&mut self) {
        self.mode.leave(&mut self.services, false);
        self.dialog = None;
        self.announcer.forget();
        // It was about what is being left.
        self.services.notices.clear_flash();
    }

    /// At the player's wish.
    fn switch(&mut self, start: Start) {
        let leaves_room = self.mode.online().is_some();
        // What has just been said is about what is to come.
        let remark = self.services.notices.take_fresh_flash();
        self.services.notices.turn_page();
        self.enter(self.mode.redirect(start));
        self.files.backups.take_stock(&self.services);
        if let Some(remark) = remark {
            self.services.notices.say(remark);
            self.announcer.make_way();
        } else if leaves_room && self.mode.online().is_none() {
            let text = "You have left the room. Your games has the way back.";
            self.services.notices.say(text);
        }
    }

    /// A mode that cannot start gives way to the saved game.
    fn enter(&mut self, start: Start) {
        self.leave();
        let form = match &start {
            Start::OnlineForm(form) => Some(form.clone()),
            _ => None,
        };
        self.mode = Mode::start(start, &mut self.services).unwrap_or_else(|error| {
            match form {
                Some(form) => self.open(Dialog::Online(form.with_error(format!("{error:#}")))),
                None => self.services.notices.notify(format!("{error:#}.")),
            }
            Mode::saved_game(&mut self.services)
        });
        // A lesson or a puzzle says what to do in its panel.
        if self.mode.table().is_none() {
            self.shows_panels = true;
        }
    }

    fn follow_up(&mut self, actions: Vec<Action>) {
        self.announcer.tell(&*self.mode, &mut self.services);
        for action in actions {
            self.perform(action);
        }
    }

    fn advance(&mut self, now: Time) {
        let services = &mut self.services;
        let elapsed = now.saturating_sub(services.timer.now()).min(LONGEST_FRAME);
        services.advance(now);
        let reduced_motion = services.settings.reduced_motion;
        services
            .board
            .advance(elapsed.as_secs_f32(), reduced_motion);

        let is_listing = matches!(self.dialog, Some(Dialog::Library(_)));
        let mut actions = self
            .files
            .update(&self.ctx, (&*self.mode, &mut self.dialog), services);
        actions.extend(self.library.update(is_listing, services));
        for action in actions {
            self.perform(action);
        }
        self.settle();
    }

    fn settle(&mut self) {
        let presence = Presence {
            is_in_dialog: self.dialog.is_some() || self.files.is_choosing(),
            is_hidden: self.is_hidden,
            is_pointer_down: self.is_pointer_down,
        };
        self.services.timer.forget_wake_time();
        let mut actions = self.mode.update(presence, &mut self.services);
        let is_in_sight = self.has_focus && !self.is_hidden;
        actions.extend(
            self.elsewhere
                .update(&self.mode, is_in_sight, &mut self.services),
        );
        if !actions.is_empty() {
            self.services.timer.wake_at_once();
        }
        self.follow_up(actions);
        self.activity_saver.update(&*self.mode, &self.services);
        let marks = self.mode.marks(&self.services);
        self.services.board.show(self.mode.position(), marks);
    }

    fn apply_style(&mut self) {
        self.styler
            .update(&self.ctx, self.is_pointer_down, &mut self.services);
    }

    /// Asks to be run again when something is next due. An idle app asks for nothing.
    fn schedule(&self) {
        if self.services.board.is_animating() {
            self.ctx.request_repaint();
        }
        if let Some(due) = self.services.next_deadline() {
            // egui wakes one predicted frame early, which would be too soon to find anything due.
            let early = Duration::from_secs_f32(self.ctx.input(|input| input.predicted_dt));
            let wait = due.saturating_sub(self.services.timer.now());
            self.ctx.request_repaint_after(wait + early);
        }
    }
}

/// A button counts as it is let go, so that its click cannot land on the board that then appears.
fn skips_introduction(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. }
            | Event::PointerButton { pressed: false, .. }
            | Event::MouseWheel { .. }
            | Event::Zoom(_)
    )
}
