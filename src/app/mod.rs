//! Owns the present mode, carries out actions, and runs everything that happens between them.

mod camera;
mod files;
mod herald;
pub mod screen;
mod settings;

use std::{mem, time::Duration};

use egui::ViewportCommand;

use self::{files::Files, herald::Herald, settings::SettingsSaver};
use crate::{
    game::{Controller, Setup, Table, Time},
    modes::{Action, Command, Mode, Shared, local::Local, online::Online},
    platform::Platform,
    protocol::Invitation,
    record::Record,
    rules::{Cell, Player},
    store::{Resumed, Settings},
    ui::widgets::apply_style,
    view::{Attention, Theme, View},
};

/// An Enter this soon after a typed move belongs to it.
const ENTER_TIME: Duration = Duration::from_secs(2);
/// A slower frame than this slows an animation down rather than skipping it.
const LONGEST_FRAME: f32 = 0.25;

/// What the command line asked for.
#[derive(Default)]
pub struct Launch {
    /// Without one, the last game is resumed.
    pub game: Option<Record>,
    pub view: Option<View>,
    pub controllers: [Option<Controller>; 2],
    /// With what to make the room with, if it does not exist.
    pub join: Option<(Invitation, Option<Setup>)>,
}

/// Dropping it waits for the last save.
pub struct App {
    ctx: egui::Context,
    // The jobs in these two are dropped first, so that the platform does not wait for them.
    mode: Mode,
    files: Files,
    shared: Shared,
    herald: Herald,
    /// When a move was last made by typing its name.
    typed_at: Option<Time>,
    settings_saver: SettingsSaver,
    styled_for: Option<(Theme, bool, bool)>,
}

