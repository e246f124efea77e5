//! A game's review in words, for the window and the command line alike.
//!
//! The engine decides what is proven. Every sentence here says no more than that, or says that it
//! is the engine's opinion.

mod finding;
mod phrases;
mod trial;

pub use finding::{Finding, findings, given_moves, without_findings};
pub use phrases::about_puzzle;
pub use trial::{Grade, Trial};
