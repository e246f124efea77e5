//! An opinion of a move, such as `!` or `?`.

use std::fmt;

/// The bytes after a move in which its mark is looked for.
const FURTHEST: usize = 12;

/// Displayed as it is written after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `!`
    Good,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
}

impl Mark {
    /// In the order of PGN's numbers for them, `$1` to `$6`.
    pub const ALL: [Self; 6] = [
        Self::Good,
        Self::Mistake,
        Self::Brilliant,
        Self::Blunder,
        Self::Interesting,
        Self::Dubious,
    ];

    /// The mark that comes first in the text after a move, if any.
    pub(super) fn leading(text: &str) -> Option<Self> {
        // Looking no further keeps a long line quick.
        let near = &text[..text.floor_char_boundary(FURTHEST)];
        let text = near.trim_start_matches([' ', '#', '+']);
        if let Some(number) = text.strip_prefix('$') {
            let digits = number.split(|c: char| !c.is_ascii_digit()).next()?;
            let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
            return Self::ALL.get(index).copied();
        }
        let signs = text.split(|c| c != '!' && c != '?').next()?;
        // `!!!` is as strong as there is.
        let signs = signs.get(..2).unwrap_or(signs);
        Self::ALL.into_iter().find(|mark| mark.signs() == signs)
    }

    fn signs(self) -> &'static str {
        match self {
            Self::Good => "!",
            Self::Mistake => "?",
            Self::Brilliant => "!!",
            Self::Blunder => "??",
            Self::Interesting => "!?",
            Self::Dubious => "?!",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.signs())
    }
}
