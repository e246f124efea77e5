//! Runs of threats: wins in which every move must be answered, until one makes two threats at once.

pub(super) mod failures;
pub(crate) mod finder;
pub(crate) mod search;
mod state;
