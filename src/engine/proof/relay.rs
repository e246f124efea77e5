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
        bitboard::{Field, Relay, solve},
        limits::{Limits, Meter},
        transpositions::Transpositions,
    },
    rules::{Board, Cell, Player, Position},
};

/// A win that takes more nodes than this to find is an entry, so that play never has to search for
/// long.
const SLOW_NODES: u64 = 1_500;
/// The replay allows far more, since what the table holds changes how long a search takes.
const QUICK_NODES: u64 = 100 * SLOW_NODES;
const TABLE_BYTES: usize = 128 << 20;

fn winning_move(position: &Position, table: &Transpositions, nodes: u64) -> Option<Cell> {
    solve(
        &Relay::of(position)?,
        table,
        &mut Meter::new(Limits::new().nodes(nodes)),
    )
    .ok()?
}

/// Who wins from a position of Relay, once the checker has agreed, and what it took.
pub fn prove_relay(position: &Position) -> Result<(Player, Counts), Flaw> {
    let (table, mut counts) = (Transpositions::full_size(TABLE_BYTES), Counts::default());
    let mut advise = |position: &Position| winning_move(position, &table, u64::MAX);
    let winner = Player::at_ply(position.moves().len() + usize::from(advise(position).is_none()));
    check_tree(&mut position.clone(), winner, &mut advise, &mut counts)?;
    Ok((winner, counts))
}

pub(super) fn find_strategy(board: Board) -> Option<Strategy> {
    let (table, mut entries) = (Transpositions::full_size(TABLE_BYTES), FxHashMap::default());
    let mut advise = |position: &Position| {
        // With nothing remembered, as in play.
        winning_move(position, &Transpositions::new(0), SLOW_NODES).or_else(|| {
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

pub(super) fn replay(strategy: &Strategy, on_entry: impl Fn()) -> Result<Counts, Flaw> {
    let (table, mut counts, mut entries) = (
        Transpositions::full_size(TABLE_BYTES / 8),
        Counts::default(),
        0,
    );
    let mut advise = |position: &Position| {
        let entry = strategy
            .move_in_order(position)
            .inspect(|_| (entries += 1, on_entry()).1);
        entry.or_else(|| winning_move(position, &table, QUICK_NODES))
    };
    check_tree(
        &mut Position::new(strategy.board()),
        Player::X,
        &mut advise,
        &mut counts,
    )?;
    Ok(Counts { entries, ..counts })
}
