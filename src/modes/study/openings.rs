//! The moves that are known in a position: from the proofs, the engine's measures and the library.

use std::cmp::Reverse;

use crate::{
    engine::{
        Value,
        arena::Tally,
        coach::{Known, KnownMove, Measure, known},
        likeness::key_of,
    },
    rules::Position,
    store::played_moves::PlayedMoves,
};

pub struct Opening {
    pub known: KnownMove,
    /// The mover's, in the library's games.
    pub results: Tally,
}

#[derive(Default)]
pub struct Openings {
    /// After the key of its position.
    known: Option<(u64, Known)>,
    /// Proven wins first, then the most played, then the best measured.
    pub moves: Vec<Opening>,
}

impl Openings {
    /// For the side to move.
    pub fn value(&self) -> Value {
        (self.known.as_ref()).map_or(Value::Unknown, |(_, known)| known.value)
    }

    /// `has_news` is whether the library's moves have changed.
    pub fn update(&mut self, position: &Position, played: &PlayedMoves, has_news: bool) {
        let key = key_of(position);
        let has_moved = self.known.take_if(|(known, _)| *known != key).is_some();
        if !has_moved && !has_news && self.known.is_some() {
            return;
        }
        let (_, known) = self.known.get_or_insert_with(|| (key, known(position)));
        let results = played.results(position);
        let with_results = |known: &KnownMove| {
            let mut total = Tally::default();
            for cell in &known.cells {
                total += results[cell.index()];
            }
            Opening {
                known: known.clone(),
                results: total,
            }
        };
        self.moves = known.moves.iter().map(with_results).collect();
        // That every move loses is said once, and not of each.
        let is_lost = known.value == Value::Loss;
        self.moves.retain(|it| {
            let is_proven = it.known.value != Value::Unknown && !is_lost;
            is_proven || it.known.measure.is_some() || it.results.games() > 0
        });
        self.moves.sort_by_key(|it| {
            let hundredths = it.known.measure.map(|measure| match measure {
                Measure::Book(score) | Measure::SelfPlay(score) => (100.0 * score).round() as i32,
            });
            Reverse((it.known.value == Value::Win, it.results.games(), hundredths))
        });
    }
}
