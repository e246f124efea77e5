//! The engine's short cuts, each of which is sound only under some rules.

/// A way of searching that assumes something of the rules. Each goal and each placement lists those
/// that it leaves sound, and [`Rules::allows`](super::Rules::allows) asks both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// Assumes that a line wins, that a threat can always be made and always be blocked, and that
    /// an extra piece never hurts.
    Runs,
    /// Assumes that the first line ends the game.
    Solver,
    /// Assumes that a line loses, and that the opposite cell may always be played.
    Mirror,
    /// Assumes that the order of the moves does not matter, and that every symmetry of the lines is
    /// one of the game.
    AllSymmetries,
}
