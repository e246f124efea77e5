//! One [`Game`] and one [`Series`], for a window and a room alike. Time is handed in.

mod clock;
mod contestant;
mod history;
mod series;
mod setup;
mod table;
mod tags;

pub use clock::{Clocks, Time, TimeControl, TimeLeft};
pub use contestant::{Contestant, Controller};
pub use history::{Ending, Game};
pub use series::{Score, Series};
pub use setup::{Aids, Setup, SetupError};
pub use table::Table;
