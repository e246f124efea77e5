//! What a player fills in, as plain data. The app's dialogs draw it.

mod export;
mod game;
mod library;
mod online;
mod train;

pub use export::{ExportForm, WorksheetForm};
pub use game::{GameForm, RunningMatch};
pub use library::LibraryFilter;
pub use online::{Location, OnlineForm, Role, RoomPlan};
pub use train::TrainTab;
