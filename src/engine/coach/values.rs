//! What each empty cell is worth.

use std::fmt;

use super::length::Length;
use crate::{
    engine::{
        budgets,
        play::{engine::Engine, purpose::Purpose},
        search::{
            analysis::{Analysis, Value},
            limits::{Limits, NodeBudget},
        },
    },
    rules::{Cell, Position},
};

/// What playing a cell leads to, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct CellValue {
    pub cell: Cell,
    pub value: Value,
    /// The game ends within this many plies, this move included.
    pub plies: Option<usize>,
    pub plies_are_exact: bool,
    /// From -1 to 1, which are kept for a proven loss and a proven win.
    pub score: f32,
}

impl CellValue {
    /// A win counts this move, and a loss only the opponent's.
    pub fn length(&self) -> Option<Length> {
        Length::of(&Analysis {
            plies: self.plies,
            plies_are_exact: self.plies_are_exact,
            ..Analysis::new(self.value, None)
        })
    }
}

/// "wins in 3"
impl fmt::Display for CellValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value, self.length()) {
            (Value::Win, Some(length)) => write!(f, "wins {length}"),
            (Value::Win, None) => f.write_str("wins"),
            (Value::Loss, Some(Length { moves: 0, .. })) => f.write_str("loses on the spot"),
            (Value::Loss, Some(length)) => write!(f, "loses {length}"),
            (Value::Loss, None) => f.write_str("loses"),
            (Value::Draw, _) => f.write_str("draws"),
            (Value::Unknown, _) => write!(f, "{:+.2}, a guess", self.score),
        }
    }
}

/// Every legal move's value, in order of index. Ends when all are proven or a limit is met.
///
/// The cells are searched in rounds, each four times as deep in nodes as the last, and `on_round`
/// sees every round.
pub fn cell_values(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
    mut on_round: impl FnMut(&[CellValue]),
) -> Vec<CellValue> {
    let searcher = engine.searcher(position.board());
    let mut game = position.clone();
    let mut budget = NodeBudget::new(limits);
    let unknown = |cell| CellValue {
        cell,
        value: Value::Unknown,
        plies: None,
        plies_are_exact: false,
        score: 0.0,
    };
    let mut values: Vec<CellValue> = position.legal_moves().map(unknown).collect();
    let mut nodes = budgets::CELL_VALUE_FIRST_ROUND;
    loop {
        // 1. Search each move whose value is not yet proven, or not yet counted.
        let mut round = values.clone();
        let mut has_more_to_find = false;
        for entry in &mut round {
            let may_get_count = !entry.plies_are_exact && nodes <= budgets::CELL_VALUE_COUNT;
            if entry.value != Value::Unknown && !may_get_count {
                continue;
            }
            game.play(entry.cell).expect("the move is legal");
            let reply = budget.capped(nodes, |budget| {
                searcher.assess(&game, Purpose::Survey, budget)
            });
            game.undo();
            if entry.value == Value::Unknown || reply.plies.is_some() {
                entry.value = reply.value.reversed();
                entry.plies = reply.plies.map(|plies| plies + 1);
                entry.plies_are_exact = reply.plies_are_exact;
                entry.score = -reply.score;
            }
            has_more_to_find |= match entry.value {
                Value::Unknown => limits.depth != Some(reply.depth),
                _ => may_get_count && !entry.plies_are_exact,
            };
        }

        // 2. Keep the results. The guesses of a round that was cut short are from unequal searches,
        //    and would not compare, so they are kept only if there are no others.
        let is_cut_short = budget.check().is_err();
        let keeps_guesses = !is_cut_short || nodes == budgets::CELL_VALUE_FIRST_ROUND;
        for (old, new) in values.iter_mut().zip(round) {
            if keeps_guesses || new.value != Value::Unknown {
                *old = new;
            }
        }
        on_round(&values);
        if is_cut_short || !has_more_to_find {
            return values;
        }
        nodes = nodes.saturating_mul(4);
    }
}
