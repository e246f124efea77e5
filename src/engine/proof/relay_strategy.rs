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
    solve_relay(
        &Relay::of(position)?,
        table,
        &mut NodeBudget::new(Limits::new().nodes(nodes)),
    )
    .ok()?
}

/// Who wins from a position of Relay, once the checker has agreed, and what it took.
pub fn prove_relay(position: &Position) -> Result<(Player, Counts), Flaw> {
    let (table, mut counts) = (
        TranspositionTable::full_size(TABLE_BYTES),
        Counts::default(),
    );
    let mut advise = |position: &Position| winning_move(position, &table, u64::MAX);
    let winner = Player::at_ply(position.moves().len() + usize::from(advise(position).is_none()));
    check_tree(&mut position.clone(), winner, &mut advise, &mut counts)?;
    Ok((winner, counts))
}

pub(crate) fn find(board: Board) -> Option<Strategy> {
    let (table, mut entries) = (
        TranspositionTable::full_size(TABLE_BYTES),
        FxHashMap::default(),
    );
    let mut advise = |position: &Position| {
        // With nothing remembered, as in play.
        winning_move(
            position,
            &TranspositionTable::new(0),
            budgets::RELAY_SLOW_WIN,
        )
        .or_else(|| {
            let cell = winning_move(position, &table, u64::MAX)?;
            Some(*entries.entry(Strategy::in_order(position)).or_insert(cell))
        })
    };
    check_tree(
        &mut Position::new(board),
        Player::X,
        &mut advise,
        &mut Counts::default(),
    )
    .ok()?;
    Some(Strategy::new(board, entries))
}

pub(crate) fn check(strategy: &Strategy, on_entry: impl Fn()) -> Result<Counts, Flaw> {
    let (table, mut counts, mut entries) = (
        TranspositionTable::full_size(TABLE_BYTES / 8),
        Counts::default(),
        0,
    );
    let mut advise = |position: &Position| {
        let entry = strategy
            .move_in_order(position)
            .inspect(|_| (entries += 1, on_entry()).1);
        entry.or_else(|| winning_move(position, &table, budgets::RELAY_REPLAY_WIN))
    };
    check_tree(
        &mut Position::new(strategy.board()),
        Player::X,
        &mut advise,
        &mut counts,
    )?;
    Ok(Counts { entries, ..counts })
}
