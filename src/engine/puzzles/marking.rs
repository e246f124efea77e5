//! Judges a solver's moves by search, so that every solution is accepted and not just a stored one.

use super::{Kind, LONGEST_EXACT, Puzzle};
use crate::{
    engine::{
        Limits,
        grid::Grid,
        heuristic::candidates,
        judge::Judge,
        limits::{Halt, Meter},
        threats::Wanted,
    },
    rules::Cell,
};

/// Nodes for a quiet win in a long puzzle, whose task asks only for threats.
const QUIET_NODES: u64 = 30_000;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    Solved,
    /// So far so good: play the defender's reply, and ask for the next move.
    Correct {
        reply: Cell,
    },
    /// The moves that answer it, the opponent's first. Either they end in the opponent's win, or they are a single
    /// reply after which the task cannot be done in the moves left.
    Wrong {
        refutation: Vec<Cell>,
    },
}

impl Puzzle {
    /// Judges the move `cell`, after the moves `played` by both sides since the puzzle's start.
    ///
    /// `None` if a move is illegal, it is not the solver's turn, or a limit is met. No limit is needed: it is quick.
    pub fn judge(&self, played: &[Cell], cell: Cell, limits: Limits) -> Option<Verdict> {
        let (mut grid, mut marker, moves_left) = self.resume(played, limits)?;
        if !grid.free().contains(cell.index()) {
            return None;
        }
        grid.play(cell);
        if grid.open_count(self.solver(), 0) > 0 {
            return Some(Verdict::Solved);
        }
        if let Some(refutation) = marker.run(&grid).ok()? {
            return Some(Verdict::Wrong { refutation });
        }
        match self.kind {
            Kind::Win => marker.answer(&mut grid, moves_left.saturating_sub(1)).ok(),
            Kind::Defend => Some(Verdict::Solved),
        }
    }

    /// A right move, after the moves `played`. `None` if there is none, and as for [`judge`](Self::judge).
    pub fn hint(&self, played: &[Cell], limits: Limits) -> Option<Cell> {
        let (mut grid, mut marker, moves_left) = self.resume(played, limits)?;
        match self.kind {
            Kind::Win => marker.win(&mut grid, moves_left, 100 * QUIET_NODES).ok()?,
            Kind::Defend => marker.defences(&mut grid, 1).ok()?.pop(),
        }
    }

    fn resume<'a>(&self, played: &[Cell], limits: Limits<'a>) -> Option<(Grid, Marker<'a>, usize)> {
        let mut position = self.position.clone();
        played.iter().try_for_each(|&cell| position.play(cell)).ok()?;
        let marker = Marker { judge: Judge::new(position.board(), 0, 1, 0), meter: Meter::new(limits) };
        let moves_left = self.moves.saturating_sub(played.len() / 2);
        (position.to_move() == Some(self.solver())).then(|| (Grid::new(&position), marker, moves_left))
    }
}

pub(super) struct Marker<'a> {
    pub(super) judge: Judge,
    pub(super) meter: Meter<'a>,
}

impl Marker<'_> {
    /// The shortest run for the side to move.
    pub(super) fn run(&mut self, grid: &Grid) -> Result<Option<Vec<Cell>>, Halt> {
        let threats = &mut self.judge.threats[0];
        Ok(threats.find(grid, Wanted::SHORTEST, &mut self.meter)?.map(|_| threats.line(grid)))
    }

    /// The first so many moves that leave the opponent no run.
    pub(super) fn defences(&mut self, grid: &mut Grid, most: usize) -> Result<Vec<Cell>, Halt> {
        let mut defences = Vec::new();
        for cell in candidates(grid, 0) {
            let mut look = |grid: &mut Grid| self.judge.threats[0].find(grid, Wanted::Any, &mut self.meter);
            if defences.len() < most && grid.after(cell, &mut look)?.is_none() {
                defences.push(cell);
            }
        }
        Ok(defences)
    }

    /// A move that wins within `moves`. Every run is found, and every quiet win that is short or takes few nodes.
    pub(super) fn win(&mut self, grid: &mut Grid, moves: usize, quiet_nodes: u64) -> Result<Option<Cell>, Halt> {
        let sure = self.judge.solver(&mut self.meter).win(grid, moves.min(LONGEST_EXACT - 1))?;
        if sure.is_some() || moves < LONGEST_EXACT {
            return Ok(sure);
        }
        if let Some(run) = self.judge.threats[0].find(grid, Wanted::ShortestWithin(moves), &mut self.meter)? {
            return Ok(Some(run.first));
        }
        let nodes = if moves == LONGEST_EXACT { u64::MAX } else { quiet_nodes };
        let quiet = self.meter.capped(nodes, |meter| self.judge.solver(meter).win(grid, moves));
        self.meter.check()?;
        Ok(quiet.unwrap_or_default())
    }

    /// The defender is to move, and the solver has `moves` moves left.
    pub(super) fn answer(&mut self, grid: &mut Grid, moves: usize) -> Result<Verdict, Halt> {
        let mut stoutest = None;
        for reply in candidates(grid, 0) {
            if grid.after(reply, |grid| self.win(grid, moves, QUIET_NODES))?.is_none() {
                return Ok(Verdict::Wrong { refutation: vec![reply] });
            }
            let run = grid.after(reply, |grid| {
                self.judge.threats[0].find(grid, Wanted::ShortestWithin(moves), &mut self.meter)
            })?;
            let length = run.map_or(moves, |run| run.moves);
            stoutest = stoutest.filter(|&(_, longest)| longest >= length).or(Some((reply, length)));
        }
        Ok(stoutest.map_or(Verdict::Wrong { refutation: Vec::new() }, |(reply, _)| Verdict::Correct { reply }))
    }
}
