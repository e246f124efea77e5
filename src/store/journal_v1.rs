//! Reading version 1 of the journal, in which games had no ids.
//!
//! There a game is called by its date, its time and its first player's name. Two results under one
//! such name are one game ended twice only if the name has both a date and a time, and the board,
//! the level and the players are the same too. Any others are different games, and each counts.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::journal::Standing;

/// Leaves a page of any other version alone.
pub(super) fn migrate(page: &mut Value) {
    if page["version"] != 1 {
        return;
    }
    page["version"] = json!(2);
    for note in page["notes"].as_array_mut().into_iter().flatten() {
        migrate_game(note);
    }
}

fn migrate_game(note: &mut Value) {
    let (Some(name), Some(lead)) = (note["game"].as_str(), note["lead"].as_i64()) else {
        return;
    };
    let has_date_and_time = name.split(' ').take(2).all(|part| !part.is_empty());
    let mut players: Vec<&str> = (0..2).filter_map(|it| note["names"][it].as_str()).collect();
    players.sort_unstable();
    let id = if has_date_and_time {
        json!([name, note["board"], note["rules"], note["level"], players])
    } else {
        json!([name, note["at"]])
    };
    note["game"] = json!(id.to_string());
    note["result"] = json!(match lead.cmp(&0) {
        Ordering::Greater => Standing::Won,
        Ordering::Equal => Standing::Drew,
        Ordering::Less => Standing::Lost,
    });
}
