//! Room codes: one spelling for each room, and fresh codes that are easy to say.

use std::{fmt, str::FromStr, sync::Arc};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::name::steers;

const MAX_CHARS: usize = 64;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

// No word here sounds like another, or has a second common spelling.
const MANNERS: &str = "bold brave bright brisk calm clever cool eager fancy fast gentle glad grand happy honest humble \
    jolly keen kind lively loyal lucky merry mighty modest noble polite proud quiet silly sleepy witty";
const COLOURS: &str = "amber black blue bronze brown cherry copper coral cream crimson dusty frosty golden green hazel \
    indigo ivory jade lemon lilac mint misty olive orange pink purple ruby rusty sandy silver violet yellow";
const ANIMALS: &str = "badger beaver bison camel cobra crab crane cricket dingo dolphin donkey dragon duck eagle falcon \
    ferret finch fox frog gecko goat goose hamster hawk heron hippo jaguar kitten koala lemur lion lizard lobster \
    magpie monkey moth mouse otter owl panda panther parrot pelican penguin pigeon pony puffin rabbit raven robin \
    salmon shark sheep sparrow spider squid swan tiger trout turtle walrus whale wolf zebra";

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
        let words = [MANNERS, COLOURS, ANIMALS].map(|list| {
            let words: Vec<&str> = list.split(' ').collect();
            words[choose(words.len())]
        });
        Self(format!("{}-{}", words.join("-"), 100 + choose(900)).into())
    }

    /// Reads the path of a URL, ignoring any query.
    pub fn from_path(path: &str) -> Result<Self, RoomCodeError> {
        percent_decode_str(path.split(['?', '#']).next().unwrap_or(path))
            .decode_utf8_lossy()
            .parse()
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
        if text.chars().nth(4 * MAX_CHARS).is_some() {
            return Err(RoomCodeError::TooLong);
        }
        // Word processors turn a typed dash into any of these.
        let is_gap =
            |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let code = words.join("-").to_lowercase();
        let code = code.trim_matches(['.', '-']);
        match code
            .chars()
            .find(|&c| steers(c) || matches!(c, '/' | '\\' | char::REPLACEMENT_CHARACTER))
        {
            Some(stray) => Err(RoomCodeError::Character(stray)),
            None if code.is_empty() => Err(RoomCodeError::Empty),
            None if code.chars().count() > MAX_CHARS => Err(RoomCodeError::TooLong),
            None => Ok(Self(code.into())),
        }
    }
}
