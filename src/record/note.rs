//! What a position's comments say: a player's words, and what is drawn on the board.
//!
//! A comment cannot hold `}` or a line break, and `[%` in one begins a command, as in PGN. So a
//! note writes such characters by their numbers, like `&#125;`, and any text comes back unchanged.

use std::fmt::Write;

use super::{cell_name, parse_cell};
use crate::rules::{Cell, Shape};

/// Other programs have the same two commands.
const RINGS: &str = "csl";
const LINES: &str = "cal";
/// The digits of the highest character.
const LONGEST_NUMBER: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ink {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

impl Ink {
    pub const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Blue, Self::Yellow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Green => "Green",
            Self::Red => "Red",
            Self::Blue => "Blue",
            Self::Yellow => "Yellow",
        }
    }

    fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

/// A line between two cells, or a ring if they are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub ends: [Cell; 2],
    pub ink: Ink,
}

impl Drawing {
    pub fn is_ring(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    /// Like `G2222`, or `R1111-3333`.
    fn parse(shape: Shape, text: &str) -> Option<Self> {
        let with_ink = |ink: Ink| Some((ink, text.trim().strip_prefix(ink.letter())?));
        let (ink, cells) = Ink::ALL.into_iter().find_map(with_ink)?;
        let (from, to) = cells.split_once('-').unwrap_or((cells, cells));
        let ends = [parse_cell(shape, from).ok()?, parse_cell(shape, to).ok()?];
        Some(Self { ends, ink })
    }

    fn text(self, shape: Shape) -> String {
        let [from, to] = self.ends.map(|cell| cell_name(shape, cell));
        if self.is_ring() {
            format!("{}{from}", self.ink.letter())
        } else {
            format!("{}{from}-{to}", self.ink.letter())
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    /// Rings first.
    pub drawings: Vec<Drawing>,
    /// Any other commands, each without its `[%` and `]`.
    pub commands: Vec<String>,
}

impl Note {
    /// Each comment's words begin a new line.
    pub fn read(shape: Shape, comments: &[String]) -> Self {
        let mut note = Self::default();
        let mut paragraphs = Vec::new();
        for comment in comments {
            let words = note.take_commands(shape, comment);
            paragraphs.extend((!words.is_empty()).then(|| unescape(&words)));
        }
        note.text = paragraphs.join("\n");
        note.drawings.sort_by_key(|drawing| !drawing.is_ring());
        note
    }

    pub fn to_comments(&self, shape: Shape) -> Vec<String> {
        let mut comments = Vec::from_iter((!self.text.is_empty()).then(|| escape(&self.text)));
        for (name, are_rings) in [(RINGS, true), (LINES, false)] {
            let drawings = self.drawings.iter().filter(|it| it.is_ring() == are_rings);
            let texts: Vec<String> = drawings.map(|it| it.text(shape)).collect();
            if !texts.is_empty() {
                comments.push(format!("[%{name} {}]", texts.join(",")));
            }
        }
        comments.extend(self.commands.iter().map(|it| format!("[%{it}]")));
        comments
    }

    /// Adds a drawing, in place of any between the same cells. The very same one is rubbed out.
    pub fn toggle(&mut self, drawing: Drawing) {
        let [from, to] = drawing.ends;
        let is_there = |it: &mut Drawing| it.ends == [from, to] || it.ends == [to, from];
        let removed: Vec<Drawing> = self.drawings.extract_if(.., is_there).collect();
        if removed.iter().all(|old| old.ink != drawing.ink) {
            self.drawings.push(drawing);
            self.drawings.sort_by_key(|drawing| !drawing.is_ring());
        }
    }

    /// Returns the words that are left.
    fn take_commands(&mut self, shape: Shape, mut rest: &str) -> String {
        let mut words = Vec::new();
        while let Some((before, after)) = rest.split_once("[%")
            && let Some((command, after)) = after.split_once(']')
        {
            words.push(before.trim());
            match drawings_in(shape, command) {
                Some(drawings) => self.drawings.extend(drawings),
                None => self.commands.push(command.to_owned()),
            }
            rest = after;
        }
        words.push(rest.trim());
        words.retain(|part| !part.is_empty());
        words.join(" ")
    }
}

/// `None` unless all of it is understood.
fn drawings_in(shape: Shape, command: &str) -> Option<Vec<Drawing>> {
    let (name, list) = command.split_once(' ')?;
    let drawings = list.split(',').map(|text| Drawing::parse(shape, text));
    [RINGS, LINES].contains(&name).then(|| drawings.collect())?
}

fn escape(text: &str) -> String {
    let mut written = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        let is_plain = match c {
            '}' => false,
            '[' => next != Some('%'),
            '&' => next != Some('#'),
            ' ' => !written.is_empty() && !written.ends_with(' ') && next.is_some(),
            _ => !c.is_whitespace() && !c.is_control(),
        };
        if is_plain {
            written.push(c);
        } else {
            _ = write!(written, "&#{};", u32::from(c));
        }
    }
    written
}

fn unescape(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once("&#") {
        text.push_str(before);
        rest = match read_number(after) {
            Some((c, after)) => {
                text.push(c);
                after
            }
            None => {
                text.push_str("&#");
                after
            }
        };
    }
    text + rest
}

fn read_number(text: &str) -> Option<(char, &str)> {
    let mut near = text.bytes().take(LONGEST_NUMBER + 1);
    let end = near.position(|byte| byte == b';')?;
    Some((char::from_u32(text[..end].parse().ok()?)?, &text[end + 1..]))
}
