//! Which fair starts have been dealt, so that none comes again before the rest have had a turn.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::{
    engine::openings::fair_starts,
    record::cell_name,
    rules::{Board, Cell},
};

const NAME: &str = "openings.json";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dealt {
    version: u32,
    /// For each board and rules, its openings by their moves, with the latest last.
    dealt: BTreeMap<String, Vec<String>>,
}

impl Default for Dealt {
    fn default() -> Self {
        Self {
            version: VERSION,
            dealt: BTreeMap::new(),
        }
    }
}

impl Dealt {
    pub fn load(storage: &dyn Storage) -> Result<Self> {
        Ok(storage.read_json(NAME, VERSION)?.unwrap_or_default())
    }

    pub fn save(&self, storage: &dyn Storage) -> Result<()> {
        storage.write_json(NAME, self)
    }

    /// By lot from those that have never been dealt, or else the one that was dealt longest ago.
    pub fn next(&self, board: Board) -> Option<&'static [Cell]> {
        let dealt = self.dealt.get(&key(board)).map_or(&[][..], Vec::as_slice);
        let mut openings: Vec<&[Cell]> = fair_starts(board).collect();
        fastrand::shuffle(&mut openings);
        openings.into_iter().min_by_key(|opening| {
            let text = text(board, opening);
            dealt.iter().position(|known| *known == text)
        })
    }

    /// Returns whether it is one of the board's fair starts. No other is noted.
    pub fn note(&mut self, board: Board, opening: &[Cell]) -> bool {
        let is_fair_start = fair_starts(board).any(|known| known == opening);
        if is_fair_start {
            self.put_last(key(board), text(board, opening));
        }
        is_fair_start
    }

    /// Takes the other's word for the order of those that both have.
    pub fn absorb(&mut self, other: Self) {
        for (key, openings) in other.dealt {
            for opening in openings {
                self.put_last(key.clone(), opening);
            }
        }
    }

    fn put_last(&mut self, key: String, opening: String) {
        let dealt = self.dealt.entry(key).or_default();
        dealt.retain(|known| *known != opening);
        dealt.push(opening);
    }
}

fn key(board: Board) -> String {
    format!("{} {}", board.shape(), board.rules())
}

fn text(board: Board, opening: &[Cell]) -> String {
    let names = opening.iter().map(|&cell| cell_name(board.shape(), cell));
    names.collect::<Vec<_>>().join(" ")
}
