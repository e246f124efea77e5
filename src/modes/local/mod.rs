//! A game at this screen, between people or the computer.

mod computer;
mod next_game;
mod ownership;
mod panel;
mod rating;
mod rejoining;
mod watch;

use std::time::Duration;

use self::{
    computer::{Computer, Decision},
    ownership::{Granted, Ownership},
    rejoining::Rejoining,
    watch::Watch,
};
use super::{Action, Activity, Command, Cx, Presence, Services, coach::Coach, panels::swap};
use crate::{
    game::{Controller, Ending, Status, StudyLink, Table, Time},
    platform::Cue,
    rules::{Cell, Player, Position},
    store::Sighting,
    view::Marks,
};

/// The most time that a kill can hand back to a player.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// A running clock is updated every second. After a longer gap than this, the machine or the tab
/// has been asleep.
const LONGEST_GAP: Duration = Duration::from_secs(5);

pub struct Local {
    pub table: Table,
    pub coach: Coach,
    computer: Computer,
    ownership: Ownership,
    rejoining: Rejoining,
    watch: Watch,
    /// Undoing the last turn of a finished game means to play it again, so a move may follow. More
    /// is a replay.
    has_undone: bool,
    /// The game has its result, so no later ending goes in the journal.
    is_decided: bool,
    saved_at: Time,
    updated_at: Time,
}

impl Local {
    /// With the saved game.
    pub(super) fn resume(services: &mut Services) -> Self {
        services.show_saved_board();
        let table = services.saved.table().clone();
        if table.info.status.is_owner() && rating::may_count(&table) {
            services.training.refresh();
        }
        if !table.game.setup().opening().is_empty() {
            services.dealer.refresh();
        }
        Self {
            is_decided: table.game.first_result().is_some(),
            table,
            coach: Coach::default(),
            computer: Computer::default(),
            ownership: Ownership::default(),
            rejoining: Rejoining::default(),
            watch: Watch::default(),
            has_undone: false,
            saved_at: services.timer.now(),
            updated_at: services.timer.now(),
        }
    }

    /// With a game that begins now.
    pub(super) fn begin(table: Table, services: &mut Services) -> Self {
        let now = services.platform.local_time().datetime();
        services.replace_game(&table.begun_at(now));
        Self::resume(services)
    }

    /// With a game to look at. A copy of the saved game that adds nothing to it leaves it in place.
    pub(super) fn view(table: &Table, is_from_library: bool, services: &mut Services) -> Self {
        let saved = services.saved.table();
        if saved.info.status.is_owner() && saved.includes(table) {
            services.notices.say("That game is the one on the board.");
        } else {
            services.replace_game(table);
            if is_from_library {
                services.saved.mark_filed();
            }
        }
        Self::resume(services)
    }

    /// Gives seats to other controllers, which is a choice to play on.
    pub fn hand_over(&mut self, controllers: [Option<Controller>; 2], services: &mut Services) {
        for (side, controller) in Player::BOTH.into_iter().zip(controllers) {
            if let Some(controller) = controller {
                self.table.hand_over(side, controller);
            }
        }
        if controllers != [None; 2] && !self.table.info.status.is_owner() {
            self.ownership.ask(None, &mut self.table, services);
        }
        if controllers != [None; 2] {
            services.training.refresh();
        }
        self.save(services);
    }

    fn is_paused(&self) -> bool {
        self.table.info.status == Status::Paused
    }

    fn is_paused_elsewhere(&self) -> bool {
        self.watch.sighting(&self.table) == Some(Sighting::Paused)
    }

    fn is_in_another_window(&self) -> bool {
        self.watch.sighting(&self.table) != Some(Sighting::Nowhere)
    }

