//! The lesson, puzzle, study or game by message that is open, so that a relaunch comes back to it.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::{engine::puzzles::Kind, game::GameId, rules::Diagram};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SavedActivity {
    Lesson(SavedLesson),
    Puzzle(SavedPuzzle),
    Study(SavedStudy),
    /// A lesson in Explore.
    Demonstration {
        key: String,
        step: usize,
    },
    /// A game by message, which is kept among the games that are going.
    Message {
        game: GameId,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLesson {
    pub course: String,
    pub step: usize,
    pub is_done: bool,
    /// The move that finished the step.
    pub answer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedStudy {
    /// A game file, since the library has no study that is yet to be changed. It is shared, so that
    /// each frame can tell at once that it is the same.
    pub text: Arc<String>,
    /// The moves to the position on screen, by name.
    pub shown: Vec<String>,
    pub sketch: Option<SavedSketch>,
}

/// A position that is being set up, and may not be a possible one yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSketch {
    /// A shape and rules.
    pub board: [String; 2],
    pub diagram: Diagram,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPuzzle {
    pub programme: SavedProgramme,
    pub source: SavedSource,
    /// Both sides' moves that have been accepted, by name.
    pub played: Vec<String>,
    /// A move that awaits its verdict. Leaving does not take it back.
    pub checking: Option<String>,
    pub is_solved: bool,
    pub credit: Option<Credit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedProgramme {
    Rated {
        /// A shape and rules.
        board: Option<[String; 2]>,
        theme: Option<String>,
    },
    Daily {
        day: i64,
    },
    Streak {
        length: u32,
        last_difficulty: u16,
    },
    Missed {
        passed: usize,
    },
    Strategy {
        topic: String,
        step: usize,
    },
    Shared,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedSource {
    BuiltIn {
        id: String,
    },
    /// `position` is a game file, and the win takes so many moves.
    OwnGame {
        position: String,
        moves: usize,
    },
    /// The same for a friend's, which may ask for a defence.
    Shared {
        position: String,
        task: Kind,
        moves: usize,
    },
}

/// How a puzzle went, which the first hint, wrong try or solution settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub is_clean: bool,
    pub is_rated: bool,
}

#[derive(Serialize, Deserialize)]
struct ActivityFile {
    version: u32,
    open: Option<SavedActivity>,
}

impl SavedActivity {
    pub(super) fn load(storage: &dyn Storage, name: &str) -> Result<Option<Self>> {
        let file: Option<ActivityFile> = storage.read_json(name, VERSION)?;
        Ok(file.and_then(|file| file.open))
    }

    pub(super) fn save(open: Option<&Self>, storage: &dyn Storage, name: &str) -> Result<()> {
        let file = ActivityFile {
            version: VERSION,
            open: open.cloned(),
        };
        storage.write_json(name, &file)
    }
}
