//! Making moves, and starting, ending and saving games.

use std::time::Duration;

use super::App;
use crate::{
    protocol::Intent,
    record::Record,
    rules::{Cell, Goal, Player},
    sound::Cue,
    state::{Activity, Dialog, GameAction, GameForm, LessonAction, PuzzleAction, Stage, Standing},
    table::{Forfeit, Setup, Table},
    view::{Preset, View, insight::threats},
};

/// The most time that a kill can hand back to a player.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// Adds the local date and time, which also tell apart two games with the same moves.
pub(super) fn stamped(mut record: Record) -> Record {
    let now = jiff::ZonedDateTime::now();
    record.set_tag("Date", &now.date().to_string());
    record.set_tag("Time", &now.strftime("%H:%M:%S").to_string());
    record
}

impl App {
    pub(super) fn place_at_cursor(&mut self) {
        match &self.state.activity {
            _ if self.state.variation.is_some() => self.step_variation(true),
            Activity::Lesson(lesson) if lesson.is_done => self.run_lesson(LessonAction::Start(lesson.index + 1)),
            Activity::Puzzle(attempt) if attempt.standing == Standing::Solved => self.run_puzzle(PuzzleAction::Next),
            _ => self.place(self.state.stage.cursor),
        }
    }

    /// Every move by a person at this screen comes through here.
    pub(super) fn place(&mut self, cell: Cell) {
        let state = &mut self.state;
        if matches!(state.activity, Activity::Puzzle(_)) {
            // A click on a refutation is the next try.
            state.variation = None;
        }
        let was_pending = state.stage.pending.take() == Some(cell);
        if let Err(why) = state.mover(cell) {
            return self.refuse(why);
        }
        if state.settings.confirm_before_placing && !was_pending {
            state.stage.pending = Some(cell);
            state.announcement = format!("Choose {} again to place it.", state.cell_name(cell));
            return;
        }
        state.stage.just_played = Some(cell);
        state.flash = None;
        match &mut state.activity {
            Activity::Game if state.room.is_some() => self.send(Intent::Move(cell)),
            Activity::Game => self.play(cell),
            Activity::Lesson(_) => self.answer_lesson(cell),
            Activity::Puzzle(_) => self.answer_puzzle(cell),
        }
    }

    /// Every move in a local game comes through here.
    pub(super) fn play(&mut self, cell: Cell) {
        match self.state.table.play(cell) {
            Ok(()) => {
                self.game_changed();
                self.show_move();
                self.keep_if_finished();
            }
            Err(why) => self.refuse(format!("Cannot play there: {why}.")),
        }
    }

    /// The animation and sound of the last move.
    pub(super) fn show_move(&mut self) {
        self.state.stage.beacons.clear();
        self.state.stage.start_move_animation();
        let position = self.state.position();
        let Some(&last) = position.moves().last() else { return };
        let mover = Player::at_ply(position.moves().len() - 1);
        // A threat's sound is an aid like any other, so it obeys the same switch.
        let warns = self.state.shows_threats() && position.board().rules().goal() == Goal::Classic;
        let is_threat =
            || threats(position).iter().any(|threat| position.board().cells_of(threat.line).contains(&last));
        self.sound(match position.outcome() {
            Some(_) => Cue::Win,
            None if warns && is_threat() => Cue::Threat,
            None => Cue::Move(mover),
        });
    }

    pub(super) fn sound(&self, cue: Cue) {
        if self.state.settings.sound {
            self.speaker.play(cue);
        }
    }

