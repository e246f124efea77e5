//! What the built-in files say of a position's moves, with no search.

use crate::{
    engine::{
        board::likeness::{all_images, images, key_of, move_classes},
        play::{book::Book, level::Level, openings, swap::FirstMoves},
        proof::{
            standing::{Standing, standing},
            strategy::{Strategy, moves_from_empty_board},
        },
        search::analysis::Value,
    },
    rules::{Cell, Player, Position},
};

/// A figure that proves nothing, for the side that plays the move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The opening book's score, from -1 to 1.
    Book(f32),
    /// The share of the points when level 5 played itself from there.
    SelfPlay(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnownMove {
    /// They are the same by symmetry.
    pub cells: Vec<Cell>,
    /// For the side that plays it.
    pub value: Value,
    pub measure: Option<Measure>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    /// For the side to move.
    pub value: Value,
    /// Every legal move, whether or not anything is known of it.
    pub moves: Vec<KnownMove>,
}

pub fn known(position: &Position) -> Known {
    let (value, winning) = by_strategy(position);
    let with_value = |cells: Vec<Cell>| KnownMove {
        value: match value {
            Value::Loss => Value::Loss,
            _ if cells.iter().any(|&cell| Some(cell) == winning) => Value::Win,
            _ => Value::Unknown,
        },
        cells,
        measure: None,
    };
    let moves = move_classes(position).into_iter().map(with_value).collect();
    let mut known = Known { value, moves };
    known.add_first_moves(position);
    known.add_fair_starts(position);
    known.add_book(position);
    known
}

impl Known {
    fn with(&mut self, cell: Cell) -> Option<&mut KnownMove> {
        self.moves.iter_mut().find(|it| it.cells.contains(&cell))
    }

    fn add_first_moves(&mut self, position: &Position) {
        let Some(first_moves) = FirstMoves::built_in(position.board()) else {
            return;
        };
        let value_for_first = |winner: Option<Player>| match winner {
            Some(Player::X) => Value::Win,
            Some(Player::O) => Value::Loss,
            None => Value::Unknown,
        };
        match moves_from_empty_board(position) {
            Some([]) => {
                for first in &first_moves.moves {
                    let Some(known) = self.with(first.cells[0]) else {
                        continue;
                    };
                    let share = first.score(Level::STRONGEST) as f32 / 100.0;
                    known.measure = Some(Measure::SelfPlay(share));
                    if first.winner.is_some() {
                        known.value = value_for_first(first.winner);
                    }
                }
            }
            Some(&[first]) if self.value == Value::Unknown => {
                let winner = first_moves.of(first).and_then(|first| first.winner);
                self.value = value_for_first(winner).reversed();
                if self.value == Value::Loss {
                    for known in &mut self.moves {
                        known.value = Value::Loss;
                    }
                }
            }
            _ => {}
        }
    }

    fn add_fair_starts(&mut self, position: &Position) {
        let Some(openings) = openings::built_in(position.board()) else {
            return;
        };
        let images = images(position);
        for (moves, tally) in &openings.fair {
            if let Some((last, earlier)) = moves.split_last()
                && earlier.len() == position.piece_count()
                && let Ok(before) = Position::from_moves(position.board(), earlier)
                && let key = key_of(&before)
                && let Some(image) = images.iter().find(|image| image.key == key)
                && let Some(known) = self.with(image.originals()[last.index()])
            {
                let share = match position.turn() {
                    Player::X => tally.score(),
                    Player::O => 1.0 - tally.score(),
                };
                known.measure = Some(Measure::SelfPlay(share as f32));
            }
        }
    }

    fn add_book(&mut self, position: &Position) {
        let Some(book) = Book::built_in(position.board()) else {
            return;
        };
        for (cell, hundredths) in book.replies(position) {
            if let Some(known) = self.with(cell) {
                known.measure = Some(Measure::Book(f32::from(hundredths) / 100.0));
            }
        }
    }
}

/// The position's value, and a move that wins it.
fn by_strategy(position: &Position) -> (Value, Option<Cell>) {
    let strategy = Strategy::built_in(position.board());
    let Some(strategy) = strategy.filter(|_| position.outcome().is_none()) else {
        return (Value::Unknown, None);
    };
    if strategy.is_ordered() {
        return by_ordered_strategy(strategy, position);
    }
    match standing(strategy, position) {
        Some(Standing::WonBy(cell)) => (Value::Win, Some(cell)),
        Some(Standing::WonByRun) => (Value::Win, None),
        Some(Standing::Lost) => (Value::Loss, None),
        Some(Standing::Running | Standing::Blocking) | None => (Value::Unknown, None),
    }
}

/// Such a strategy lists one image of each game, so every image is tried.
fn by_ordered_strategy(strategy: &Strategy, position: &Position) -> (Value, Option<Cell>) {
    let Some(moves) = moves_from_empty_board(position) else {
        return (Value::Unknown, None);
    };
    for image in all_images(position) {
        let moves: Vec<Cell> = moves.iter().map(|&cell| image.of(cell)).collect();
        let Ok(mut game) = Position::from_moves(position.board(), &moves) else {
            continue;
        };
        if let Some(cell) = strategy.move_in_order(&game) {
            return (Value::Win, Some(image.originals()[cell.index()]));
        }
        if game
            .undo()
            .is_some_and(|last| strategy.move_in_order(&game) == Some(last))
        {
            return (Value::Loss, None);
        }
    }
    (Value::Unknown, None)
}
