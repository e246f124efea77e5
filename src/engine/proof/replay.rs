//! Runs the checker over a strategy, on several threads, with the engine as its adviser.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{
    check::{Adviser, Checker, Counts, Flaw},
    strategy::Strategy,
};
use crate::{
    engine::{Limits, RunFinder, symmetry::Symmetries},
    rules::{Cell, Position},
};

const QUICK_NODES: u64 = 50;
/// Level 5 searches this many in under a tenth of a second, so it finds in time any run that a proof relies on.
const LAST_RESORT_NODES: u64 = 400_000;

struct EngineAdviser<'a> {
    strategy: &'a Strategy,
    finder: RunFinder,
}

impl Adviser for EngineAdviser<'_> {
    fn run(&mut self, position: &Position, last_resort: bool) -> Option<Vec<Cell>> {
        self.finder.any(position, Limits::new().nodes(if last_resort { LAST_RESORT_NODES } else { QUICK_NODES }))
    }

    fn symmetry(&mut self, x: &[Cell], o: &[Cell]) -> Option<usize> {
        self.strategy.entry(x, o).map(|(_, symmetry)| symmetry)
    }
}

/// Plays a strategy against every defence. `on_entry` is called as each entry is cleared.
pub fn replay(strategy: &Strategy, threads: usize, on_entry: impl Fn() + Sync) -> Result<Counts, Flaw> {
    let (board, entries) = (strategy.board(), strategy.entries());
    let symmetries = Symmetries::of(board.shape());
    let images = |symmetry| board.shape().cells().map(|cell| symmetries.image(symmetry, cell)).collect();
    let positions = entries.iter().map(|&(pieces, _)| pieces).collect();
    let checker = Checker::new(board, positions, (0..symmetries.count()).map(images).collect())?;
    let next = AtomicUsize::new(0);
    let work = || {
        let mut counts = Counts::default();
        while let Some(&(pieces, cell)) = entries.get(next.fetch_add(1, Relaxed)) {
            // A fresh adviser for each entry, so that the counts do not depend on which thread took it.
            let mut adviser = EngineAdviser { strategy, finder: RunFinder::new(board) };
            counts +=
                checker.check_entry(pieces, cell, &mut adviser).inspect_err(|_| next.store(entries.len(), Relaxed))?;
            on_entry();
        }
        Ok(counts)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let mut counts = work()?;
        for helper in helpers {
            counts += helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(counts)
    })
}
