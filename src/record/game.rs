//! A game as a file holds it.

use super::tag::is_name_char;
use crate::rules::{Cell, IllegalMove, Outcome, Position};

pub(crate) const FORMAT_VERSION: u32 = 2;

/// These are written from the game itself, so they can never disagree with it.
const DERIVED_TAGS: [&str; 4] = ["Format", "Board", "Rules", "Result"];

/// A game with its tags, comments and result. Read with [`str::parse`] or [`Record::from_bytes`],
/// and written with [`ToString::to_string`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    position: Position,
    tags: Vec<(String, String)>,
    /// Each with the number of moves before it, in order.
    comments: Vec<(usize, String)>,
    declared: Option<Outcome>,
}

impl Record {
    /// A record of these moves, with no tags.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            tags: Vec::new(),
            comments: Vec::new(),
            declared: None,
        }
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The result on the board, or else a declared one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.declared)
    }

    /// Ends an unfinished game off the board, as a resignation does. A finished game keeps its
    /// result.
    pub fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.declared = Some(outcome);
        }
    }

    /// Adds a move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        match self.declared {
            Some(_) => Err(IllegalMove::GameOver),
            None => self.position.play(cell),
        }
    }

    /// Keeps the first `moves` moves and their comments, and withdraws a declared result.
    pub fn truncate(&mut self, moves: usize) {
        while self.position.moves().len() > moves {
            self.position.undo();
        }
        self.comments.retain(|&(ply, _)| ply <= moves);
        self.declared = None;
    }

    /// A tag's value, by its name in any letter case. `Format`, `Board`, `Rules` and `Result` are
    /// not kept as tags.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets a tag to any text. Returns false, and changes nothing, for `Format`, `Board`, `Rules`
    /// and `Result`, and for a name that is not a letter followed by letters, digits, `_` and `-`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let is_valid = name.starts_with(char::is_alphabetic) && name.chars().all(is_name_char);
        if !is_valid
            || DERIVED_TAGS
                .iter()
                .any(|derived| derived.eq_ignore_ascii_case(name))
        {
            return false;
        }
        match self
            .tags
            .iter_mut()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
        true
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags
            .retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The comments that follow the first `moves` moves.
    pub fn comments_after(&self, moves: usize) -> impl Iterator<Item = &str> {
        self.comments
            .iter()
            .filter(move |(ply, _)| *ply == moves)
            .map(|(_, text)| text.as_str())
    }

    /// Keeps the tag's place, so that renaming it back gives the same file.
    pub(crate) fn rename_tag(&mut self, old: &str, new: &str) {
        if self.tag(old).is_some() {
            self.remove_tag(new);
        }
        self.tags
            .iter_mut()
            .filter(|(name, _)| name.eq_ignore_ascii_case(old))
            .for_each(|tag| tag.0 = new.to_owned());
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        self.comments
            .push((self.position.moves().len(), text.to_owned()));
    }
}