impl App {
    pub fn new(
        ctx: &egui::Context,
        opened: (impl Platform + 'static, Settings, Resumed),
        launch: Launch,
    ) -> Self {
        let (platform, mut settings, resumed) = opened;
        resumed
            .notices
            .iter()
            .for_each(|notice| log::warn!("{notice}"));
        settings.view = launch.view.unwrap_or(settings.view);
        let is_plain = launch.game.is_none() && launch.controllers == [None; 2];
        let room = match (
            launch.join,
            resumed
                .ticket
                .clone()
                .filter(|ticket| is_plain && ticket.is_in_room),
        ) {
            (Some((invitation, setup)), _) => {
                Some(Online::join(invitation.to_string(), None, setup))
            }
            (None, ticket) => {
                ticket.map(|ticket| Online::join(ticket.invitation, ticket.hosting, None))
            }
        };
        let mut shared = Shared::new(ctx, Box::new(platform), settings.clone(), resumed);
        launch
            .game
            .into_iter()
            .for_each(|game| shared.replace_game(&Table::open(game)));
        let mut table = shared.saved().clone();
        for (side, controller) in Player::BOTH.into_iter().zip(launch.controllers) {
            table.hand_over(side, controller.unwrap_or(table.controller(side)));
        }
        shared.save(&table);
        screen::configure(ctx);
        let mut app = Self {
            ctx: ctx.clone(),
            mode: Local::resume(&mut shared),
            files: Files::default(),
            shared,
            herald: Herald::default(),
            typed_at: None,
            settings_saver: SettingsSaver::new(settings),
            styled_for: None,
        };
        room.into_iter().for_each(|join| app.perform(join));
        app.apply_style();
        app
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    /// One step of everything. It needs no drawing, so a hidden window can run it too.
    pub fn update(&mut self, ui: &mut egui::Ui) {
        self.shared.is_pointer_down = ui.input(|input| input.pointer.any_down());
        self.advance(Time::from_secs_f64(ui.input(|input| input.time)));
        let actions = screen::show(ui, &self.mode, &self.shared);
        if !actions.is_empty() {
            // Once the board has been replaced, the rest would be about cells that it may not have.
            let shape = self.shared.board.shape;
            for action in actions {
                if self.shared.board.shape == shape {
                    self.perform(action);
                }
            }
            self.settle();
            self.ctx.request_repaint();
        }
        self.settings_saver.update(&mut self.shared);
        self.apply_style();
        self.schedule();
    }

    /// For a browser's hidden tab, in which egui does not run.
    pub fn update_unseen(&mut self, now: Time) {
        self.advance(now);
        self.schedule();
    }

    pub fn perform(&mut self, action: Action) {
        let (mode, shared) = (&mut self.mode, &mut self.shared);
        match action {
            Action::Hover(cell) => shared
                .board
                .attend(cell.map_or(Attention::Nowhere, Attention::Pointer)),
            Action::MoveCursor { axis, upwards }
                if axis < shared.board.shape.dimensions() && !mode.hides_board() =>
            {
                self.typed_at = None;
                shared.board.move_cursor(axis, upwards);
                shared.announcement = mode.describe_cell(shared.board.cursor, shared);
            }
            Action::MoveCursor { .. } => {}
            Action::Place(cell) => {
                shared.board.shows_cursor = false;
                self.place(cell);
            }
            Action::Tap(cell) => match cell
                .filter(|&cell| shared.board.pending == Some(mode.aim(cell)))
            {
                Some(cell) => self.place(cell),
                None => {
                    mode.obey(Command::Point, shared);
                    (shared.board.pending, shared.flash) = (cell.map(|cell| mode.aim(cell)), None);
                    shared.board.attend(Attention::Nowhere);
                    if let Some(cell) = shared.board.pending {
                        shared.announcement = mode.describe_cell(cell, shared);
                    }
                }
            },
            Action::Type(_) if mode.hides_board() => {}
            Action::Type(None) => _ = shared.board.typed.pop(),
            Action::Type(Some(digit)) => self.type_digit(digit),
            Action::PlaceAtCursor
                if mem::take(&mut self.typed_at).is_some_and(|at| shared.now < at + ENTER_TIME) => {
            }
            Action::PlaceAtCursor if mode.awaits_next() => mode.obey(Command::Next, shared),
            Action::PlaceAtCursor if !shared.board.typed.is_empty() => shared.refuse(format!(
                "A cell's name has {} digits.",
                shared.board.shape.dimensions()
            )),
            Action::PlaceAtCursor => {
                shared.board.shows_cursor = true;
                self.place(self.shared.board.cursor);
            }
            Action::Command(command) => {
                if command == Command::Cancel {
                    shared.board.clear_marks();
                }
                mode.obey(command, shared);
            }
            Action::Camera(action) => camera::perform(action, mode, shared),
            Action::File(action) => self.files.perform(action, mode, shared),
            Action::Enter(start) => match mode.may_leave() {
                Ok(()) => self.enter(&*start),
                Err(why) => {
                    shared.dialog = None;
                    shared.refuse(why);
                }
            },
            Action::Leave => self.enter(&Local::resume),
            Action::Open(dialog) => shared.dialog = Some(dialog),
            Action::CloseDialog => shared.dialog = None,
            Action::Configure(settings) => shared.settings = settings,
            Action::TogglePanels => shared.shows_panels ^= true,
            Action::ToggleFullScreen => {
                let is_full = self
                    .ctx
                    .input(|input| input.viewport().fullscreen == Some(true));
                self.ctx
                    .send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            Action::DismissNotice(index) => {
                _ = (index < shared.notices.len()).then(|| shared.notices.remove(index))
            }
            Action::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        self.herald.tell(&self.mode, &mut self.shared);
        mem::take(&mut self.shared.follow_ups)
            .into_iter()
            .for_each(|action| self.perform(action));
    }

    pub fn save_settings(&mut self) {
        self.settings_saver.save(&self.shared);
    }

    /// What quitting saves that a kill would not: a running clock, and a setting that has only just
    /// changed.
    pub fn shut_down(mut self) {
        self.mode.leave(&mut self.shared, true);
        self.save_settings();
    }

    fn advance(&mut self, now: Time) {
        let shared = &mut self.shared;
        let elapsed = now.saturating_sub(mem::replace(&mut shared.now, now));
        shared.board.advance(
            elapsed.as_secs_f32().min(LONGEST_FRAME),
            shared.settings.reduced_motion,
        );
        shared.flash.take_if(|flash| flash.until <= now);
        shared.take_receipts();
        self.files.update(&self.ctx, shared);
        self.settle();
    }

    fn enter(&mut self, start: &dyn Fn(&mut Shared) -> Mode) {
        self.mode.leave(&mut self.shared, false);
        self.shared.dialog = None;
        self.herald.forget();
        self.mode = start(&mut self.shared);
    }

    /// Every move by a person at this screen comes through here.
    fn place(&mut self, pointed: Cell) {
        let (mode, shared) = (&mut self.mode, &mut self.shared);
        mode.obey(Command::Point, shared);
        let (cell, is_attended) = (mode.aim(pointed), shared.board.attended() == Some(pointed));
        shared.board.typed.clear();
        let was_pending = shared.board.pending.take() == Some(cell);
        if let Err(why) = mode.mover(cell) {
            shared.refuse(why);
        } else if shared.settings.confirm_before_placing && !was_pending {
            shared.board.pending = Some(cell);
            shared.announcement = format!("Choose {} again to place it.", mode.cell_name(cell));
        } else {
            (shared.board.just_played, shared.flash) = (Some(cell).filter(|_| is_attended), None);
            mode.obey(Command::Play(cell), shared);
        }
    }

    fn type_digit(&mut self, digit: usize) {
        let (typed, shape) = (
            &mut self.shared.board.typed,
            self.mode.position().board().shape(),
        );
        typed.push(digit.wrapping_sub(1));
        match shape.cell_at(typed) {
            Some(cell) if typed.len() == shape.dimensions() => {
                self.shared.board.put_cursor(cell);
                self.place(cell);
                self.typed_at = self
                    .shared
                    .board
                    .pending
                    .is_none()
                    .then_some(self.shared.now);
            }
            Some(_) => self.shared.flash = None,
            None => {
                typed.clear();
                self.shared.refuse(format!(
                    "Each digit of a cell's name is from 1 to {}.",
                    shape.width()
                ));
            }
        }
    }

    fn settle(&mut self) {
        self.shared.wake_time = None;
        self.mode.update(&mut self.shared);
        self.herald.tell(&self.mode, &mut self.shared);
        mem::take(&mut self.shared.follow_ups)
            .into_iter()
            .for_each(|action| self.perform(action));
        let marks = self.mode.marks(&self.shared);
        self.shared.board.show(self.mode.position(), marks);
    }

    fn apply_style(&mut self) {
        let Settings {
            theme,
            reduced_motion,
            interface_scale,
            ..
        } = self.shared.settings;
        let for_fingers = self.shared.has_fingers()
            || screen::is_phone(self.ctx.content_rect().size(), &self.shared);
        let wanted = Some((theme, reduced_motion, for_fingers));
        if mem::replace(&mut self.styled_for, wanted) != wanted {
            apply_style(&self.ctx, theme.palette(), reduced_motion, for_fingers);
            self.ctx.request_repaint();
        }
        // Rescaling in mid-drag would move the slider from under the pointer.
        if !self.shared.is_pointer_down {
            let window = self.ctx.content_rect().size() * self.ctx.zoom_factor();
            self.ctx
                .set_zoom_factor(screen::zoom_factor(window, interface_scale));
        }
    }

    /// Asks to be run again when something is next due. An idle app asks for nothing.
    fn schedule(&self) {
        let Shared {
            board,
            flash,
            wake_time,
            now,
            ..
        } = &self.shared;
        if board.is_animating() {
            self.ctx.request_repaint();
        }
        for due in [flash.as_ref().map(|flash| flash.until), *wake_time]
            .into_iter()
            .flatten()
        {
            // egui wakes one predicted frame early, which would be too soon to find anything due.
            let early = Duration::from_secs_f32(self.ctx.input(|input| input.predicted_dt));
            self.ctx
                .request_repaint_after(due.saturating_sub(*now) + early);
        }
    }
}
