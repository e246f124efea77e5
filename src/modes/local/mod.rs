//! A game at this screen, between people or the computer.

mod computer;
pub mod new_game;
mod panel;
mod reckoning;

use std::time::Duration;

use self::computer::{Computer, Decision};
use super::{
    Action, Activity, Command, Cx, Dialog, Mode, Shared,
    parts::{Coach, GameForm, RELAY, stamped, swap},
};
use crate::{
    game::{Controller, Ending, Table, Time},
    platform::Cue,
    rules::{Cell, Player, Position},
    store::library,
    view::{Marks, Preset},
};

/// The most time that a kill can hand back to a player.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Local {
    pub table: Table,
    pub coach: Coach,
    computer: Computer,
    is_paused: bool,
    /// Undoing the last turn of a finished game means to play it again, so a move may follow. More
    /// is a replay.
    has_undone: bool,
    /// The game has ended since this mode began, so that what it did to the records is news.
    has_ended_here: bool,
    /// A finished game is being played on from an earlier move, which settles nothing between its
    /// players.
    is_exploring: bool,
    saved_at: Time,
}

impl Local {
    pub fn resume(shared: &mut Shared) -> Mode {
        let table = shared.saved().clone();
        shared.set_board(table.game.setup().board().shape(), shared.settings.view);
        Mode::Local(Box::new(Self {
            table,
            is_paused: shared.was_paused,
            ..Self::default()
        }))
    }

    pub fn open(table: Table) -> Action {
        Action::enter(move |shared| {
            shared.replace_game(&table);
            Self::resume(shared)
        })
    }

    pub fn start(form: GameForm) -> Action {
        Action::enter(move |shared| {
            shared.settings.view = form.view.unwrap_or(shared.settings.view);
            shared.replace_game(&form.table());
            shared.board.camera.go_to_preset(Preset::Default);
            Self::resume(shared)
        })
    }

    /// Between the same players as the saved game.
    pub fn start_relay(shared: &Shared) -> Action {
        let mut form = GameForm::like(shared.saved());
        form.choose(&RELAY);
        Self::start(form)
    }

    /// Whether a person may choose a side now. Having gone back to the choice, they may make it
    /// again.
    fn offers_choice(&self) -> bool {
        let game = &self.table.game;
        let is_open = game.awaits_choice() || !game.is_at_end();
        self.is_at_persons_choice() && is_open
    }

    fn can_retract_choice(&self) -> bool {
        self.is_at_persons_choice() && !self.offers_choice()
    }

    fn is_at_persons_choice(&self) -> bool {
        let (game, chooser) = (
            &self.table.game,
            &self.table.series().seats[Player::O.index()],
        );
        game.is_at_choice() && chooser.controller == Controller::Human && game.result().is_none()
    }

    fn choose(&mut self, side: Player, shared: &mut Shared) {
        if self.table.game.choose(Some(side), shared.now) {
            shared.say(swap::outcome(&self.table));
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.table
            .game
            .to_move()
            .is_some_and(|mover| self.table.controller(mover) != Controller::Human)
    }

    /// The person to move, or the only person playing.
    fn resigner(&self) -> Option<Player> {
        let mover = self.table.game.to_move().filter(|_| self.is_under_way())?;
        [mover, mover.opponent()]
            .into_iter()
            .find(|&side| self.table.controller(side) == Controller::Human)
    }

    fn is_under_way(&self) -> bool {
        self.table.game.has_begun() && self.table.game.result().is_none()
    }

    fn seek(&mut self, step: Option<usize>, otherwise: &str, shared: &mut Shared) {
        self.table.game.stop_clock(shared.now);
        step.map_or_else(
            || shared.refuse(otherwise),
            |step| self.table.game.seek(step),
        );
    }

    /// Whether a command asks the engine about a game in progress, or takes back something that was
    /// played.
    fn is_help(&self, command: Command) -> bool {
        let game = &self.table.game;
        match command {
            Command::Hint | Command::Analyse(true) | Command::ShowForcedWin => {
                game.result().is_none()
            }
            Command::Play(_) | Command::Choose(_) | Command::PlayOn => !game.is_at_end(),
            Command::Undo => self.can_retract_choice(),
            _ => false,
        }
    }

    fn play(&mut self, cell: Cell, now: Time) {
        reckoning::enrol(&mut self.table);
        _ = self.table.game.play(cell, now);
    }

    fn save(&mut self, shared: &mut Shared) {
        self.saved_at = shared.now;
        let (old, new) = (&shared.saved().game, &self.table.game);
        if new.result().is_some() && (old.moves(), old.result()) != (new.moves(), new.result()) {
            self.has_ended_here = true;
            if !self.is_exploring {
                reckoning::note_result(&self.table, shared);
            }
        }
        shared.save(&self.table);
    }
}

impl Activity for Local {
    fn position(&self) -> &Position {
        self.coach.position(&self.table.game)
    }

    fn headline(&self) -> (Option<Player>, String) {
        if self.is_paused {
            (None, "Paused".to_owned())
        } else {
            self.coach.headline(&self.table)
        }
    }

