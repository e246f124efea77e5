//! The library as it is listed. It is read a batch at a time, newest first, while its dialog is
//! open.

use super::{
    Dialog, Shared,
    local::Local,
    parts::{board_title, one_line, shown_name},
};
use crate::{
    game::Table,
    record::Record,
    rules::{Board, Outcome, Player, Position},
    store::{
        Autosave, Storage,
        library::{self, GameId},
    },
};

const UNREADABLE: &str = "The library could not be read";
/// A browser reads between frames, so a batch must take well under one.
const BATCH: usize = 200;

#[derive(Default)]
pub struct Shelf {
    /// A game that cannot be read is listed with the reason.
    pub games: Vec<(GameId, Result<Summary, String>)>,
    /// Oldest first.
    unread: Vec<GameId>,
    is_reading: bool,
}

pub struct Summary {
    pub title: String,
    pub detail: String,
    pub outcome: Option<Outcome>,
    pub position: Position,
    /// X's and O's, in lower case.
    names: [String; 2],
}

/// What is set in the library's dialog.
#[derive(Clone, Default, PartialEq)]
pub struct Browsing {
    /// The game whose deletion is being confirmed.
    pub doomed: Option<GameId>,
    pub board: Option<Board>,
    pub player: String,
    /// `Some(None)` is unfinished. When a player is named, X's win stands for theirs and O's for
    /// their loss.
    pub outcome: Option<Option<Outcome>>,
}

impl Shelf {
    pub fn is_whole(&self) -> bool {
        !self.is_reading && self.unread.is_empty()
    }

    pub fn matching(&self, browsing: &Browsing) -> Vec<&(GameId, Result<Summary, String>)> {
        let name = browsing.player.trim().to_lowercase();
        let fits_as = |game: &Summary, side: Player| {
            let outcome = match game.outcome {
                Some(Outcome::Win(winner)) if side == Player::O && !name.is_empty() => {
                    Some(Outcome::Win(winner.opponent()))
                }
                outcome => outcome,
            };
            game.names[side.index()].contains(&name)
                && browsing.outcome.is_none_or(|wanted| wanted == outcome)
        };
        let fits = |game: &Summary| {
            browsing.board.is_none_or(|it| it == game.position.board())
                && Player::BOTH.iter().any(|&it| fits_as(game, it))
        };
        let is_unfiltered =
            name.is_empty() && browsing.board.is_none() && browsing.outcome.is_none();
        self.games
            .iter()
            .filter(|(_, game)| game.as_ref().map_or(is_unfiltered, fits))
            .collect()
    }
}

pub fn open(shared: &mut Shared) {
    shared.shelf = Shelf {
        is_reading: true,
        ..Shelf::default()
    };
    shared.dialog = Some(Dialog::Library(Browsing::default()));
    let begin = |shared: &mut Shared, games: Vec<GameId>| {
        shared.shelf = Shelf {
            unread: games.into_iter().rev().collect(),
            ..Shelf::default()
        };
        read_more(shared);
    };
    shared.fetch(UNREADABLE, |storage, _| Ok(library::list(storage)), begin);
}

pub fn read_more(shared: &mut Shared) {
    let shelf = &mut shared.shelf;
    if shelf.is_reading || shelf.unread.is_empty() {
        return;
    }
    shelf.is_reading = true;
    let batch = shelf
        .unread
        .split_off(shelf.unread.len().saturating_sub(BATCH));
    let take = |shared: &mut Shared, games: Vec<(GameId, Result<Summary, String>)>| {
        shared.shelf.games.extend(games);
        shared.shelf.is_reading = false;
    };
    let read = move |storage: &dyn Storage, _: &mut Autosave| {
        let summarise = |game: GameId| {
            let read = library::load(storage, &game)
                .map(summary)
                .map_err(|error| format!("{error:#}"));
            (game, read)
        };
        Ok(batch.into_iter().rev().map(summarise).collect())
    };
    shared.fetch(UNREADABLE, read, take);
}

pub fn replay(game: GameId, shared: &mut Shared) {
    let open = |shared: &mut Shared, table: Table| {
        shared.borrowed = Some(table.full_record());
        shared.follow_ups.push(Local::open(table));
    };
    shared.fetch(
        UNREADABLE,
        move |storage, _| library::load(storage, &game).map(Table::open),
        open,
    );
}

pub fn delete(game: GameId, shared: &mut Shared) {
    shared.borrowed = None;
    let forget = |shared: &mut Shared, game| shared.shelf.games.retain(|(other, _)| *other != game);
    shared.fetch(
        "The game could not be deleted",
        move |from, _| library::delete(from, &game).map(|()| game),
        forget,
    );
}

fn summary(record: Record) -> Summary {
    let table = Table::open(record);
    let names = Player::BOTH.map(|side| shown_name(table.final_player(side)));
    let (board, moves) = (
        board_title(table.game.setup().board()),
        table.game.moves().len(),
    );
    let date = table
        .tag("Date")
        .map_or(String::new(), |date| format!(" · {}", one_line(date)));
    Summary {
        title: format!("{}  v  {}", names[0], names[1]),
        detail: format!(
            "{board} · {moves} move{}{date}",
            if moves == 1 { "" } else { "s" }
        ),
        outcome: table.game.result().map(|(outcome, _)| outcome),
        position: table.game.last_position(),
        names: names.map(|name| name.to_lowercase()),
    }
}
