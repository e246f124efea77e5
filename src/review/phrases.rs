//! The parts that a review's sentences are made of.

use crate::{
    engine::{
        Value,
        coach::{Appraisal, Length, NoPuzzle, PuzzleLength},
    },
    game::Names,
    record::cell_name,
    rules::{Cell, Position},
};

/// For the moves of one position.
pub(super) struct Phrases<'a> {
    pub(super) position: &'a Position,
    pub(super) names: &'a Names,
}

impl Phrases<'_> {
    pub(super) fn mover(&self) -> &str {
        self.names.of(self.position.turn())
    }

    pub(super) fn opponent(&self) -> &str {
        self.names.of(self.position.turn().opponent())
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        cell_name(self.position.board().shape(), cell)
    }

    /// "a win in 3, starting at 141"
    pub(super) fn win(&self, length: Option<Length>, first: Option<Cell>) -> String {
        let win = match length {
            Some(length) => format!("a win {length}"),
            None => "a forced win".to_owned(),
        };
        match first.map(|cell| self.name(cell)) {
            Some(name) if length.is_some_and(|length| length.moves == 1) => {
                format!("{win}, at {name}")
            }
            Some(name) => format!("{win}, starting at {name}"),
            None => win,
        }
    }

    /// The mover's win that begins with this move.
    pub(super) fn win_by(&self, appraisal: &Appraisal) -> String {
        self.win(appraisal.length, Some(appraisal.cell))
    }

    /// The opponent's win after this move.
    pub(super) fn win_against(&self, appraisal: &Appraisal) -> String {
        self.win(appraisal.length, appraisal.sequel.first().copied())
    }

    /// The end of a sentence about a move: "141 *allows Bo a win in 3, starting at 222*".
    pub(super) fn result(&self, appraisal: &Appraisal) -> String {
        match (appraisal.value, appraisal.length) {
            (Value::Win, Some(length)) => format!("wins {length}"),
            (Value::Win, None) => "wins with best play".to_owned(),
            (Value::Loss, Some(Length { moves: 0, .. })) => "loses on the spot".to_owned(),
            (Value::Loss, _) => {
                format!("allows {} {}", self.opponent(), self.win_against(appraisal))
            }
            (Value::Draw, _) => "draws with best play".to_owned(),
            (Value::Unknown, _) => "allows no win that the engine can find".to_owned(),
        }
    }
}

/// Whether a missed win makes a puzzle, and if not, why.
pub fn about_puzzle(puzzle: PuzzleLength) -> String {
    match puzzle {
        Ok(moves) => format!("It makes a puzzle: win in {moves}."),
        Err(NoPuzzle::Rules) => "It makes no puzzle: there are none under these rules.".to_owned(),
        Err(NoPuzzle::TooLong { most }) => {
            format!("It makes no puzzle: on this board they stop at a win in {most}.")
        }
        Err(NoPuzzle::NotARun { most }) => format!(
            "It makes no puzzle: on this board the fastest win must be a run of threats, of at \
             most {most} moves."
        ),
        Err(NoPuzzle::Unsettled) => {
            "It makes no puzzle: the engine could not prove which win is fastest.".to_owned()
        }
        Err(NoPuzzle::Repeated) => "An earlier miss of the same move is its puzzle.".to_owned(),
    }
}