    fn accepts_moves(&self) -> Result<(), &'static str> {
        match &self.table.game {
            _ if self.is_paused => Err("The game is paused."),
            game if game.outcome().is_some() => Err("The game is over. Undo, or start a new one."),
            game if game.is_replay() && !self.has_undone => {
                Err("This is a replay. Choose Play on from here.")
            }
            _ if self.is_computers_turn() && self.coach.variation.is_none() => {
                Err("It is the computer's turn.")
            }
            _ => self.coach.accepts_moves(),
        }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) {
        let now = shared.now;
        let game = &self.table.game;
        if command == Command::Hint
            && self.is_computers_turn()
            && game.is_at_end()
            && self.coach.variation.is_none()
        {
            return shared.refuse("It is the computer's turn.");
        }
        if self.is_help(command) && !self.is_paused {
            self.is_exploring |= game.result().is_some();
            reckoning::withdraw(&mut self.table, shared);
            // A finished game must reach the library as it ended.
            if self.table.game.result().is_none() {
                self.save(shared);
            }
        }
        match command {
            Command::Pause | Command::Next | Command::Cancel if self.is_paused => {
                self.is_paused = false
            }
            _ if self.is_paused => return shared.refuse("The game is paused."),
            _ if self.coach.obey(command, &self.table.game, shared) => return,
            Command::Pause => self.is_paused = self.table.game.result().is_none(),
            Command::Play(cell) => {
                if self.table.game.is_replay() {
                    shared.say("The finished game is in the library.");
                }
                self.play(cell, now);
            }
            Command::Choose(side) if self.offers_choice() => self.choose(side, shared),
            Command::Undo if self.can_retract_choice() => _ = self.table.game.choose(None, now),
            Command::Undo => self.seek(self.table.undo_step(), "There is nothing to undo.", shared),
            Command::Redo => self.seek(self.table.redo_step(), "There is nothing to redo.", shared),
            Command::Seek(step) => self.seek(Some(step), "", shared),
            Command::PlayOn => {
                if self.table.game.result().is_some() {
                    shared.say("Play on. The finished game is in the library.");
                }
                self.table.game.play_on(now);
                self.computer = Computer::default();
            }
            Command::Resign => {
                let Some(side) = self.resigner() else { return };
                self.seek(Some(self.table.game.last_step()), "", shared);
                self.table.game.forfeit(side, Ending::Resignation, now);
                shared.sound(Cue::Win);
            }
            Command::Rematch => {
                return shared
                    .follow_ups
                    .push(Self::open(stamped(self.table.rematch())));
            }
            Command::Restart => {
                let form = GameForm {
                    players: self.table.series().seats.clone(),
                    ..GameForm::like(&self.table)
                };
                let (restart, warning) = (
                    Self::open(form.table()),
                    "This game is not finished. It will be kept in the library.",
                );
                let is_at_stake = self.is_under_way() && library::is_worth_keeping(&self.table);
                let ask =
                    Dialog::confirm("Start a new game?", warning, "Start again", restart.clone());
                return shared
                    .follow_ups
                    .push(if is_at_stake { ask.into() } else { restart });
            }
            _ => return,
        }
        let game = &self.table.game;
        self.has_undone =
            matches!(command, Command::Undo | Command::Redo) && game.step() + 2 >= game.last_step();
        self.save(shared);
    }

    fn panel(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::show(ui, cx, self);
    }

    fn update(&mut self, shared: &mut Shared) {
        let is_held = self.is_paused || shared.dialog.is_some() || shared.is_choosing_file;
        if self.table.game.drop_flag(shared.now) {
            shared.sound(Cue::Win);
            self.save(shared);
        }
        if let Some(decision) = self
            .computer
            .choose(Some(&self.table).filter(|_| !is_held), shared)
        {
            match decision {
                Decision::Move(cell) => self.play(cell, shared.now),
                Decision::Side(side) => self.choose(side, shared),
            }
            self.save(shared);
            shared.wake_at(shared.now);
        }
        let game = &mut self.table.game;
        let is_due = game.running().is_some()
            && (is_held || shared.now >= self.saved_at + CLOCK_SAVE_INTERVAL);
        if is_held || self.computer.has_failed {
            game.stop_clock(shared.now)
        } else {
            game.start_clock(shared.now)
        }
        shared.count_down_to(game.flag_time());
        self.coach.update(game, shared);
        let own_sides = reckoning::own_sides(&self.table, shared);
        self.coach
            .keep_missed_wins(&self.table.game, |side| own_sides[side.index()], shared);
        if is_due {
            self.save(shared);
        }
    }

    fn mark(&self, marks: &mut Marks) {
        self.coach.mark(marks);
    }

    fn note(&self, cell: Cell) -> Option<String> {
        self.coach.note(cell)
    }

    fn awaits_next(&self) -> bool {
        self.is_paused || self.coach.variation.is_some()
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }

    fn drawer(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::drawer(ui, cx, self);
    }

    fn hides_board(&self) -> bool {
        self.is_paused
    }

    fn stand_in(&self, ui: &mut egui::Ui, cx: &mut Cx<'_>) {
        panel::resume_button(ui, cx);
    }

    fn leave(&mut self, shared: &mut Shared, _: bool) {
        shared.was_paused = self.is_paused;
        self.save(shared);
    }
}
