//! What the second pass hands to the third.

use super::{bracket::Bracket, token::Token};
use crate::{
    record::{
        ReadError,
        error::Reason,
        format::DERIVED_TAGS,
        tag::{Tag, find_tag},
    },
    rules::{Outcome, Player},
};

/// With no moves, only one of these shows that a text is a game and not just something in brackets.
pub(super) fn game_tags() -> impl Iterator<Item = &'static str> {
    DERIVED_TAGS.into_iter().chain(["X", "O", "Date"])
}

/// One game as it is written. None of it has been checked against the rules.
#[derive(Default)]
pub struct GameText<'a> {
    pub(in crate::record) tags: Vec<Tag>,
    /// A tag or a comment that does not end.
    pub(in crate::record) unscanned: Option<ReadError>,
    pub(super) items: Vec<Item<'a>>,
    /// Somewhere only a space stands between two moves, so a semicolon may not be doing that.
    pub(super) has_spaced_moves: bool,
    pub(super) has_moves: bool,
    /// `*` counts.
    pub(super) has_result: bool,
    /// It has a result other than `*`.
    pub(super) is_decided: bool,
    /// A heading has named a column for each side.
    pub(super) has_columns: bool,
    /// The error for words below the tags. They are a title only if moves follow.
    pub(super) words_before_moves: Option<ReadError>,
    /// The error for words below a move. They are a signature only if no moves follow.
    pub(super) words_after_moves: Option<ReadError>,
    /// The error for words with numbers among them. They are a title only if the moves are cells.
    pub(super) words_with_columns: Option<ReadError>,
}

pub(super) enum Item<'a> {
    /// A label, a move, or a word that has no place among them.
    Token {
        line: usize,
        token: Token<'a>,
        starts_line: bool,
    },
    /// `None` is `*`.
    Result {
        line: usize,
        outcome: Option<Outcome>,
    },
    Comment(String),
    Bracket(Bracket<'a>),
    /// The next move stands in this side's column of a table.
    Column(Player),
    /// A fault, unless semicolons are how this game's moves are separated.
    DoubtfulSemicolon(ReadError),
    /// It waits its turn, so that earlier faults come first and other games can still be read.
    Fault(ReadError),
}

impl GameText<'_> {
    /// For a text in which no move was played: whether it is a game all the same.
    pub fn check_without_moves(&self) -> Result<(), ReadError> {
        if !self.is_game() {
            return Err(ReadError::whole_file(Reason::NoGame));
        }
        match &self.words_before_moves {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    pub(super) fn is_game(&self) -> bool {
        let has_tag = |name: &str| find_tag(&self.tags, name).is_some();
        self.has_moves || self.is_decided || game_tags().any(has_tag)
    }
}
