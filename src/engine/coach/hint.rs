//! The best move and why, and a forced win move by move.

use std::fmt;

use crate::{
    engine::{
        Analysis, Engine, Limits, Value,
        grid::Grid,
        judge::{Judge, Purpose},
        limits::Meter,
    },
    rules::{Cell, Goal, Player, Position},
};

/// Nodes for telling whether a move stops a run.
const RUN_NODES: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    pub cell: Cell,
    pub reason: Reason,
}

/// Displayed as the end of a sentence about the move: "2222 *wins now*".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    WinsNow,
    /// The opponent would complete a line there.
    Blocks,
    DoubleThreat,
    /// Within this many of the player's own moves, this one included.
    ForcedWin {
        moves: usize,
    },
    /// A win whose length is not known, or lasts until the board is full.
    ProvenWin,
    /// In most-lines.
    Scores {
        lines: usize,
    },
    /// It stops a run of threats that the opponent has ready.
    Defends,
    /// Every other move would hand the opponent a win.
    OnlySafeMove,
    HoldsDraw,
    /// Every move loses against best play.
    Delays,
    BestGuess,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WinsNow => write!(f, "wins now"),
            Self::Blocks => write!(f, "blocks a line"),
            Self::DoubleThreat => write!(f, "makes a double threat"),
            Self::ForcedWin { moves } => write!(f, "starts a forced win in {moves}"),
            Self::ProvenWin => write!(f, "is proven to win with best play"),
            Self::Scores { lines: 1 } => write!(f, "scores a line"),
            Self::Scores { lines } => write!(f, "scores {lines} lines"),
            Self::Defends => write!(f, "stops a run of threats"),
            Self::OnlySafeMove => write!(f, "is the only move that does not hand over a win"),
            Self::HoldsDraw => write!(f, "holds the draw"),
            Self::Delays => write!(f, "resists best in a lost position"),
            Self::BestGuess => write!(f, "looks best, though nothing is proven"),
        }
    }
}

/// `None` if the game is over.
pub fn hint(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Hint> {
    let judge = engine.judge(position.board());
    let analysis = judge.assess(position, Purpose::Survey, &mut Meter::new(limits));
    let cell = analysis.best?;
    Some(Hint { cell, reason: explain(judge, &mut Grid::new(position), cell, &analysis) })
}

fn explain(judge: &mut Judge, grid: &mut Grid, cell: Cell, analysis: &Analysis) -> Reason {
    let (us, goal) = (grid.mover(), grid.goal());
    let completed =
        |player: Player| grid.open_lines(player, 1).filter(|&line| grid.gaps(line).any(|gap| gap == cell)).count();
    let (lines, blocked) = (completed(us), completed(us.opponent()));
    let (has_runs, is_only_way) = (grid.has_runs(), grid.sensible_moves().len() == 1 && grid.legal().len() > 1);
    let mut stops_run = || {
        let mut has_run =
            |grid: &mut Grid| judge.threats[0].glance(grid, RUN_NODES, &mut Meter::new(Limits::new())).is_some();
        grid.after_pass(&mut has_run) && !grid.after(cell, &mut has_run)
    };
    match (goal, analysis.value, analysis.plies) {
        (_, Value::Win, Some(1)) => Reason::WinsNow,
        (Goal::MostLines, ..) if lines > 0 => Reason::Scores { lines },
        (Goal::Classic, Value::Win, Some(3)) if has_runs => Reason::DoubleThreat,
        (Goal::Classic | Goal::MostLines, ..) if blocked > 0 => Reason::Blocks,
        (Goal::Classic | Goal::Misere, Value::Win, Some(plies)) => Reason::ForcedWin { moves: plies.div_ceil(2) },
        (_, Value::Win, _) => Reason::ProvenWin,
        (_, Value::Loss, _) => Reason::Delays,
        (Goal::Classic, ..) if !has_runs && is_only_way => Reason::OnlySafeMove,
        (Goal::Classic, ..) if has_runs && stops_run() => Reason::Defends,
        (_, Value::Draw, _) => Reason::HoldsDraw,
        (_, Value::Unknown, _) => Reason::BestGuess,
    }
}

/// Both sides' moves to the end of the game, if either has a proven win. The loser resists as well as it can.
///
/// A node limit applies to each move.
pub fn winning_line(engine: &mut Engine, position: &Position, limits: Limits) -> Option<Vec<Cell>> {
    /// The loser's moves need no proof, as long as the winner's have one.
    const DEFENCE_NODES: u64 = 50_000;
    let judge = engine.judge(position.board());
    let mut game = position.clone();
    let mut analysis = judge.assess(&game, Purpose::Survey, &mut Meter::new(limits));
    let mut expected = Some(analysis.value).filter(|value| matches!(value, Value::Win | Value::Loss))?;
    while let Some(cell) = analysis.best {
        if expected == Value::Win && analysis.value != Value::Win {
            return None;
        }
        game.play(cell).ok()?;
        expected = expected.reversed();
        let nodes = if expected == Value::Win { u64::MAX } else { DEFENCE_NODES };
        analysis = Meter::new(limits).capped(nodes, |meter| judge.assess(&game, Purpose::Survey, meter));
    }
    Some(game.moves()[position.moves().len()..].to_vec())
}
