//! The game file's version numbers and limits.

use crate::rules::{Position, Rules};

/// The largest file that is read, whether it holds one game or many.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// The most that one game from outside may hold, in all its lines. With [`MAX_TEXT_BYTES`] it
/// leaves room in a file for the numbers, clocks and escapes that are added when it is saved.
pub(crate) const MAX_MOVES: usize = 350_000;

/// The same for its comments and tags together.
pub(crate) const MAX_TEXT_BYTES: usize = 3 << 20;

/// How deep round brackets may nest. A variation is written inside another only if it branches at
/// a later move, and no board has more cells than this, so every tree of moves fits.
pub const MAX_NESTING: usize = 625;

/// Far more than any game has. It keeps the search for repeated tags quick.
pub(super) const MAX_TAGS: usize = 256;

/// These are written from the game itself, so they can never disagree with it.
pub(super) const DERIVED_TAGS: [&str; 8] = [
    "Format",
    "Board",
    "Rules",
    "SetupX",
    "SetupO",
    "SetupTurn",
    "SetupBoard",
    "Result",
];

/// The others that Hypertac writes.
const APP_TAGS: [&str; 30] = [
    "Id",
    "X",
    "O",
    "Termination",
    "XPlayer",
    "OPlayer",
    "XAids",
    "OAids",
    "TimeControl",
    "XClock",
    "OClock",
    "OpeningMoves",
    "Swap",
    "Rated",
    "MatchScore",
    "Date",
    "Time",
    "Room",
    "Round",
    "Origin",
    "StudyId",
    "ClockHistory",
    "PlayedGame",
    "PlayedTermination",
    "PlayedSwap",
    "PlayedClocks",
    "FullGame",
    "FullTermination",
    "State",
    "InLibrary",
];

pub(super) const OWN_TAG_COUNT: usize = DERIVED_TAGS.len() + APP_TAGS.len();

/// The first format in which a game may start from a diagram.
pub(super) const SETUP_FORMAT: u32 = 3;

pub(super) fn is_derived_tag(name: &str) -> bool {
    DERIVED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// These do not count towards [`MAX_TAGS`], so a game that is at the limit can still be saved.
pub(super) fn is_own_tag(name: &str) -> bool {
    is_derived_tag(name) || APP_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// The newest format that can be read.
pub(crate) fn newest_format() -> u32 {
    Rules::newest_file_format().max(SETUP_FORMAT)
}

/// The oldest format that holds a game, so that an older program opens all that it can play.
/// Variations need no new one: a program that does not know them still finds the main line.
pub(super) fn format_of(position: &Position) -> u32 {
    let for_rules = position.board().rules().file_format();
    match position.setup() {
        Some(_) => for_rules.max(SETUP_FORMAT),
        None => for_rules,
    }
}
