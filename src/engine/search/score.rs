//! The scores of alpha-beta: guesses near zero, and proofs at the ends.

use super::transpositions::{Bound, Entry};
use crate::rules::Cell;

/// A win scores this, less the plies that it takes.
pub(crate) const WIN: i32 = 1_000_000;
/// A score further from zero than this is a proof.
pub(crate) const PROVEN: i32 = WIN - 10_000;

pub(crate) const fn win_in(plies: i32) -> i32 {
    WIN - plies
}

pub(crate) const fn loss_in(plies: i32) -> i32 {
    plies - WIN
}

/// The score of the position after a move, as the side that made the move sees it.
#[inline(always)]
pub(crate) fn one_ply_earlier(score: i32) -> i32 {
    if score.abs() > PROVEN {
        // The end is one ply further off.
        score.signum() - score
    } else {
        -score
    }
}

/// A search need only tell exactly the scores between these two.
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

    /// The narrowest window, which only asks whether a score beats this one.
    pub(crate) fn just_above(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    pub(crate) fn is_narrowest(self) -> bool {
        self.beta - self.alpha == 1
    }

    pub(crate) fn reversed(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// The entry's score, if it makes a search to this depth needless.
    #[inline(always)]
    pub(crate) fn settled_by(self, entry: Entry, depth: u16) -> Option<i32> {
        let is_deep_enough = entry.depth >= depth || entry.score.abs() > PROVEN;
        let is_enough_known = match entry.bound {
            Bound::Exact => true,
            Bound::AtMost => entry.score <= self.alpha,
            Bound::AtLeast => entry.score >= self.beta,
        };
        (is_deep_enough && is_enough_known).then_some(entry.score)
    }
}

/// What the moves searched so far in one position have shown.
pub(crate) struct BestSoFar {
    /// Its `alpha` rises with the best score.
    pub(crate) window: Window,
    pub(crate) cell: Cell,
    pub(crate) score: i32,
    bound: Bound,
    /// How many of the moves are not proven to lose.
    pub(crate) playable: u16,
}

impl BestSoFar {
    /// `cell` stands as the best until a move has been searched.
    #[inline(always)]
    pub(crate) fn new(window: Window, cell: Cell) -> Self {
        Self {
            window,
            cell,
            score: -WIN,
            bound: Bound::AtMost,
            playable: 0,
        }
    }

    /// Returns whether the move raised `alpha`.
    #[inline(always)]
    pub(crate) fn record(&mut self, cell: Cell, score: i32) -> bool {
        if score > -PROVEN {
            self.playable += 1;
        }
        if score > self.score {
            self.cell = cell;
            self.score = score;
        }
        if score <= self.window.alpha {
            return false;
        }
        self.window.alpha = score;
        self.bound = if score >= self.window.beta {
            Bound::AtLeast
        } else {
            Bound::Exact
        };
        true
    }

    /// Whether a move is so good that the opponent would never allow this position.
    #[inline(always)]
    pub(crate) fn is_cut_off(&self) -> bool {
        self.bound == Bound::AtLeast
    }

    #[inline(always)]
    pub(crate) fn entry(&self, depth: u16) -> Entry {
        Entry {
            score: self.score,
            bound: self.bound,
            depth,
            best: self.cell,
        }
    }
}
