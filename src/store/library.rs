//! Past games: a folder of ordinary game files.
//!
//! A file is named for when it was added and for the FNV-1a hash of its text, so the list comes
//! from names alone, in order, and a game is never added twice. Players' names play no part in a
//! path.

use std::hash::Hasher;

use anyhow::{Context, Result};

use super::Storage;
use crate::{game::Table, record::Record};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(String);

/// Newest first.
pub fn list(storage: &dyn Storage) -> Vec<GameId> {
    let names = storage
        .list("games")
        .into_iter()
        .filter(|name| name.ends_with(".htac"));
    let mut games: Vec<GameId> = names.map(|name| GameId(format!("games/{name}"))).collect();
    games.sort_unstable_by(|a, b| b.cmp(a));
    games
}

/// A game that was abandoned after a move or two is not.
pub fn is_worth_keeping(table: &Table) -> bool {
    let game = &table.game;
    game.moves().len()
        > if game.result().is_some() {
            0
        } else {
            game.first_step() + 2
        }
}

pub fn add(storage: &dyn Storage, record: &Record) -> Result<()> {
    if !is_worth_keeping(&Table::open(record.clone())) {
        return Ok(());
    }
    let (text, mut hasher, games) = (record.to_string(), fnv::FnvHasher::default(), list(storage));
    hasher.write(text.as_bytes());
    let ending = format!("-{:016x}.htac", hasher.finish());
    // The newest may have been named by another hash, in a release whose last game is still on
    // screen.
    let is_newest = || {
        games
            .first()
            .is_some_and(|game| load(storage, game).is_ok_and(|newest| newest == *record))
    };
    if games.iter().any(|game| game.0.ends_with(&ending)) || is_newest() {
        return Ok(());
    }
    storage.write_game(
        &format!(
            "games/{}{ending}",
            jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S%3f")
        ),
        &text,
    )
}

pub fn load(storage: &dyn Storage, game: &GameId) -> Result<Record> {
    storage.read_game(&game.0)?.context("it has been deleted")
}

pub fn delete(storage: &dyn Storage, game: &GameId) -> Result<()> {
    storage.remove(&game.0)
}