    pub(super) fn run_game(&mut self, action: GameAction) {
        if self.state.variation.is_some() && matches!(action, GameAction::Undo | GameAction::Redo) {
            return self.step_variation(matches!(action, GameAction::Redo));
        }
        if self.ask_room(&action) {
            return;
        }
        let (table, is_in_game) = (&self.state.table, self.state.is_in_game());
        match action {
            GameAction::Undo | GameAction::Redo | GameAction::Seek(_) if !is_in_game => {}
            GameAction::AskToRestart if !is_in_game => match &self.state.activity {
                Activity::Puzzle(attempt) => self.run_puzzle(PuzzleAction::Start(attempt.puzzle)),
                Activity::Lesson(lesson) => self.run_lesson(LessonAction::Start(lesson.index)),
                Activity::Game => {}
            },
            GameAction::Undo => self.seek(table.undo_step(), "There is nothing to undo."),
            GameAction::Redo => self.seek(table.redo_step(), "There is nothing to redo."),
            GameAction::Seek(step) => {
                // Only the moves on screen are autosaved, and looking back is not meant to give up the rest.
                if step + 2 < table.last_step() && self.state.room.is_none() {
                    self.keep_in_library();
                }
                self.seek(Some(step), "");
            }
            GameAction::ContinueFromHere => {
                self.state.table.continue_from_here();
                self.game_changed();
            }
            GameAction::AskToRestart if table.has_begun() && table.outcome().is_none() => {
                self.state.dialog = Some(Dialog::ConfirmRestart);
            }
            GameAction::AskToRestart | GameAction::Restart => {
                let like = table.setup();
                self.start(Setup { names: like.names.clone(), ..GameForm::like(like).setup(fastrand::u64(..)) })
            }
            GameAction::Rematch => self.start(table.setup().clone().rematch(table.outcome())),
            GameAction::Start(form) => {
                self.configure(|settings| settings.view = form.view.unwrap_or(settings.view));
                self.start(form.setup(fastrand::u64(..)));
                self.state.stage.camera.set_view(self.state.settings.view);
                self.state.stage.camera.go_to_preset(Preset::Default);
            }
            GameAction::Resign => {
                self.state.dialog = None;
                if let Some(player) = self.state.resigner() {
                    self.state.table.concede(player, Forfeit::Resignation);
                    self.ended_off_the_board();
                }
            }
        }
    }

    pub(super) fn run_clock(&mut self, elapsed: Duration) {
        if !self.state.is_in_game() || self.state.room.is_some() || self.state.table.running_clock().is_none() {
            return;
        }
        if self.state.table.elapse(elapsed) {
            self.ended_off_the_board();
        } else if self.state.now >= self.last_save.0 + CLOCK_SAVE_INTERVAL {
            self.save_game();
        }
    }

    /// The game that was on the table goes to the library.
    pub(super) fn replace_game(&mut self, record: Record) {
        if self.state.table.has_begun() && *self.state.table.whole() != record && !self.keep_in_library() {
            self.autosave
                .set_aside()
                .into_iter()
                .for_each(|path| self.notify(format!("The last game is kept as {}.", path.display())));
        }
        self.state.variation = None;
        self.state.table = Table::new(record);
        self.state.dialog = None;
        self.return_to_game();
        if self.state.stage.shape != self.state.position().board().shape() {
            self.reset_stage(self.state.settings.view);
        }
        self.state.stage.cursor = Cell::default();
        self.state.stage.clear_marks();
        self.game_changed();
    }

    /// A fresh camera and cursor, for whatever board is now in use.
    pub(super) fn reset_stage(&mut self, view: View) {
        self.state.variation = None;
        self.pose_search = None;
        self.state.stage = Stage::new(self.state.position().board().shape(), view);
    }

    pub(super) fn save_game(&mut self) {
        let result = self.autosave.save(&self.state.table.record());
        let (_, was_failing) = std::mem::replace(&mut self.last_save, (self.state.now, result.is_err()));
        // Once is enough: a dismissed notice should not come back with every move.
        if !was_failing {
            self.report("The game is not being saved, but you can play on", result);
        }
    }

    fn start(&mut self, setup: Setup) {
        self.replace_game(stamped(setup.record()));
    }

    fn seek(&mut self, step: Option<usize>, otherwise: &str) {
        let Some(step) = step else { return self.refuse(otherwise) };
        // A finished game that was opened or pasted is not in the library yet.
        self.keep_if_finished();
        let is_next = step == self.state.table.step() + 1;
        self.state.table.seek(step);
        self.game_changed();
        if is_next {
            self.state.stage.start_move_animation();
        }
    }

    fn ended_off_the_board(&mut self) {
        self.game_changed();
        self.sound(Cue::Win);
        self.keep_if_finished();
    }

    pub(super) fn game_changed(&mut self) {
        self.state.variation = None;
        self.state.stage.pending = None;
        self.state.stage.beacons.clear();
        self.state.flash = None;
        self.state.announcement = self.state.describe_turn();
        self.save_game();
    }

    pub(super) fn keep_if_finished(&mut self) {
        if self.state.table.whole().outcome().is_some() {
            self.keep_in_library();
        }
    }

    fn keep_in_library(&mut self) -> bool {
        self.report("The game could not be added to the library", self.library.add(self.state.table.whole())).is_some()
    }
}
