//! What a client says that it understands. It is let into no room, and sent no value, that needs
//! more.

use super::Farewell;
use crate::{
    game::{Aids, Setup},
    rules::Placement,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Relay,
    Gravity,
    Swap,
    Aids,
    Draw,
    Change,
    Pulse,
}

/// In the order of the variants.
pub(super) const FEATURE_NAMES: [&str; 7] = [
    "relay", "gravity", "swap", "aids", "draw", "change", "pulse",
];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features([bool; FEATURE_NAMES.len()]);

impl Features {
    /// The web game shows no aids, so it cannot break a ban on them.
    pub fn of_web_game() -> Self {
        Self::named(&[FEATURE_NAMES[Feature::Aids as usize].to_owned()])
    }

    pub fn named(names: &[String]) -> Self {
        Self(FEATURE_NAMES.map(|known| names.iter().any(|name| name == known)))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0[feature as usize]
    }

    pub fn cover(self, setup: &Setup) -> Result<(), Farewell> {
        let placement = setup.board().rules().placement();
        let uses = [
            (Feature::Relay, placement == Placement::Relay),
            (Feature::Gravity, placement == Placement::Gravity),
            (Feature::Swap, setup.has_swap()),
            (Feature::Aids, setup.aids() == Aids::None),
        ];
        let lacking = uses
            .into_iter()
            .find(|&(feature, is_used)| is_used && !self.has(feature));
        lacking.map_or(Ok(()), |(feature, _)| {
            Err(Farewell::UpdateNeeded(FEATURE_NAMES[feature as usize]))
        })
    }
}
