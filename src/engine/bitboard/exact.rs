//! Solves Relay outright. No full board lacks a line, so every position is either won or lost.

use super::{
    field::{Field, members},
    pvs::Pvs,
    relay::Relay,
};
use crate::{
    engine::{
        grid::scramble,
        limits::{Halt, Meter},
        transpositions::{Bound, Entry, Transpositions},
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
pub(in crate::engine) fn solve(
    field: &Relay,
    table: &Transpositions,
    meter: &mut Meter,
) -> Result<Option<Cell>, Halt> {
    match members(field.wins()).next() {
        Some(win) => Ok(Some(Cell::from_index(win))),
        None => winning_move(field, table, meter),
    }
}

fn winning_move(
    field: &Relay,
    table: &Transpositions,
    meter: &mut Meter,
) -> Result<Option<Cell>, Halt> {
    let network = Relay::built_in();
    let (mut queue, mut queued) = ([(0, 0u8); Relay::CELLS], 0);
    for cell in members(field.safe_moves()) {
        meter.tick()?;
        match field.after(cell, network).safe_moves() {
            0 => return Ok(Some(Cell::from_index(cell))),
            replies => queue[queued] = (COST_OF_REPLY * replies.count_ones() as i32, cell as u8),
        }
        queued += 1;
    }
    let (queue, key) = (&mut queue[..queued], field.key() ^ KEY);
    let is_careful = queued > 1 && field.plies() < CAREFUL_PLIES;
    if is_careful {
        if let Some(entry) = table.get(key) {
            return Ok((entry.score > 0).then_some(entry.best));
        }
        for (rank, cell) in queue.iter_mut() {
            *rank +=
                Pvs::new(network, table, meter, 0).guess(&field.after((*cell).into(), network))?;
        }
    }
    queue.sort_unstable();
    let mut winning = None;
    for cell in queue.iter().map(|&(_, cell)| usize::from(cell)) {
        if winning_move(&field.after(cell, network), table, meter)?.is_none() {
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
