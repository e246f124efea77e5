//! Room codes: one spelling for each room, and fresh codes that are easy to say.

use std::{fmt, str::FromStr, sync::Arc};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::text::is_control_or_bidi;

const MAX_CHARS: usize = 64;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

// No word here sounds like another, or has a second common spelling.
const MANNERS: &str = "bold brave bright brisk calm clever cool eager fancy fast gentle glad \
    grand happy honest humble jolly keen kind lively loyal lucky merry mighty modest noble polite \
    proud quiet silly sleepy witty";
const COLOURS: &str = "amber black blue bronze brown cherry copper coral cream crimson dusty \
    frosty golden green hazel indigo ivory jade lemon lilac mint misty olive orange pink purple \
    ruby rusty sandy silver violet yellow";
const ANIMALS: &str = "badger beaver bison camel cobra crab crane cricket dingo dolphin donkey \
    dragon duck eagle falcon ferret finch fox frog gecko goat goose hamster hawk heron hippo \
    jaguar kitten koala lemur lion lizard lobster magpie monkey moth mouse otter owl panda \
    panther parrot pelican penguin pigeon pony puffin rabbit raven robin salmon shark sheep \
    sparrow spider squid swan tiger trout turtle walrus whale wolf zebra";

/// A room's name, in lower case and with dashes for spaces, so that every way of typing it finds
/// the same room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomCodeError {
    #[error("the room code is missing")]
    Empty,
    #[error("a room code has at most {MAX_CHARS} characters")]
    TooLong,
    #[error("a room code cannot contain {0:?}")]
    Character(char),
}

impl RoomCode {
    /// One of 59 million codes like `calm-amber-otter-427`.
    pub fn from_random(mut bits: u64) -> Self {
        let mut choose = |choices: usize| {
            let choice = bits % choices as u64;
            bits /= choices as u64;
            choice as usize
        };
        let mut code = String::new();
        for list in [MANNERS, COLOURS, ANIMALS] {
            let words: Vec<&str> = list.split(' ').collect();
            code.push_str(words[choose(words.len())]);
            code.push('-');
        }
        let number = 100 + choose(900);
        Self(format!("{code}{number}").into())
    }

    /// Reads the path of a URL, ignoring any query.
    pub fn from_path(path: &str) -> Result<Self, RoomCodeError> {
        let end = path.find(['?', '#']).unwrap_or(path.len());
        percent_decode_str(&path[..end]).decode_utf8_lossy().parse()
    }

    /// The path of a URL, without the leading slash.
    pub fn to_path(&self) -> impl fmt::Display {
        utf8_percent_encode(&self.0, ESCAPED)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '/' || c == '.');
        // Spares the work below for a text that no amount of tidying would make short enough.
        if text.chars().nth(4 * MAX_CHARS).is_some() {
            return Err(RoomCodeError::TooLong);
        }
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let code = words.join("-").to_lowercase();
        let code = code.trim_matches(['.', '-']);
        if let Some(forbidden) = code.chars().find(|&c| is_forbidden(c)) {
            return Err(RoomCodeError::Character(forbidden));
        }
        if code.is_empty() {
            return Err(RoomCodeError::Empty);
        }
        if code.chars().count() > MAX_CHARS {
            return Err(RoomCodeError::TooLong);
        }
        Ok(Self(code.into()))
    }
}

/// A space, a dash, or any of the marks that a word processor turns a dash into.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_forbidden(c: char) -> bool {
    is_control_or_bidi(c) || matches!(c, '/' | '\\' | char::REPLACEMENT_CHARACTER)
}
