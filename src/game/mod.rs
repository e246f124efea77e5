//! What a game is, for a window and a room alike. Time is handed in.
//!
//! A [`Game`] is a tree of moves with clocks. A [`Table`] adds the [`GameInfo`] that says which
//! game it is, who plays it, and whether this screen may. Tags exist only in `file`.

mod branches;
mod clock;
mod contestant;
mod file;
mod history;
mod id;
mod info;
mod line;
mod names;
mod player_aids;
mod series;
mod setup;
mod study;
mod table;

pub use clock::{Clocks, Time, TimeControl, TimeLeft};
pub use contestant::{Contestant, Controller};
pub use history::Game;
pub use id::GameId;
pub use info::{GameInfo, Origin, Rated, Status};
pub use line::{Ending, GameResult, MoveNotes};
pub use names::{Names, one_line, short_name};
pub use player_aids::PlayerAids;
pub use series::{Score, Series};
pub use setup::{Aids, Setup, SetupError};
pub use study::{Annotation, Study, StudyLink, TooLarge};
pub use table::Table;
