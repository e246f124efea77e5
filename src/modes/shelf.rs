//! The library as it is listed. Only rows that have been on screen are read.

use std::collections::HashMap;

use super::{
    Dialog, Shared,
    local::Local,
    parts::{board_title, one_line},
};
use crate::{
    game::Table,
    record::{Record, result_text},
    rules::Player,
    store::library::{self, GameId},
};

const UNREADABLE: &str = "The library could not be read";

#[derive(Default)]
pub struct Shelf {
    pub games: Vec<GameId>,
    pub summaries: HashMap<GameId, Summary>,
}

#[derive(Default)]
pub struct Summary {
    pub title: String,
    pub detail: String,
    pub result: &'static str,
}

pub fn open(shared: &mut Shared) {
    (shared.shelf.summaries, shared.dialog) = (HashMap::new(), Some(Dialog::Library(None)));
    shared.fetch(UNREADABLE, |storage, _| Ok(library::list(storage)), |shared, games| shared.shelf.games = games);
}

pub fn summarise(game: GameId, shared: &mut Shared) {
    shared.shelf.summaries.insert(game.clone(), Summary::default());
    let show = |shared: &mut Shared, (summary, game)| _ = shared.shelf.summaries.insert(game, summary);
    shared.fetch(UNREADABLE, move |storage, _| Ok((summary(library::load(storage, &game)), game)), show);
}

pub fn replay(game: GameId, shared: &mut Shared) {
    let open = |shared: &mut Shared, table: Table| {
        shared.borrowed = Some(table.full_record());
        shared.follow_ups.push(Local::open(table));
    };
    shared.fetch(UNREADABLE, move |storage, _| library::load(storage, &game).map(Table::open), open);
}

pub fn delete(game: GameId, shared: &mut Shared) {
    (shared.dialog, shared.borrowed) = (Some(Dialog::Library(None)), None);
    let forget = |shared: &mut Shared, game| shared.shelf.games.retain(|other| *other != game);
    shared.fetch("The game could not be deleted", move |from, _| library::delete(from, &game).map(|()| game), forget);
}

fn summary(record: anyhow::Result<Record>) -> Summary {
    let table = match record {
        Ok(record) => Table::open(record),
        Err(error) => return Summary { title: "Unreadable game".into(), detail: error.to_string(), result: "" },
    };
    let [x, o] = Player::BOTH.map(|side| one_line(&table.final_player(side).name));
    let (board, moves) = (board_title(table.game.setup().board()), table.game.moves().len());
    let date = table.tag("Date").map_or(String::new(), |date| format!("{} · ", one_line(date)));
    let detail = format!("{date}{board} · {moves} move{}", if moves == 1 { "" } else { "s" });
    let result = table.game.result().map_or("unfinished", |(outcome, _)| result_text(Some(outcome)));
    Summary { title: format!("{x}  v  {o}"), detail, result }
}
