//! Solves Relay outright. No full board lacks a line, so every position is either won or lost.

use super::{
    limits::{Halt, NodeBudget},
    pvs::Pvs,
    transpositions::{Bound, Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::grid::scramble,
        eval::{
            bitboard::{Bitboard, members},
            relay::Relay,
        },
    },
    rules::Cell,
};

/// Later than this, a search is over too soon to repay the network or the table.
const CAREFUL_PLIES: usize = 24;
/// What each safe reply costs a move's rank, in the network's units: a narrow proof is a quick one.
const COST_OF_REPLY: i32 = 15;
/// Keeps these results apart from alpha-beta's, in the same table.
const KEY: u64 = scramble(0);

/// A winning move, or `None` if the side to move loses. The game must not be over.
pub(crate) fn solve_relay(
    position: &Relay,
    table: &TranspositionTable,
    budget: &mut NodeBudget,
) -> Result<Option<Cell>, Halt> {
    match members(position.wins()).next() {
        Some(win) => Ok(Some(Cell::from_index(win))),
        None => winning_move(position, table, budget),
    }
}

fn winning_move(
    position: &Relay,
    table: &TranspositionTable,
    budget: &mut NodeBudget,
) -> Result<Option<Cell>, Halt> {
    let network = Relay::built_in();
    let (mut queue, mut queued) = ([(0, 0u8); Relay::CELLS], 0);
    for cell in members(position.safe_moves()) {
        budget.tick()?;
        match position.after(cell, network).safe_moves() {
            0 => return Ok(Some(Cell::from_index(cell))),
            replies => queue[queued] = (COST_OF_REPLY * replies.count_ones() as i32, cell as u8),
        }
        queued += 1;
    }
    let (queue, key) = (&mut queue[..queued], position.key() ^ KEY);
    let is_careful = queued > 1 && position.plies() < CAREFUL_PLIES;
    if is_careful {
        if let Some(entry) = table.get(key) {
            return Ok((entry.score > 0).then_some(entry.best));
        }
        for (rank, cell) in queue.iter_mut() {
            *rank += Pvs::new(network, table, budget, 0)
                .guess(&position.after((*cell).into(), network))?;
        }
    }
    queue.sort_unstable();
    let mut winning = None;
    for cell in queue.iter().map(|&(_, cell)| usize::from(cell)) {
        if winning_move(&position.after(cell, network), table, budget)?.is_none() {
            winning = Some(Cell::from_index(cell));
            break;
        }
    }
    if is_careful {
        let (score, best) = (winning.is_some().into(), winning.unwrap_or_default());
        table.put(
            key,
            Entry {
                score,
                bound: Bound::Exact,
                depth: 0,
                best,
            },
        );
    }
    Ok(winning)
}
