//! What the player has done, from which the ratings and records are worked out afresh.
//!
//! Each run of the app writes pages of its own in `records/`, so that two copies never write the
//! same file.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;

const FOLDER: &str = "records";
const VERSION: u32 = 1;
/// A page is written whole each time, and is all that damage to one file can cost.
const PAGE_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Milliseconds since 1970.
    pub at: i64,
    /// Days since 1970, by the local calendar.
    pub day: i64,
    #[serde(flatten)]
    pub deed: Deed,
}

/// A `game` tells one game from another, so that ending it twice counts once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Deed {
    /// `lead` is 1 for the player's win, 0 for a draw and -1 for a loss.
    RatedGame {
        game: String,
        board: String,
        rules: String,
        level: u8,
        lead: i8,
    },
    /// `lead` is the first name's.
    HotSeatGame {
        game: String,
        names: [String; 2],
        lead: i8,
    },
    Puzzle {
        id: String,
        theme: String,
        difficulty: u16,
        is_clean: bool,
    },
    DailyPuzzle,
    Streak {
        length: u32,
    },
    /// `position` is a game file.
    MissedWin {
        position: String,
        moves: usize,
    },
    FoundWin {
        position: String,
    },
}

#[derive(Serialize, Deserialize)]
struct JournalPage {
    version: u32,
    notes: Vec<Note>,
}

/// This run's part.
pub struct Journal {
    run: String,
    pub notes: Vec<Note>,
}

impl Default for Journal {
    fn default() -> Self {
        let run = format!(
            "{}-{:08x}",
            jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"),
            fastrand::u32(..)
        );
        Self {
            run,
            notes: Vec::new(),
        }
    }
}

impl Journal {
    /// Returns the work of saving it.
    pub fn add(&mut self, note: Note) -> impl FnOnce(&dyn Storage) -> Result<()> + use<> {
        let number = self.notes.len() / PAGE_LENGTH;
        self.notes.push(note);
        let name = format!("{FOLDER}/{}-{number}.json", self.run);
        let page = JournalPage {
            version: VERSION,
            notes: self.notes[number * PAGE_LENGTH..].to_vec(),
        };
        move |storage: &dyn Storage| storage.write(&name, &serde_json::to_string(&page)?)
    }

    /// Returns the work of reading every other run's pages. One that is damaged is set aside, and
    /// is an error once.
    pub fn others(&self) -> impl FnOnce(&dyn Storage) -> Vec<Result<Vec<Note>>> + use<> {
        let run = self.run.clone();
        move |storage: &dyn Storage| {
            let is_page = |name: &String| {
                name.split_once('.')
                    .is_some_and(|(stem, end)| !stem.is_empty() && end == "json")
            };
            let names = storage
                .list(FOLDER)
                .into_iter()
                .filter(is_page)
                .filter(|name| !name.starts_with(&run));
            let read = |name: String| {
                storage.read_json::<JournalPage>(&format!("{FOLDER}/{name}"), VERSION)
            };
            names
                .map(|name| Ok(read(name)?.map(|page| page.notes).unwrap_or_default()))
                .collect()
        }
    }
}

pub fn today() -> i64 {
    jiff::ZonedDateTime::now()
        .date()
        .duration_since(jiff::civil::date(1970, 1, 1))
        .as_hours()
        / 24
}
