//! How the library's games went on from each position.

use std::collections::BTreeMap;

use super::{
    Storage,
    library::{self, Entry},
};
use crate::{
    engine::{
        arena::Tally,
        likeness::{images, keyed_moves},
    },
    game::{Origin, Table},
    rules::{Cell, Outcome, Player, Position},
};

/// Later positions are hardly ever reached twice, and would take most of the memory.
pub const MOST_PLIES: usize = 30;
// A play is packed into 64 bits. From the lowest: the result, the cell, and the rest of the key.
const RESULT_BITS: u32 = 2;
const CELL_BITS: u32 = 10;
const DETAILS: u64 = (1 << (RESULT_BITS + CELL_BITS)) - 1;
const OUTCOMES: [Outcome; 3] = [
    Outcome::Win(Player::X),
    Outcome::Win(Player::O),
    Outcome::Draw,
];

/// A position, the move that was made in it, and how that game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play(u64);

/// A position's plays lie side by side, so a look-up takes no longer in a larger library, but for
/// the depth of the tree.
#[derive(Default)]
pub struct PlayedMoves(BTreeMap<Play, u32>);

impl PlayedMoves {
    pub fn add(&mut self, plays: &[Play]) {
        for &play in plays {
            *self.0.entry(play).or_default() += 1;
        }
    }

    /// The mover's results after each cell, by its index. Games that were played turned or mirrored
    /// count too.
    pub fn results(&self, position: &Position) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); position.board().shape().cell_count()];
        for image in images(position) {
            let first = image.key & !DETAILS;
            let mut plays = self.0.range(Play(first)..=Play(first | DETAILS)).peekable();
            if plays.peek().is_none() {
                continue;
            }
            let originals = image.originals();
            for (&Play(bits), &count) in plays {
                let index = ((bits & DETAILS) >> RESULT_BITS) as usize;
                let outcome = OUTCOMES[(bits % (1 << RESULT_BITS)) as usize];
                if let Some(cell) = originals.get(index) {
                    tallies[cell.index()].record_many(outcome, position.turn(), count);
                }
            }
        }
        tallies
    }
}

/// `None` while the game has no result, since it may yet get one. A study, or a copy of another
/// game, has no plays.
pub fn plays_in(table: &Table) -> Option<Vec<Play>> {
    if matches!(table.info.origin, Origin::Study | Origin::Copy) {
        return Some(Vec::new());
    }
    let (outcome, _) = table.game.first_result()?;
    let result = OUTCOMES.iter().position(|&it| it == outcome)? as u64;
    let game = table.game.as_played();
    let pack = |(key, cell): (u64, Cell)| {
        Play((key & !DETAILS) | (cell.index() as u64) << RESULT_BITS | result)
    };
    let moves = keyed_moves(game.position()).into_iter();
    Some(moves.take(MOST_PLIES).map(pack).collect())
}

/// Those of the entries that are done with, each with its plays.
pub fn read(storage: &dyn Storage, entries: Vec<Entry>) -> Vec<(Entry, Vec<Play>)> {
    let read_one = |entry: Entry| {
        let plays = plays_in(&library::load(storage, &entry).ok()?)?;
        Some((entry, plays))
    };
    entries.into_iter().filter_map(read_one).collect()
}
