//! Everything that needs no graphics, apart from the engine and online play.

mod architecture;
mod cli;
mod record;
mod rules;
mod store;
mod table;
