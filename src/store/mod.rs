//! What is kept between launches, on any [`Storage`]. Nothing unreadable is overwritten.

mod autosave;
pub mod journal;
pub mod library;
pub mod progress;
#[cfg(feature = "gui")]
mod settings;
#[cfg(feature = "gui")]
pub mod settings_file;
mod storage;
mod ticket;
mod window_state;

pub use autosave::{Autosave, Resumed};
#[cfg(feature = "gui")]
pub use settings::{Range, Settings};
pub use storage::{Claim, Storage};
pub use ticket::{HostedRoom, Ticket};
pub use window_state::WindowState;
