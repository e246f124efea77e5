//! What is kept between launches, on any [`Storage`]. Nothing unreadable is overwritten.

mod activity;
mod autosave;
#[cfg(feature = "gui")]
mod backup;
mod dealt;
mod deleted;
pub mod going;
mod handover;
pub mod journal;
mod journal_v1;
pub mod library;
pub mod library_copy;
pub mod played_moves;
pub mod progress;
#[cfg(feature = "gui")]
mod puzzle_board;
#[cfg(feature = "gui")]
pub mod ratings;
#[cfg(feature = "gui")]
mod settings;
#[cfg(feature = "gui")]
pub mod settings_file;
mod slot;
mod storage;
pub mod studies;
mod ticket;
mod window_state;

pub use activity::{
    Credit, SavedActivity, SavedLesson, SavedProgramme, SavedPuzzle, SavedSketch, SavedSource,
    SavedStudy,
};
pub use autosave::{Autosave, Resumed};
#[cfg(feature = "gui")]
pub use backup::{Backup, Imported, MAX_BACKUP_BYTES};
pub use dealt::Dealt;
pub use handover::{Handover, HeldSeat, SeatSearch, Sighting};
#[cfg(feature = "gui")]
pub use puzzle_board::PuzzleBoard;
#[cfg(feature = "gui")]
pub use settings::{Range, Settings};
pub use storage::{Claim, Storage};
pub use ticket::{HostedRoom, Ticket};
pub use window_state::WindowState;
