//! The ways in which players choose among the moves that they see nothing wrong with.

/// What makes a move look good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judge {
    /// Only on a board that has one.
    Network,
    /// The lines through it, as the engine weighs them.
    Lines,
    /// How full those lines are.
    Fullness,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) judge: Judge,
    /// How much better a move must look, in the judge's units, to be e times as likely.
    pub(crate) looseness: f32,
}

/// For each judge, from a player who nearly always takes the best-looking move to a wayward one.
const STYLES: [(Judge, &[f32]); 3] = [
    (Judge::Network, &[8.0, 40.0]),
    (Judge::Lines, &[1.5, 8.0, 40.0]),
    (Judge::Fullness, &[2.5, 12.0]),
];

impl Style {
    pub(crate) fn all(has_network: bool) -> Vec<Self> {
        let mut styles = Vec::new();
        for (judge, degrees) in STYLES {
            if judge != Judge::Network || has_network {
                styles.extend(degrees.iter().map(|&looseness| Self { judge, looseness }));
            }
        }
        styles
    }

    /// Those that suggest moves for the engine to try, however poor they look.
    pub(crate) fn own(has_network: bool) -> [Self; 2] {
        let judge = if has_network {
            Judge::Network
        } else {
            Judge::Lines
        };
        [judge, Judge::Fullness].map(|judge| Self {
            judge,
            looseness: f32::INFINITY,
        })
    }
}
