//! The dialogs, each with whatever has been typed into it.

use super::{Action, online::OnlineForm, parts::GameForm};
use crate::{platform::PathPrompt, rules::Shape, store::library::GameId};

#[derive(Clone)]
pub enum Dialog {
    Help,
    Settings,
    NewGame(GameForm),
    Online(OnlineForm),
    /// With the board whose puzzles are listed.
    Puzzles(Shape),
    Confirm(Box<Confirmation>),
    /// With the game whose deletion waits to be confirmed.
    Library(Option<GameId>),
    Path(PathPrompt),
}

#[derive(Clone)]
pub struct Confirmation {
    pub question: &'static str,
    pub consequence: String,
    pub verb: &'static str,
    pub action: Action,
}

impl Dialog {
    pub fn confirm(question: &'static str, consequence: &str, verb: &'static str, action: impl Into<Action>) -> Self {
        Self::Confirm(Box::new(Confirmation { question, consequence: consequence.into(), verb, action: action.into() }))
    }
}
