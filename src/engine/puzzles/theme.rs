//! What each puzzle is about.

use super::problem::{Kind, Problem};
use crate::{engine::board::grid::Grid, rules::Cell};

/// A puzzle's theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motif {
    Diagonal,
    DoubleThreat,
    SafeCell,
    NoSafeCell,
    ShortRun,
    LongRun,
    QuietMove,
    Defence,
}

impl Motif {
    pub const ALL: [Self; 8] = [
        Self::Diagonal,
        Self::DoubleThreat,
        Self::SafeCell,
        Self::NoSafeCell,
        Self::ShortRun,
        Self::LongRun,
        Self::QuietMove,
        Self::Defence,
    ];

    pub(crate) fn of(problem: &Problem, first: Cell) -> Self {
        let sends_to_flat = problem.position.board().rules().placement().sends_to_flat();
        let is_quiet =
            || Grid::new(&problem.position).after(first, |grid| grid.sensible_moves().len() > 1);
        match (problem.kind, problem.moves) {
            (Kind::Defend, 1) if sends_to_flat => Self::SafeCell,
            (_, 1) => Self::Diagonal,
            (Kind::Defend, _) => Self::Defence,
            (Kind::Win, 2) if sends_to_flat => Self::NoSafeCell,
            (Kind::Win, 2) => Self::DoubleThreat,
            (Kind::Win, _) if is_quiet() => Self::QuietMove,
            (Kind::Win, 3 | 4) => Self::ShortRun,
            (Kind::Win, _) => Self::LongRun,
        }
    }

    /// As it is stored, in puzzle files and in a player's records.
    pub fn word(self) -> &'static str {
        self.names()[0]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|motif| motif.word() == word)
    }

    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Diagonal => ["diagonal", "The long diagonal"],
            Self::DoubleThreat => ["double", "Double threat"],
            Self::SafeCell => ["safe", "The safe tile"],
            Self::NoSafeCell => ["no-safe", "No safe tile"],
            Self::ShortRun => ["run", "Short run"],
            Self::LongRun => ["long-run", "Long run"],
            Self::QuietMove => ["quiet", "Quiet move"],
            Self::Defence => ["defence", "The only defence"],
        }
    }
}