    /// Why the engine may not be asked. Its help would reach a game in which it has a price, or is
    /// banned.
    fn engine_ban(&self) -> Option<&'static str> {
        if self.table.belongs_to_room() {
            Some("No engine help here: this game is going on in its room.")
        } else if self.is_in_another_window() {
            Some("No engine help here: this game is going on in another window.")
        } else {
            None
        }
    }

    /// Whether this screen may run the clocks and make the computer's moves.
    fn is_running(&self) -> bool {
        self.table.info.status == Status::Playing && !self.table.belongs_to_room()
    }

    fn is_under_way(&self) -> bool {
        self.table.game.has_begun() && self.table.game.result().is_none()
    }

    fn is_computers_turn(&self) -> bool {
        let mover = self.table.game.to_move();
        mover.is_some_and(|mover| !self.table.player(mover).is_human())
    }

    fn is_at_persons_choice(&self) -> bool {
        let game = &self.table.game;
        let chooser = &self.table.info.players.seats[Player::O.index()];
        game.is_at_choice()
            && chooser.is_human()
            && game.result().is_none()
            && !self.table.belongs_to_room()
    }

    /// Whether a person may choose a side now. Having gone back to the choice, they may make it
    /// again.
    fn offers_choice(&self) -> bool {
        let game = &self.table.game;
        self.is_at_persons_choice() && (game.awaits_choice() || !game.is_at_end())
    }

    fn can_retract_choice(&self) -> bool {
        self.is_running() && self.is_at_persons_choice() && !self.offers_choice()
    }

    /// The person to move, or the only person playing.
    fn resigner(&self) -> Option<Player> {
        if !self.is_under_way() || self.table.belongs_to_room() || self.is_in_another_window() {
            return None;
        }
        let mover = self.table.game.to_move()?;
        let mut sides = [mover, mover.opponent()].into_iter();
        sides.find(|&side| self.table.player(side).is_human())
    }

    /// Whether a command asks the engine about the game, or takes back something that was played.
    fn is_help(&self, command: Command) -> bool {
        let is_undo_possible = self.can_retract_choice() || self.table.undo_step().is_some();
        match command {
            Command::Hint | Command::Analyse(true) | Command::ShowForcedWin => true,
            Command::Play(_) | Command::Choose(_) | Command::PlayOn => !self.table.game.is_live(),
            Command::Study => self.table.game.has_begun(),
            Command::Undo => is_undo_possible && self.coach.variation.is_none(),
            _ => false,
        }
    }

    /// Returns whether the command may go ahead now. If the game must first be taken over, it goes
    /// ahead when that has been done.
    fn is_allowed(&mut self, command: Command, services: &mut Services) -> bool {
        if let Some(why) = self.engine_ban().filter(|_| Coach::is_question(command)) {
            services.notices.refuse(why);
            return false;
        }
        let is_try = matches!(command, Command::Play(_)) && self.coach.retry.is_some();
        let changes_game = !is_try
            && matches!(
                command,
                Command::Play(_) | Command::Choose(_) | Command::Resign | Command::PlayOn
            );
        if changes_game && self.table.belongs_to_room() {
            services.notices.refuse(IN_ROOM);
            return false;
        }
        if changes_game && !self.table.info.status.is_owner() {
            let granted = self.ownership.ask(Some(command), &mut self.table, services);
            if rating::may_count(&self.table) {
                services.training.refresh();
            }
            return granted.is_some();
        }
        let is_thinking =
            self.is_running() && self.is_computers_turn() && self.table.game.is_live();
        if command == Command::Hint && is_thinking && self.coach.variation.is_none() {
            services.notices.refuse("It is the computer's turn.");
            return false;
        }
        true
    }

    fn change_game(&mut self, command: Command, services: &mut Services) {
        let now = services.timer.now();
        match command {
            Command::Pause if self.is_running() && self.table.game.result().is_none() => {
                self.table.info.status = Status::Paused;
            }
            Command::Play(cell) => self.play(cell, now),
            Command::Choose(side) if self.offers_choice() => self.choose(side, services),
            Command::Undo if self.can_retract_choice() => _ = self.table.game.choose(None, now),
            Command::Undo => match self.table.undo_step() {
                Some(step) => self.seek(step, now),
                None => services.notices.refuse("There is nothing to undo."),
            },
            Command::Redo => match self.table.redo_step() {
                Some(step) => self.seek(step, now),
                None => services.notices.refuse("There is nothing to redo."),
            },
            Command::Seek(step) => self.seek(step, now),
            Command::Branch(node) => self.table.game.go_to(node, now),
            Command::BackToGame => self.table.game.return_to_game(now),
            Command::PlayOn => {
                self.table.game.play_on(now);
                self.computer.stop();
            }
            Command::Resign => self.resign(services),
            _ => return,
        }
        let game = &self.table.game;
        self.has_undone =
            matches!(command, Command::Undo | Command::Redo) && game.step() + 2 >= game.last_step();
        self.save(services);
    }

    fn play(&mut self, cell: Cell, now: Time) {
        rating::mark_rated(&mut self.table);
        _ = self.table.game.play(cell, now);
    }

    fn choose(&mut self, side: Player, services: &mut Services) {
        if self.table.game.choose(Some(side), services.timer.now()) {
            services.notices.say(swap::outcome(&self.table));
        }
    }

    fn seek(&mut self, step: usize, now: Time) {
        self.table.game.stop_clock(now);
        self.table.game.seek(step);
    }

    fn resign(&mut self, services: &Services) {
        let Some(side) = self.resigner() else { return };
        let now = services.timer.now();
        let game = &mut self.table.game;
        let seat = game.starting_side(side);
        if game.first_result().is_none() {
            game.return_to_game(now);
        }
        game.stop_clock(now);
        game.seek(game.last_step());
        game.forfeit(game.final_side(seat), Ending::Resignation, now);
        services.sound(Cue::Win);
    }

    fn save(&mut self, services: &mut Services) {
        if !self.is_decided && self.table.game.first_result().is_some() {
            self.is_decided = true;
            rating::note_result(&self.table, &mut services.training);
        }
        self.saved_at = services.timer.now();
        services.saved.save(&self.table, self.saved_at);
    }

    fn update_ownership(&mut self, services: &mut Services) -> Option<Action> {
        let Granted { command } = self.ownership.update(&mut self.table, services)?;
        // A result that came with the game has been filed by whoever played it.
        self.is_decided = self.table.game.first_result().is_some();
        self.save(services);
        command.map(Action::from)
    }

    fn update_computer(&mut self, services: &mut Services) {
        match self.computer.choose(&self.table, services) {
            Some(Decision::Move(cell)) => self.play(cell, services.timer.now()),
            Some(Decision::Side(side)) => self.choose(side, services),
            None => return,
        }
        self.save(services);
        services.timer.wake_at_once();
    }

    fn update_clock(&mut self, may_run: bool, services: &mut Services) {
        let now = services.timer.now();
        let was_running = self.table.game.running().is_some();
        if may_run {
            self.table.game.start_clock(now);
        } else {
            self.table.game.stop_clock(now);
        }
        services.timer.count_down_to(self.table.game.flag_time());
        if was_running && (!may_run || now >= self.saved_at + CLOCK_SAVE_INTERVAL) {
            self.save(services);
        }
    }

    fn update_coach(&mut self, services: &mut Services) {
        if self.engine_ban().is_some() {
            self.coach = Coach::default();
        }
        self.coach.update(&self.table, services);
        if let Some(reviewing) = &mut self.coach.reviewing {
            let is_own = |side| rating::is_own_side(&self.table, side, &services.settings.name);
            reviewing.keep_missed_wins(&self.table, is_own, &mut services.training);
        }
    }
}

