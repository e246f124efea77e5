//! The names for lines, their endings and the swap.
//!
//! A file's own moves end at the position on screen. Two more lines may be named in tags: the whole
//! of the line in play, while an earlier move is being looked at; and the game itself, while a
//! variation is in play. A tag spells out every move, so that it cannot be misread after a program
//! that knows nothing of it has changed the game.

use super::heading::{name_of, named};
use crate::{
    game::{Ending, GameResult},
    record::{cell_name, parse_cell, result_text},
    rules::{Cell, Outcome, Player, Position, Shape},
};

pub(super) const OPENING: &str = "OpeningMoves";
pub(super) const SWAP: &str = "Swap";
pub const TERMINATION: &str = "Termination";
pub(super) const FULL_GAME: &str = "FullGame";
pub(super) const FULL_TERMINATION: &str = "FullTermination";
pub(super) const PLAYED_GAME: &str = "PlayedGame";
pub(super) const PLAYED_TERMINATION: &str = "PlayedTermination";
pub(super) const PLAYED_SWAP: &str = "PlayedSwap";
pub(super) const PLAYED_CLOCKS: &str = "PlayedClocks";

/// Comments that are commands, as in PGN: `[%clocks 60.0/52.3]` and `[%swap chose X]`.
pub(super) const CLOCKS_COMMAND: &str = "clocks";
pub const SWAP_COMMAND: &str = "swap";

pub(super) const CHOICES: [(Option<Player>, &str); 3] = [
    (None, "open"),
    (Some(Player::X), "chose X"),
    (Some(Player::O), "chose O"),
];

const ENDINGS: [(Ending, &str); 4] = [
    (Ending::Resignation, "resignation"),
    (Ending::Time, "time forfeit"),
    (Ending::Absence, "abandoned"),
    (Ending::Agreement, "agreement"),
];

/// A line as a tag holds it.
pub(super) struct WrittenLine {
    pub position: Position,
    pub declared: Option<Outcome>,
    /// Each with the number of moves before it.
    pub comments: Vec<(usize, String)>,
}

impl WrittenLine {
    /// `None` unless every move is legal from `start`.
    pub fn parse(start: Position, text: &str) -> Option<Self> {
        let mut line = Self {
            position: start,
            declared: None,
            comments: Vec::new(),
        };
        let mut rest = text;
        while let Some((words, after)) = rest.split_once('{') {
            let (comment, after) = after.split_once('}')?;
            line.play(words)?;
            let moves = line.position.moves().len();
            line.comments.push((moves, comment.to_owned()));
            rest = after;
        }
        line.play(rest)?;
        Some(line)
    }

    fn play(&mut self, words: &str) -> Option<()> {
        let shape = self.position.board().shape();
        for word in words.split_whitespace() {
            let outcomes = [
                Outcome::Win(Player::X),
                Outcome::Win(Player::O),
                Outcome::Draw,
            ];
            match outcomes
                .into_iter()
                .find(|&it| result_text(Some(it)) == word)
            {
                Some(outcome) => self.declared = Some(outcome),
                None if word == result_text(None) => {}
                None => self.position.play(parse_cell(shape, word).ok()?).ok()?,
            }
        }
        Some(())
    }

    /// A result off the board is a resignation unless `termination` says otherwise.
    pub fn result(&self, termination: Option<&str>) -> Option<GameResult> {
        if let Some(outcome) = self.position.outcome() {
            return Some((outcome, Ending::Board));
        }
        let ending = named(&ENDINGS, termination).unwrap_or(Ending::Resignation);
        Some((self.declared?, ending))
    }
}

pub(super) fn line_text(shape: Shape, moves: &[Cell], result: Option<GameResult>) -> String {
    let mut words: Vec<String> = moves.iter().map(|&cell| cell_name(shape, cell)).collect();
    if let Some((outcome, _)) = result {
        words.push(result_text(Some(outcome)).to_owned());
    }
    words.join(" ")
}

pub(super) fn ending_text(result: Option<GameResult>) -> Option<&'static str> {
    let (_, ending) = result?;
    name_of(&ENDINGS, &ending)
}

pub(super) fn command_text(name: &str, value: &str) -> String {
    format!("[%{name} {value}]")
}

pub(super) fn command_value<'a>(name: &str, comment: &'a str) -> Option<&'a str> {
    let inside = comment.strip_prefix("[%")?.strip_suffix(']')?;
    inside.strip_prefix(name)?.strip_prefix(' ')
}
