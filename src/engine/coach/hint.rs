//! The best move and why, and a forced win move by move.

use std::fmt;

use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        play::{
            engine::Engine,
            searcher::{Purpose, Searcher},
        },
        search::{
            analysis::{Analysis, Value},
            limits::{Limits, NodeBudget},
        },
    },
    rules::{Cell, Goal, Position},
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
    /// Within this many of the player's own moves, this one included.
    ForcedWin {
        moves: usize,
    },
    /// A win whose length is not known, or lasts until the board is full.
    ProvenWin,
    /// It stops a run of threats that the opponent has ready.
    Defends,
    HoldsDraw,
    /// Every move loses against best play.
    Delays,
    BestGuess,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForcedWin { moves: 1 } | Self::BestGuess => Ok(()),
            Self::ForcedWin { moves } => write!(f, "You have a forced win in {moves}."),
            Self::ProvenWin => write!(f, "You are proven to win with best play."),
            Self::Defends => write!(f, "Your opponent has a run of threats ready."),
            Self::HoldsDraw => write!(f, "Best play is a draw."),
            Self::Delays => write!(f, "You are lost against best play, but can resist."),
        }
    }
}

/// `None` if the game is over.
pub fn hint(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Hint> {
    let searcher = engine.searcher(position.board());
    let analysis = searcher.assess(position, Purpose::Survey, &mut NodeBudget::new(limits));
    let cell = analysis.best?;
    Some(Hint {
        cell,
        reason: explain(searcher, &mut Grid::new(position), cell, &analysis),
    })
}

fn explain(searcher: &mut Searcher, grid: &mut Grid, cell: Cell, analysis: &Analysis) -> Reason {
    let (goal, has_runs) = (grid.goal(), grid.has_runs());
    let mut stops_run = || {
        let mut has_run = |grid: &mut Grid| {
            searcher.threats[0]
                .find_within(grid, budgets::HINT_RUN, &mut NodeBudget::new(Limits::new()))
                .is_some()
        };
        grid.after_pass(&mut has_run) && !grid.after(cell, &mut has_run)
    };
    match (goal, analysis.value, analysis.plies) {
        (Goal::Classic | Goal::Misere, Value::Win, Some(plies)) => Reason::ForcedWin {
            moves: plies.div_ceil(2),
        },
        (_, Value::Win, _) => Reason::ProvenWin,
        (_, Value::Loss, _) => Reason::Delays,
        (Goal::Classic, ..) if has_runs && stops_run() => Reason::Defends,
        (_, Value::Draw, _) => Reason::HoldsDraw,
        (_, Value::Unknown, _) => Reason::BestGuess,
    }
}

/// Both sides' moves to the end of the game, if either has a proven win. The loser resists as well
/// as it can.
///
/// A node limit applies to each move.
pub fn winning_line(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
    let searcher = engine.searcher(position.board());
    let mut game = position.clone();
    let mut analysis = searcher.assess(&game, Purpose::Survey, &mut NodeBudget::new(limits));
    let mut expected =
        Some(analysis.value).filter(|value| matches!(value, Value::Win | Value::Loss))?;
    while let Some(cell) = analysis.best {
        if expected == Value::Win && analysis.value != Value::Win {
            return None;
        }
        game.play(cell).ok()?;
        expected = expected.reversed();
        let nodes = if expected == Value::Win {
            u64::MAX
        } else {
            budgets::WINNING_LINE_DEFENCE
        };
        analysis = NodeBudget::new(limits).capped(nodes, |budget| {
            searcher.assess(&game, Purpose::Survey, budget)
        });
    }
    Some(game.moves()[position.moves().len()..].to_vec())
}
