//! Relay's strategy, and the values of its first moves. The solver advises, and the tree checker
//! believes none of it.

use rustc_hash::FxHashMap;

use super::{
    check::{Counts, Flaw},
    strategy::Strategy,
    tree_check::check_tree,
};
use crate::{
    engine::{
        budgets,
        eval::{bitboard::Bitboard, relay::Relay},
        search::{
            limits::{Limits, NodeBudget},
            relay_solver::solve_relay,
            transpositions::TranspositionTable,
        },
    },
    rules::{Board, Cell, Player, Position},
};

const TABLE_BYTES: usize = 128 << 20;

fn winning_move(position: &Position, table: &TranspositionTable, nodes: u64) -> Option<Cell> {
    let relay = Relay::of(position)?;
    let budget = &mut NodeBudget::new(Limits::new().nodes(nodes));
    solve_relay(&relay, table, budget).ok()?
}

/// Who wins from a position of Relay, once the checker has agreed, and what it took.
pub fn prove_relay(position: &Position) -> Result<(Player, Counts), Flaw> {
    let table = TranspositionTable::full_size(TABLE_BYTES);
    let mut advise = |position: &Position| winning_move(position, &table, u64::MAX);
    let winner = match advise(position) {
        Some(_) => position.turn(),
        None => position.turn().opponent(),
    };
    let mut counts = Counts::default();
    check_tree(&mut position.clone(), winner, &mut advise, &mut counts)?;
    Ok((winner, counts))
}

pub(crate) fn find(board: Board) -> Option<Strategy> {
    let table = TranspositionTable::full_size(TABLE_BYTES);
    let mut entries = FxHashMap::default();
    let mut advise = |position: &Position| {
        // A win that is quick to find with nothing remembered, as in play, needs no entry.
        let empty_table = TranspositionTable::new(0);
        if let Some(cell) = winning_move(position, &empty_table, budgets::RELAY_SLOW_WIN) {
            return Some(cell);
        }
        let cell = winning_move(position, &table, u64::MAX)?;
        Some(*entries.entry(Strategy::in_order(position)?).or_insert(cell))
    };
    let start = &mut Position::new(board);
    check_tree(start, Player::X, &mut advise, &mut Counts::default()).ok()?;
    Some(Strategy::new(board, entries))
}

pub(crate) fn check(strategy: &Strategy, on_entry: impl Fn()) -> Result<Counts, Flaw> {
    let table = TranspositionTable::full_size(TABLE_BYTES / 8);
    let mut entries = 0;
    let mut advise = |position: &Position| match strategy.move_in_order(position) {
        Some(cell) => {
            entries += 1;
            on_entry();
            Some(cell)
        }
        None => winning_move(position, &table, budgets::RELAY_REPLAY_WIN),
    };
    let start = &mut Position::new(strategy.board());
    let mut counts = Counts::default();
    check_tree(start, Player::X, &mut advise, &mut counts)?;
    Ok(Counts { entries, ..counts })
}
