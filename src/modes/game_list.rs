//! The games of a file or a paste, when the player has to choose among them.

use std::{cell::OnceCell, rc::Rc};

use super::Start;
use crate::{
    game::Table,
    record::{Notation, ReadError, Record},
};

#[derive(Clone, Debug)]
pub struct GameList {
    games: Rc<[Result<Record, ReadError>]>,
    /// Those that some game could be written in, if any has several readings.
    pub notations: Vec<Notation>,
    chosen: Option<Notation>,
    /// Each game's heading and details, once its row has been in view.
    rows: Rc<[OnceCell<[String; 2]>]>,
}

impl GameList {
    pub fn new(games: Vec<Result<Record, ReadError>>) -> Self {
        let mut notations = Vec::new();
        let errors = games.iter().filter_map(|game| game.as_ref().err());
        for reading in errors.flat_map(ReadError::readings) {
            if !notations.contains(&reading.notation) {
                notations.push(reading.notation);
            }
        }
        Self {
            rows: vec![OnceCell::new(); games.len()].into(),
            games: games.into(),
            notations,
            chosen: None,
        }
    }

    pub fn chosen(&self) -> Option<Notation> {
        self.chosen
    }

    pub fn in_notation(&self, chosen: Option<Notation>) -> Self {
        Self {
            chosen,
            rows: vec![OnceCell::new(); self.count()].into(),
            ..self.clone()
        }
    }

    pub fn row(&self, index: usize, describe: impl FnOnce() -> [String; 2]) -> &[String; 2] {
        self.rows[index].get_or_init(describe)
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// In the chosen notation, if it needs one.
    pub fn game(&self, index: usize) -> Result<&Record, &ReadError> {
        self.games[index].as_ref().or_else(|error| {
            let mut readings = error.readings().iter();
            let chosen = readings.find(|reading| Some(reading.notation) == self.chosen);
            chosen.map(|reading| &reading.record).ok_or(error)
        })
    }

    pub fn readable(&self) -> impl Iterator<Item = &Record> {
        (0..self.count()).filter_map(|index| self.game(index).ok())
    }
}

impl Start {
    pub fn viewing(record: &Record) -> Self {
        Self::View {
            table: Table::open(record),
            is_from_library: false,
        }
    }
}
