//! What a client must say that it understands, before it is let into a room that uses it.

use super::Farewell;
use crate::{game::Setup, rules::Placement};

type Feature = (&'static str, fn(&Setup) -> bool);

const FEATURES: [Feature; 3] = [
    ("relay", |setup| setup.board().rules().placement() == Placement::Relay),
    ("gravity", |setup| setup.board().rules().placement() == Placement::Gravity),
    ("swap", Setup::has_swap),
];

pub(super) fn all() -> Vec<String> {
    FEATURES.iter().map(|(name, _)| (*name).to_owned()).collect()
}

pub(super) fn require(setup: &Setup, known: &[String]) -> Result<(), Farewell> {
    let lacking = FEATURES.iter().find(|(name, is_used)| is_used(setup) && !known.iter().any(|known| known == name));
    lacking.map_or(Ok(()), |(name, _)| Err(Farewell::UpdateNeeded(name)))
}