const IN_ROOM: &str = "Only its room can play this game. Rejoin, or play on in a copy.";

impl Activity for Local {
    fn position(&self) -> &Position {
        self.coach.position(&self.table.game)
    }

    fn headline(&self) -> (Option<Player>, String) {
        if self.is_paused() || self.is_paused_elsewhere() {
            (None, "Paused".to_owned())
        } else {
            self.coach.headline(&self.table)
        }
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        let game = &self.table.game;
        if self.is_paused() || self.is_paused_elsewhere() {
            Err("The game is paused.")
        } else if self.coach.is_showing() {
            self.coach.accepts_moves()
        } else if self.table.belongs_to_room() {
            Err(IN_ROOM)
        } else if game.outcome().is_some() {
            Err("The game is over. Undo, or start a new one.")
        } else if game.is_replay() && !self.has_undone {
            Err("This is a replay. Choose Play on from here.")
        } else if self.is_computers_turn() {
            Err("It is the computer's turn.")
        } else {
            Ok(())
        }
    }

    fn handle(&mut self, command: Command, services: &mut Services) -> Vec<Action> {
        if self.is_paused() {
            if matches!(command, Command::Pause | Command::Next | Command::Cancel) {
                self.table.info.status = Status::Playing;
                self.save(services);
            } else {
                services.notices.refuse("The game is paused.");
            }
            return Vec::new();
        }
        if self.ownership.is_waiting() || !self.is_allowed(command, services) {
            return Vec::new();
        }
        if self.is_running() && self.is_help(command) {
            rating::unrate(&mut self.table, &mut services.notices);
            self.save(services);
        }
        if let Some(visit) = self.coach.visit(command, &self.table) {
            if StudyLink::keep_for(&mut self.table) {
                self.save(services);
            }
            return vec![visit.into()];
        }
        match command {
            Command::Restart => return vec![next_game::restart(&self.table, &services.dealer)],
            Command::Rejoin => self.rejoining.ask(&self.table, services),
            Command::Rematch if self.table.game.is_over_from_start() => services
                .notices
                .refuse("This position is over from the start, so it cannot be played again."),
            Command::Rematch if self.table.game.first_result().is_some() => {
                return vec![next_game::rematch(&self.table, &services.dealer)];
            }
            Command::Rematch => services
                .notices
                .refuse("A rematch follows a finished game."),
            _ => {}
        }
        if !self.coach.handle(command, &self.table, services) {
            self.change_game(command, services);
        }
        Vec::new()
    }

