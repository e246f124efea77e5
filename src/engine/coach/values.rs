//! What each empty cell is worth.

use crate::{
    engine::{Engine, Limits, Value, judge::Purpose, limits::Meter},
    rules::{Cell, Position},
};

const FIRST_NODES: u64 = 256;

/// What playing a cell leads to, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct CellValue {
    pub cell: Cell,
    pub value: Value,
    /// The game ends within this many plies, this move included. "In N" is `plies.div_ceil(2)`.
    pub plies: Option<usize>,
    /// From -1 to 1, which are kept for a proven loss and a proven win.
    pub score: f32,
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
    let judge = engine.judge(position.board());
    let (mut game, mut meter) = (position.clone(), Meter::new(limits));
    let unknown = |cell| CellValue {
        cell,
        value: Value::Unknown,
        plies: None,
        score: 0.0,
    };
    let mut values: Vec<CellValue> = position.legal_moves().map(unknown).collect();
    let mut nodes = FIRST_NODES;
    loop {
        let mut round = values.clone();
        let mut has_more_to_find = false;
        for entry in round
            .iter_mut()
            .filter(|entry| entry.value == Value::Unknown)
        {
            if game.play(entry.cell).is_ok() {
                let reply =
                    meter.capped(nodes, |meter| judge.assess(&game, Purpose::Survey, meter));
                game.undo();
                let plies = reply.plies.map(|plies| plies + 1);
                *entry = CellValue {
                    value: reply.value.reversed(),
                    plies,
                    score: -reply.score,
                    ..*entry
                };
                has_more_to_find |=
                    reply.value == Value::Unknown && limits.depth != Some(reply.depth);
            }
        }
        // The guesses of a round that was cut short are from unequal searches, and would not
        // compare.
        let is_cut_short = meter.check().is_err();
        for (old, new) in values.iter_mut().zip(round) {
            if !is_cut_short || nodes == FIRST_NODES || new.value != Value::Unknown {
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
