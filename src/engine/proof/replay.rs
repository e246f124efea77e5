//! Runs the checker over a strategy, on several threads, with the engine as its adviser.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::{
    check::{Adviser, Checker, Counts, Flaw},
    relay_strategy,
    strategy::Strategy,
};
use crate::{
    engine::{
        board::{grid::Grid, symmetry::Symmetries},
        budgets,
        search::{limits::Limits, run_finder::RunFinder},
    },
    rules::{Cell, Player, Position},
};

/// Each position whose run was slow to find, with the run.
type SlowRuns = Mutex<Vec<(Position, Vec<Cell>)>>;

struct EngineAdviser<'a> {
    strategy: &'a Strategy,
    finder: RunFinder,
    slow: &'a SlowRuns,
}

impl Adviser for EngineAdviser<'_> {
    fn run(&mut self, position: &Position, last_resort: bool) -> Option<Vec<Cell>> {
        let first_node = self.finder.nodes();
        let nodes = if last_resort {
            budgets::REPLAY_LAST_RUN
        } else {
            budgets::REPLAY_FIRST_RUN
        };
        let run = self.finder.any(position, Limits::new().nodes(nodes))?;
        if self.finder.nodes() - first_node > budgets::REPLAY_SLOW_RUN {
            self.slow
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((position.clone(), run.clone()));
        }
        Some(run)
    }

    fn symmetry(&mut self, x: &[Cell], o: &[Cell]) -> Option<usize> {
        self.strategy.entry(x, o).map(|(_, symmetry)| symmetry)
    }
}

/// Plays a strategy against every defence. `on_entry` is called as each entry is cleared.
pub fn replay(
    strategy: &Strategy,
    threads: usize,
    on_entry: impl Fn() + Sync,
) -> Result<Counts, Flaw> {
    if strategy.is_ordered() {
        relay_strategy::check(strategy, on_entry)
    } else {
        check_all(strategy, threads, on_entry, &Mutex::default())
    }
}

/// Adds entries for the first moves of each run that is slow to find. The search for a strategy
/// often has such a run from a neighbouring position, which a player does not.
pub fn spell_out_slow_runs(strategy: &mut Strategy) -> Result<(), Flaw> {
    if strategy.is_ordered() {
        return Ok(());
    }
    let slow = Mutex::default();
    check_all(strategy, 1, || {}, &slow)?;
    for (mut position, run) in slow.into_inner().unwrap_or_else(PoisonError::into_inner) {
        let start = position.moves().len();
        for cell in run {
            let grid = Grid::new(&position);
            let is_slow = || {
                RunFinder::new(grid.board())
                    .any(&position, Limits::new().nodes(budgets::REPLAY_SLOW_RUN))
                    .is_none()
            };
            let is_free = grid.mover() == Player::X && grid.completion(Player::O).is_none();
            if is_free && (position.moves().len() == start || is_slow()) {
                strategy.insert(&grid, cell);
            }
            position.play(cell).expect("the checker has played the run");
        }
    }
    Ok(())
}

fn check_all(
    strategy: &Strategy,
    threads: usize,
    on_entry: impl Fn() + Sync,
    slow: &SlowRuns,
) -> Result<Counts, Flaw> {
    let board = strategy.board();
    let entries = strategy.entries();
    let symmetries = Symmetries::of(board.shape());
    let images = |symmetry| {
        board
            .shape()
            .cells()
            .map(|cell| symmetries.image(symmetry, cell))
            .collect()
    };
    let positions = entries.iter().map(|&(pieces, _)| pieces).collect();
    let checker = Checker::new(
        board,
        positions,
        (0..symmetries.count()).map(images).collect(),
    )?;
    let next = AtomicUsize::new(0);
    let work = || {
        let mut counts = Counts::default();
        while let Some(&(pieces, cell)) = entries.get(next.fetch_add(1, Relaxed)) {
            // A fresh adviser for each entry, so that the counts do not depend on which thread took
            // it.
            let mut adviser = EngineAdviser {
                strategy,
                finder: RunFinder::new(board),
                slow,
            };
            match checker.check_entry(pieces, cell, &mut adviser) {
                Ok(found) => counts += found,
                Err(flaw) => {
                    // Leave the other threads nothing more to take.
                    next.store(entries.len(), Relaxed);
                    return Err(flaw);
                }
            }
            on_entry();
        }
        Ok(counts)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut counts = work()?;
        for helper in helpers {
            counts += helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(counts)
    })
}
