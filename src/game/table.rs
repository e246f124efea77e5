//! A game as a window holds it: between named players, and with whatever else its file says.

use super::{Contestant, Controller, Game, Series, Setup, tags};
use crate::{
    record::Record,
    rules::{Player, Position},
};

#[derive(Clone, Debug)]
pub struct Table {
    pub game: Game,
    series: Series<Contestant>,
    /// Tags and comments. Its moves only say where the comments belong, and its players are in the
    /// order of the seats.
    notes: Record,
}

impl Table {
    pub fn new(game: Game, series: Series<Contestant>) -> Self {
        let mut notes = Record::new(Position::new(game.setup().board()));
        tags::write_heading(&mut notes, game.setup(), &series);
        Self {
            game,
            series,
            notes,
        }
    }

    pub fn between_people(setup: Setup) -> Self {
        Self::new(
            Game::new(setup),
            Series::new(Player::BOTH.map(|side| Contestant::new("", Controller::Human, side))),
        )
    }

    /// A tag that cannot be understood is kept, and has no effect.
    pub fn open(record: Record) -> Self {
        let step = record.position().moves().len();
        let full = tags::read_full_game(&record);
        let (is_undone, mut notes) = (full.is_some(), full.unwrap_or(record));
        let mut game = tags::read_game(&notes, is_undone);
        if is_undone {
            game.seek(step);
        }
        let series = tags::read_series(&notes).reordered_for(&game);
        tags::exchange_sides(&mut notes, &game);
        Self {
            game,
            series,
            notes,
        }
    }

    pub fn series(&self) -> &Series<Contestant> {
        &self.series
    }

    /// Whoever holds a side at the present step.
    pub fn player(&self, side: Player) -> &Contestant {
        self.series.seat(side, &self.game)
    }

    /// Whoever holds a side at the last step.
    pub fn final_player(&self, side: Player) -> &Contestant {
        &self.series.seats[self.game.final_side(side).index()]
    }

    pub fn controller(&self, side: Player) -> Controller {
        self.player(side).controller
    }

    pub fn hand_over(&mut self, side: Player, controller: Controller) {
        if controller != self.controller(side) {
            let seat = self.game.starting_side(side);
            self.series.seats[seat.index()] = Contestant::new("", controller, seat);
            tags::write_contestant(&mut self.notes, seat, &self.series.seats[seat.index()]);
            self.notes.remove_tag(tags::RATED);
        }
    }

    /// Whether the game counts on the ladder, if that has been settled.
    pub fn is_rated(&self) -> Option<bool> {
        self.tag(tags::RATED).map(|answer| answer == "yes")
    }

    pub fn set_rated(&mut self, is_rated: bool) {
        self.set_tag(tags::RATED, if is_rated { "yes" } else { "no" });
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.notes.tag(name)
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.notes.set_tag(name, value);
    }

    pub fn comments_after(&self, moves: usize) -> impl Iterator<Item = &str> {
        self.notes
            .comments_after(moves)
            .filter(move |_| moves <= self.noted_moves())
    }

    /// The same opening with sides swapped, and this game counted.
    pub fn rematch(&self) -> Self {
        let mut series = self.series.clone();
        series.rematch(&self.game);
        Self::new(Game::new(self.game.setup().clone()), series)
    }

    pub fn without_clocks(&self) -> Self {
        let mut record = self.record();
        tags::remove_clocks(&mut record);
        Self::open(record)
    }

    /// The game up to the present step, with the rest in tags. A running clock is written as it was
    /// when it started.
    pub fn record(&self) -> Record {
        let mut record = self.full_record();
        if !self.game.is_at_end() {
            tags::undo_to(&mut record, &self.game);
        }
        record
    }

    /// The game to its last step.
    pub fn full_record(&self) -> Record {
        let (mut record, kept) = (self.notes.clone(), self.noted_moves());
        record.truncate(kept);
        self.game.moves()[kept..]
            .iter()
            .for_each(|&cell| _ = record.play(cell));
        self.game
            .result()
            .into_iter()
            .for_each(|(outcome, _)| record.declare(outcome));
        // A termination in someone's own words stays for as long as it is true.
        if self.game.result() != tags::read_result(&self.notes) {
            tags::write_termination(&mut record, self.game.result());
        }
        tags::write_choice(&mut record, &self.game);
        tags::exchange_sides(&mut record, &self.game);
        self.game
            .clocks()
            .into_iter()
            .for_each(|clocks| tags::write_clocks(&mut record, clocks));
        record
    }

    /// Where an undo goes: back to a person's turn, if a person is playing.
    pub fn undo_step(&self) -> Option<usize> {
        (self.game.first_step()..self.game.step()).rfind(|&step| self.is_resting_place(step))
    }

    pub fn redo_step(&self) -> Option<usize> {
        let last = self.game.last_step();
        (self.game.step() + 1..=last).find(|&step| step == last || self.is_resting_place(step))
    }

    fn is_resting_place(&self, step: usize) -> bool {
        let is_human =
            |seat: Player| self.series.seats[seat.index()].controller == Controller::Human;
        let mover = if step == 0 {
            Player::X
        } else {
            self.game.final_side(Player::at_ply(step))
        };
        let is_persons_choice = step == 1 && self.game.setup().has_swap() && is_human(Player::O);
        is_human(mover) || is_persons_choice || !Player::BOTH.into_iter().any(is_human)
    }

    fn noted_moves(&self) -> usize {
        self.game
            .moves()
            .iter()
            .zip(self.notes.position().moves())
            .take_while(|(ours, noted)| ours == noted)
            .count()
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::between_people(Setup::default())
    }
}