    fn update(&mut self, presence: Presence, services: &mut Services) -> Vec<Action> {
        let now = services.timer.now();
        let is_seen = !presence.is_in_dialog && !presence.is_hidden;
        if presence.is_hidden || now > self.updated_at + LONGEST_GAP {
            self.table.game.stop_clock(self.updated_at);
        }
        self.updated_at = now;

        let granted = self.update_ownership(services);
        if self.table.game.drop_flag(now) {
            services.sound(Cue::Win);
            self.save(services);
        }
        let is_running = self.is_running() && is_seen && granted.is_none();
        if is_running {
            self.update_computer(services);
        } else {
            self.computer.stop();
        }
        self.update_clock(is_running && !self.computer.has_failed, services);
        if !presence.is_hidden {
            self.watch.update(&self.table, services);
        }
        self.update_coach(services);
        let room = self.rejoining.update(&self.table, services);
        granted.into_iter().chain(room).collect()
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn urgent(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::urgent(ui, cx, self);
    }

    fn mark(&self, marks: &mut Marks) {
        self.coach.mark(marks);
        // The room may ban these too, and a saved game does not say.
        if self.table.belongs_to_room() {
            marks.threats = false;
            marks.probe = None;
        }
    }

    fn awaits_next(&self) -> bool {
        self.is_paused() || self.coach.variation.is_some()
    }

    fn is_stepping(&self) -> bool {
        !self.is_paused() && self.coach.variation.is_some()
    }

    fn note(&self, cell: Cell) -> Option<String> {
        self.coach.note(cell)
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }

    fn drawer(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::drawer(ui, cx, self);
    }

    fn hides_board(&self) -> bool {
        let sighting = self.watch.sighting(&self.table);
        self.is_paused() || matches!(sighting, None | Some(Sighting::Paused))
    }

    fn stand_in(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::stand_in(ui, cx, self);
    }

    fn leave(&mut self, services: &mut Services, _: bool) {
        self.save(services);
    }
}
