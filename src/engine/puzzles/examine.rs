//! Finds the task that a position sets, and proves that it can be done.

use super::{
    marking::{Marker, Verdict},
    problem::{Kind, LONGEST_EXACT, Problem},
};
use crate::{
    engine::{
        board::grid::Grid,
        search::limits::{Halt, Limits},
    },
    rules::{Board, Cell, Goal, Placement, Position},
};

/// Beyond these lengths, a move could not be judged at once.
fn longest(board: Board, kind: Kind) -> usize {
    let has_many_columns = board.playable_count() / board.shape().width() > 27;
    let [win, defence] = match board.rules().placement() {
        Placement::Free => [10, 6],
        Placement::Gravity if has_many_columns => [4, 2],
        Placement::Gravity => [5, 3],
        Placement::Relay => [6, 4],
    };
    if kind == Kind::Win { win } else { defence }
}

impl Problem {
    /// The task that a position sets, if it sets one of this kind that is proven within the limits.
    pub fn find(position: &Position, kind: Kind, limits: Limits) -> Option<Self> {
        let marker = &mut Marker::new(position.board(), limits);
        Self::examine(marker, position, kind, |_| true).ok()?
    }

    pub(crate) fn examine(
        marker: &mut Marker,
        position: &Position,
        kind: Kind,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Option<Self>, Halt> {
        let (board, grid) = (position.board(), &mut Grid::new(position));
        let is_open = grid.goal() == Goal::Classic && position.to_move().is_some();
        let Some(most) = (1..=longest(board, kind)).rfind(|&moves| is_open && is_wanted(moves))
        else {
            return Ok(None);
        };
        let length = |line: Vec<Cell>| line.len().div_ceil(2);
        let moves = match kind {
            Kind::Win => marker.forced_line(grid, most)?.map(length),
            Kind::Defend if marker.forced_line(grid, longest(board, kind))?.is_some() => None,
            Kind::Defend if grid.has_runs() => grid
                .after_pass(|grid| marker.forced_line(grid, most))?
                .map(length),
            Kind::Defend => {
                let mut narrows =
                    |moves: usize| marker.defences(grid, moves, 2).map(|found| found.len() < 2);
                (1..=most)
                    .find_map(|moves| narrows(moves).map(|it| it.then_some(moves)).transpose())
                    .transpose()?
            }
        };
        let Some(moves) = moves.filter(|&moves| moves <= most && is_wanted(moves)) else {
            return Ok(None);
        };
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
