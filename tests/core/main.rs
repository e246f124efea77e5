//! Everything that needs no graphics, apart from the engine and online play.

mod architecture;
mod branches;
mod cli;
mod diagrams;
mod placement;
mod record;
mod released_api;
mod rules;
mod store;
mod study;
mod table;
