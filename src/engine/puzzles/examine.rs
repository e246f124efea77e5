//! Finds the task that a position sets, and proves that it can be done.

use super::{
    marking::{Marker, Verdict},
    problem::{Kind, LONGEST_EXACT, Problem},
};
use crate::{
    engine::{
        board::grid::Grid,
        budgets,
        search::limits::{Halt, Limits},
    },
    rules::{Board, Cell, Position, Technique},
};

/// Beyond these lengths, a move could not be judged at once.
pub(crate) fn longest(board: Board, kind: Kind) -> usize {
    const MANY_MOVES: usize = 27;
    let (win, defence) = if board.rules().allows(Technique::Runs) {
        (10, 6)
    } else if board.rules().placement().sends_to_flat() {
        (6, 4)
    } else if Grid::empty(board).legal().len() > MANY_MOVES {
        (4, 2)
    } else {
        (5, 3)
    };
    match kind {
        Kind::Win => win,
        Kind::Defend => defence,
    }
}

/// The length of the side to move's forced win. Where there are no runs, it is at most `most`.
fn win_length(marker: &mut Marker, grid: &mut Grid, most: usize) -> Result<Option<usize>, Halt> {
    let line = marker.forced_line(grid, most)?;
    Ok(line.map(|line| line.len().div_ceil(2)))
}

/// The length of the win that the side to move must stop. `None` if it has a win of its own.
fn danger_length(marker: &mut Marker, grid: &mut Grid, most: usize) -> Result<Option<usize>, Halt> {
    if marker
        .forced_line(grid, longest(grid.board(), Kind::Defend))?
        .is_some()
    {
        return Ok(None);
    }
    if grid.has_runs() {
        return grid.after_pass(|grid| win_length(marker, grid, most));
    }
    // A pass would mean nothing here, so it is the shortest win that leaves no choice of defence.
    for moves in 1..=most {
        if marker.defences(grid, moves, 2)?.len() < 2 {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

impl Problem {
    /// The task that a position sets, if it sets one of this kind that is proven within the limits.
    pub fn find(position: &Position, kind: Kind, limits: Limits) -> Option<Self> {
        let marker = &mut Marker::new(position.board(), limits);
        Self::examine(marker, position, kind, |_| true).ok()?
    }

    /// A win to find if there is one, and otherwise an only defence.
    pub fn set_by(position: &Position, limits: Limits) -> Option<Self> {
        let limits = limits.nodes(budgets::SHARED_PUZZLE);
        let mut kinds = [Kind::Win, Kind::Defend].into_iter();
        kinds.find_map(|kind| Self::find(position, kind, limits))
    }

    pub(crate) fn examine(
        marker: &mut Marker,
        position: &Position,
        kind: Kind,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Option<Self>, Halt> {
        let grid = &mut Grid::new(position);
        if !grid.line_wins() || position.outcome().is_some() {
            return Ok(None);
        }
        let Some(most) = (1..=longest(position.board(), kind)).rfind(|&moves| is_wanted(moves))
        else {
            return Ok(None);
        };
        let moves = match kind {
            Kind::Win => win_length(marker, grid, most)?,
            Kind::Defend => danger_length(marker, grid, most)?,
        };
        let Some(moves) = moves.filter(|&moves| moves <= most && is_wanted(moves)) else {
            return Ok(None);
        };
        // A win must be the fastest, and a defence the only one.
        let holds = match kind {
            Kind::Win => marker
                .win(grid, (moves - 1).min(LONGEST_EXACT), 0)?
                .is_none(),
            Kind::Defend => marker.defences(grid, moves, 2)?.len() == 1,
        };
        Ok(holds.then(|| Self {
            kind,
            moves,
            position: position.clone(),
        }))
    }

    /// Whether the task is as stated, and is done by following the hints.
    pub fn is_proven(&self) -> bool {
        Self::find(&self.position, self.kind, Limits::new()).as_ref() == Some(self)
            && self.solution().is_some()
    }

    /// Both sides' moves, when the solver follows the hints.
    pub fn solution(&self) -> Option<Vec<Cell>> {
        let mut played: Vec<Cell> = Vec::new();
        while played.len() < 2 * self.moves {
            let cell = self.hint(&played, Limits::new())?;
            match self.judge(&played, cell, Limits::new())? {
                Verdict::Correct { reply } => played.extend([cell, reply]),
                Verdict::Solved => return Some([played, vec![cell]].concat()),
                Verdict::Wrong { .. } => break,
            }
        }
        None
    }
}
