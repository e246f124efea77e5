//! The dialogs, each with whatever has been typed into it.

use std::collections::HashMap;

use super::{GameForm, OnlineForm, board_title, one_line};
use crate::{
    record::{Record, result_text},
    rules::Shape,
    store::GameId,
    table::Setup,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Settings,
    NewGame(GameForm),
    Online(OnlineForm),
    /// With the board whose puzzles are listed.
    Puzzles(Shape),
    ConfirmRestart,
    ConfirmResign,
    ConfirmStopHosting,
    /// With the game whose deletion waits to be confirmed.
    Library(Option<GameId>),
    Path(PathPrompt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    OpenGame,
    SaveGame,
    Png,
    Gif,
}

impl FileKind {
    pub fn title(self) -> &'static str {
        ["Open a game", "Save the game as", "Export the view as PNG", "Export the game as GIF"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["htac", "htac", "png", "gif"][self as usize]
    }
}

/// Stands in where the system has no file dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct PathPrompt {
    pub kind: FileKind,
    pub path: String,
    pub would_replace: bool,
}

/// The library's list. Only rows that have been on screen are read from disk.
pub struct Shelf {
    pub games: Vec<GameId>,
    pub summaries: HashMap<GameId, Summary>,
}

pub struct Summary {
    pub title: String,
    pub detail: String,
    pub result: &'static str,
}

impl Summary {
    pub fn of(record: &anyhow::Result<Record>) -> Self {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                return Self {
                    title: "Unreadable game".to_owned(),
                    detail: error.root_cause().to_string(),
                    result: "",
                };
            }
        };
        let [x, o] = Setup::of(record).names.map(|name| one_line(&name));
        let moves = record.position().moves().len();
        let date = record.tag("Date").map_or(String::new(), |date| format!("{} · ", one_line(date)));
        Self {
            title: format!("{x}  v  {o}"),
            detail: format!(
                "{date}{} · {moves} move{}",
                board_title(record.position().board()),
                if moves == 1 { "" } else { "s" }
            ),
            result: record.outcome().map_or("unfinished", |outcome| result_text(Some(outcome))),
        }
    }
}
