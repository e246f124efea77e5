//! The best move, and why.

use std::fmt;

use super::length::Length;
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{engine::Engine, purpose::Purpose, searcher::Searcher},
        search::{
            analysis::{Analysis, Value},
            limits::{Limits, NodeBudget},
            threats::search::Wanted,
        },
    },
    rules::{Cell, Position},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    pub cell: Cell,
    pub reason: Reason,
}

/// What the search has found out. Displayed as a sentence for the side to move, where there is
/// anything to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    /// It counts the hinted move.
    ForcedWin(Length),
    /// A win whose length is not known, or lasts until the board is full.
    ProvenWin,
    /// It stops a run of threats that the opponent has ready.
    Defends,
    HoldsDraw,
    /// Every move loses against best play.
    Delays,
    /// Every other move loses at once.
    Forced,
    BestGuess,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForcedWin(Length { moves: 1, .. }) | Self::Forced => Ok(()),
            Self::ForcedWin(length) => write!(f, "You have a forced win {length}."),
            Self::ProvenWin => write!(f, "You are proven to win with best play."),
            Self::Defends => write!(f, "Your opponent has a run of threats ready."),
            Self::HoldsDraw => write!(f, "Best play is a draw."),
            Self::Delays => write!(f, "You are lost against best play, but can resist."),
            Self::BestGuess => write!(f, "Nothing is proven, so this is the engine's opinion."),
        }
    }
}

/// `None` if the game is over.
pub fn hint(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Hint> {
    let searcher = engine.searcher(position.board());
    let analysis = searcher.assess(position, Purpose::Advise, &mut NodeBudget::new(limits));
    let cell = analysis.best?;
    Some(Hint {
        cell,
        reason: explain(searcher, &mut Grid::new(position), cell, &analysis),
    })
}

fn explain(searcher: &mut Searcher, grid: &mut Grid, cell: Cell, analysis: &Analysis) -> Reason {
    let ends_at_first_line = grid.board().rules().goal().ends_at_first_line();
    match (analysis.value, Length::of(analysis)) {
        (Value::Win, Some(length)) if ends_at_first_line => Reason::ForcedWin(length),
        (Value::Win, _) => Reason::ProvenWin,
        (Value::Loss, _) => Reason::Delays,
        _ if grid.has_runs() && stops_run(searcher, grid, cell) => Reason::Defends,
        (Value::Draw, _) => Reason::HoldsDraw,
        (Value::Unknown, _) if grid.sensible_moves().len() == 1 => Reason::Forced,
        (Value::Unknown, _) => Reason::BestGuess,
    }
}

/// Whether the opponent would have a run after a pass, and is proven to have none after this move.
fn stops_run(searcher: &mut Searcher, grid: &mut Grid, cell: Cell) -> bool {
    let mut find_run = |grid: &mut Grid| {
        let budget = &mut NodeBudget::new(Limits::new().nodes(budgets::HINT_RUN));
        searcher.threats[0].find(grid, Wanted::Any, budget)
    };
    matches!(grid.after_pass(&mut find_run), Ok(Some(_)))
        && grid.after(cell, &mut find_run) == Ok(None)
}
