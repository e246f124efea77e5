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
    let ends_at_first_line = grid.board().rules().goal().ends_at_first_line();
    match (analysis.value, analysis.plies) {
        (Value::Win, Some(plies)) if ends_at_first_line => Reason::ForcedWin {
            moves: plies.div_ceil(2),
        },
        (Value::Win, _) => Reason::ProvenWin,
        (Value::Loss, _) => Reason::Delays,
        _ if grid.has_runs() && stops_run(searcher, grid, cell) => Reason::Defends,
        (Value::Draw, _) => Reason::HoldsDraw,
        (Value::Unknown, _) => Reason::BestGuess,
    }
}

/// Whether the opponent would have a run after a pass, but has none after this move.
fn stops_run(searcher: &mut Searcher, grid: &mut Grid, cell: Cell) -> bool {
    let mut has_run = |grid: &mut Grid| {
        let budget = &mut NodeBudget::new(Limits::new());
        let run = searcher.threats[0].find_within(grid, budgets::HINT_RUN, budget);
        run.is_some()
    };
    grid.after_pass(&mut has_run) && !grid.after(cell, &mut has_run)
}

/// Both sides' moves to the end of the game, if either has a proven win. The loser resists as well
/// as it can.
///
/// A node limit applies to each move.
pub fn winning_line(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
    let searcher = engine.searcher(position.board());
    let mut game = position.clone();
    let mut analysis = searcher.assess(&game, Purpose::Survey, &mut NodeBudget::new(limits));
    let mut expected = analysis.value;
    if !matches!(expected, Value::Win | Value::Loss) {
        return None;
    }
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
