//! The dialogs, each with whatever has been typed into it.

use super::{Action, online::OnlineForm, parts::GameForm, shelf::Browsing, train::TrainTab};
use crate::platform::PathPrompt;

#[derive(Clone)]
pub enum Dialog {
    Help,
    Settings,
    NewGame(GameForm),
    Online(OnlineForm),
    Train(TrainTab),
    Confirm(Box<Confirmation>),
    Library(Browsing),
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
    pub fn confirm(
        question: &'static str,
        consequence: &str,
        verb: &'static str,
        action: impl Into<Action>,
    ) -> Self {
        Self::Confirm(Box::new(Confirmation {
            question,
            consequence: consequence.into(),
            verb,
            action: action.into(),
        }))
    }
}
