//! The scores of alpha-beta: guesses near zero, and proofs at the ends.

use super::transpositions::{Bound, Entry};

/// A win scores this, less the plies that it takes.
pub(crate) const WIN: i32 = 1_000_000;
pub(crate) const PROVEN: i32 = WIN - 10_000;

/// The score of the position after a move, as the side that made the move sees it.
#[inline(always)]
pub(crate) fn one_ply_earlier(score: i32) -> i32 {
    if score.abs() > PROVEN {
        score.signum() - score
    } else {
        -score
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// It never reaches into the proofs, so that a score among them is true whichever bound it is.
    pub(crate) const WIDEST: Self = Self {
        alpha: -PROVEN,
        beta: PROVEN,
    };

    pub(crate) fn reversed(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// The entry's score, if it makes a search to this depth needless.
    #[inline(always)]
    pub(crate) fn settled_by(
        self,
        Entry {
            score,
            bound,
            depth: searched,
            ..
        }: Entry,
        depth: u16,
    ) -> Option<i32> {
        let is_settled = (searched >= depth || score.abs() > PROVEN)
            && (bound != Bound::AtMost || score <= self.alpha)
            && (bound != Bound::AtLeast || score >= self.beta);
        is_settled.then_some(score)
    }
}
