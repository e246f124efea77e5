//! What the command line needs besides play: the UGI reader, and the makers of `assets/`.

mod book;
mod count;
mod fit;
mod measure;
mod preload;
pub mod ugi;

pub use book::write_book;
pub use count::count_sequences;
pub use fit::{Schedule, built_in_network, fit_network};
pub use measure::{measure_first_moves, measure_openings};
pub use preload::preload;
