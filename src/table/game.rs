//! One game, and the place in it that is on screen.

use std::{collections::BTreeMap, time::Duration};

use super::{
    Seat, Setup,
    setup::{read_clocks, remove_clocks, write_clocks},
};
use crate::{
    clock::Clocks,
    engine::Level,
    record::Record,
    rules::{Cell, IllegalMove, Outcome, Player, Position},
};

const TERMINATION_TAG: &str = "Termination";

/// Why a game ended off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Resignation,
    Time,
    Absence,
}

impl Forfeit {
    fn tag_value(self) -> &'static str {
        ["resignation", "time forfeit", "abandoned"][self as usize]
    }

    pub fn of(record: &Record) -> Option<Self> {
        let tag = record.tag(TERMINATION_TAG).filter(|_| record.outcome() != record.position().outcome())?;
        [Self::Resignation, Self::Time, Self::Absence].into_iter().find(|why| why.tag_value().eq_ignore_ascii_case(tag))
    }

    pub fn write(self, record: &mut Record, outcome: Outcome) {
        record.declare(outcome);
        record.set_tag(TERMINATION_TAG, self.tag_value());
    }
}

/// History is counted in steps: one for each move, and one more for an ending off the board.
#[derive(Clone, Debug)]
pub struct Table {
    setup: Setup,
    /// With any steps that were undone.
    whole: Record,
    shown: Record,
    step: usize,
    clocks: Option<Clocks>,
    /// The clocks at the steps where they are known, so that an undo gives back the time too. A game that was
    /// loaded knows them only at its end.
    clocks_at: BTreeMap<usize, Clocks>,
}

impl Table {
    pub fn new(record: Record) -> Self {
        let setup = Setup::of(&record);
        let clocks = setup.time.map(|control| read_clocks(&record, control));
        let mut table =
            Self { setup, shown: record.clone(), whole: record, step: 0, clocks, clocks_at: BTreeMap::new() };
        table.step = table.last_step();
        table.remember_clocks();
        table
    }

    pub fn without_clocks(&self) -> Self {
        let mut record = self.whole.clone();
        remove_clocks(&mut record);
        Self::new(record)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> &Position {
        self.shown.position()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.shown.outcome()
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        Forfeit::of(&self.shown)
    }

    pub fn to_move(&self) -> Option<Player> {
        self.position().to_move().filter(|_| self.outcome().is_none())
    }

    pub fn clocks(&self) -> Option<Clocks> {
        self.clocks
    }

    /// The game up to the position on screen, as it is saved.
    pub fn record(&self) -> Record {
        let mut record = self.shown.clone();
        self.clocks.iter().for_each(|clocks| write_clocks(&mut record, clocks));
        record
    }

    /// The game with any undone moves.
    pub fn whole(&self) -> &Record {
        &self.whole
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn last_step(&self) -> usize {
        let position = self.whole.position();
        position.moves().len() + usize::from(self.whole.outcome() != position.outcome())
    }

    /// Whether anyone has played yet, beyond the opening.
    pub fn has_begun(&self) -> bool {
        self.last_step() > self.setup.opening.len()
    }

    /// The computer waits while earlier moves are being looked at.
    pub fn computer_to_move(&self) -> Option<Level> {
        match self.seat_at(self.step) {
            Seat::Computer(level) if self.step == self.last_step() && self.outcome().is_none() => Some(level),
            _ => None,
        }
    }

    /// Clocks start with the first move, and stop while earlier moves are being looked at.
    pub fn running_clock(&self) -> Option<Player> {
        self.to_move().filter(|_| self.clocks.is_some() && self.has_begun() && self.step == self.last_step())
    }

    /// Plays from the position on screen. Undone moves are forgotten.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.to_move().ok_or(IllegalMove::GameOver)?;
        let was_timed = self.step > self.setup.opening.len();
        self.shown.play(cell)?;
        if let Some(clocks) = self.clocks.as_mut().filter(|_| was_timed) {
            clocks.add_increment(mover);
        }
        self.step += 1;
        self.continue_from_here();
        Ok(())
    }

    pub fn concede(&mut self, loser: Player, why: Forfeit) {
        if self.outcome().is_none() {
            why.write(&mut self.shown, Outcome::Win(loser.opponent()));
            self.step += 1;
            self.continue_from_here();
        }
    }

    /// Runs the clock. Returns whether that ended the game.
    pub fn elapse(&mut self, elapsed: Duration) -> bool {
        let Some((player, clocks)) = self.running_clock().zip(self.clocks.as_mut()) else { return false };
        let ran_out = clocks.spend(player, elapsed);
        if ran_out {
            self.concede(player, Forfeit::Time);
        }
        ran_out
    }

    /// Makes the position on screen the end of the game so far.
    pub fn continue_from_here(&mut self) {
        self.whole = self.record();
        self.clocks_at.split_off(&self.step);
        self.remember_clocks();
    }

    /// Shows another step. The opening's moves cannot be taken back.
    pub fn seek(&mut self, step: usize) {
        let step = step.clamp(self.setup.opening.len(), self.last_step());
        if step == self.step {
            return;
        }
        if self.running_clock().is_some() {
            self.remember_clocks();
        }
        self.step = step;
        self.shown = self.whole.clone();
        if step < self.last_step() {
            self.shown.truncate(step);
            if self.whole.outcome().is_some() {
                self.shown.remove_tag(TERMINATION_TAG);
            }
        }
        self.clocks = self.clocks_at.range(step..).next().map(|(_, clocks)| *clocks);
    }

    /// Where an undo goes: back to a person's turn, if a person is playing.
    pub fn undo_step(&self) -> Option<usize> {
        (self.setup.opening.len()..self.step).rev().find(|&step| self.is_resting_place(step))
    }

    pub fn redo_step(&self) -> Option<usize> {
        (self.step + 1..=self.last_step()).find(|&step| step == self.last_step() || self.is_resting_place(step))
    }

    fn is_resting_place(&self, step: usize) -> bool {
        self.seat_at(step) == Seat::Human || !self.setup.seats.contains(&Seat::Human)
    }

    fn seat_at(&self, step: usize) -> Seat {
        self.setup.seats[Player::at_ply(step).index()]
    }

    fn remember_clocks(&mut self) {
        self.clocks_at.extend(self.clocks.map(|clocks| (self.step, clocks)));
    }
}
