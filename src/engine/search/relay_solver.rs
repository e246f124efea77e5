//! Solves Relay outright. No full board lacks a line, so every position is either won or lost.

use super::{
    limits::{Halt, NodeBudget},
    pvs::guess,
    transpositions::{Entry, TranspositionTable},
};
use crate::{
    engine::{
        board::{
            grid::scramble,
            tactics::{Tactics, members},
        },
        eval::{bitboard::Bitboard, relay::Relay},
    },
    rules::Cell,
};

/// With this many pieces on the board, a search is over too soon to repay the network or the table.
const CAREFUL_PIECES: usize = 24;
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

    // 1. Rank the safe moves by how many safe replies they leave. One that leaves none wins.
    let mut queue = [(0, 0u8); Relay::CELLS];
    let mut queued = 0;
    for cell in members(position.safe_moves()) {
        budget.tick()?;
        let replies = position.after(cell, network).safe_moves();
        if replies == 0 {
            return Ok(Some(Cell::from_index(cell)));
        }
        queue[queued] = (COST_OF_REPLY * replies.count_ones() as i32, cell as u8);
        queued += 1;
    }
    let queue = &mut queue[..queued];

    // 2. Early in the game, ask the table, and let the network improve the order.
    let key = position.key() ^ KEY;
    let is_careful = queued > 1 && position.piece_count() < CAREFUL_PIECES;
    if is_careful {
        if let Some(entry) = table.get(key) {
            return Ok(entry.winning_move());
        }
        for (rank, cell) in queue.iter_mut() {
            let next = position.after(usize::from(*cell), network);
            *rank += guess(&next, network, budget)?;
        }
    }

    // 3. Look for a move after which the opponent has no winning one.
    queue.sort_unstable();
    let mut winning = None;
    for &(_, cell) in queue.iter() {
        let cell = usize::from(cell);
        if winning_move(&position.after(cell, network), table, budget)?.is_none() {
            winning = Some(Cell::from_index(cell));
            break;
        }
    }
    if is_careful {
        table.put(key, Entry::solved(winning));
    }
    Ok(winning)
}
