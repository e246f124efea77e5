//! What the engine has to say about the game.

use crate::{
    engine::{
        Value,
        coach::{CellValue, Hint, Review},
    },
    rules::{Cell, Position},
};

#[derive(Default)]
pub struct Coach {
    pub is_analysing: bool,
    /// For the position on the table.
    pub values: Vec<CellValue>,
    pub hint: Option<Hint>,
    /// Whether a hint or a forced win is being looked for.
    pub is_looking: bool,
    /// For the whole game.
    pub review: Option<ReviewState>,
}

pub enum ReviewState {
    /// With the share done.
    Running(f32),
    Done(Review),
}

impl Coach {
    /// The quickest win, or the slowest loss, or else the best guess.
    pub fn best(&self) -> Option<&CellValue> {
        self.values.iter().max_by(|a, b| shade(a).total_cmp(&shade(b)))
    }

    /// From -1 to 1, with proofs well apart from guesses.
    pub fn shades(&self) -> Vec<(Cell, f32)> {
        self.values.iter().map(|value| (value.cell, shade(value))).collect()
    }
}

fn shade(value: &CellValue) -> f32 {
    let soonness = value.plies.map_or(0.0, |plies| 1.0 / plies.div_ceil(2).max(1) as f32);
    match value.value {
        Value::Win => 0.7 + 0.3 * soonness,
        Value::Loss => -0.7 - 0.3 * soonness,
        Value::Draw | Value::Unknown => 0.5 * value.score,
    }
}

/// "wins in 3", for the side that plays the cell.
pub fn value_in_words(value: &CellValue) -> String {
    let within = value.plies.map_or(String::new(), |plies| format!(" in {}", plies.div_ceil(2)));
    match value.value {
        Value::Win => format!("wins{within}"),
        Value::Loss => format!("loses{within}"),
        Value::Draw => "draws".to_owned(),
        Value::Unknown => format!("{:+.2}, a guess", value.score),
    }
}

/// Moves that are only being shown, over the position that they start from.
pub struct Variation {
    pub title: String,
    pub moves: Vec<Cell>,
    pub step: usize,
    pub position: Position,
}

impl Variation {
    /// With the first move on the board.
    pub fn new(title: String, start: &Position, moves: Vec<Cell>) -> Self {
        let mut variation = Self { title, moves, step: 0, position: start.clone() };
        variation.step_on();
        variation
    }

    pub fn step_on(&mut self) -> bool {
        let has_moved = self.moves.get(self.step).is_some_and(|&cell| self.position.play(cell).is_ok());
        self.step += usize::from(has_moved);
        has_moved
    }

    pub fn step_back(&mut self) {
        if self.step > 0 {
            self.step -= 1;
            self.position.undo();
        }
    }
}
