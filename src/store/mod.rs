//! Settings and saved games on disk. Every write is atomic, and nothing unreadable is overwritten.

mod autosave;
mod crash;
mod files;
mod folders;
mod json;
mod library;
mod progress;
#[cfg(feature = "gui")]
mod settings;
#[cfg(feature = "gui")]
mod settings_file;
mod ticket;

pub use autosave::Autosave;
pub use crash::report_crashes_in;
pub use files::{read_game, read_game_from, write_atomically, write_with};
pub use folders::Folders;
pub use library::{GameId, Library};
pub use progress::Progress;
pub use ticket::{HostedRoom, Ticket};
#[cfg(feature = "gui")]
pub use {
    settings::{Range, Settings},
    settings_file::SettingsFile,
};
