//! The engine as its callers see it.

use std::{fmt, sync::LazyLock, thread};

use super::{
    analysis::{Analysis, Value},
    casual::{self, HABITS},
    grid::{Grid, scramble},
    judge::{Judge, Purpose},
    level::Level,
    limits::{Limits, Meter},
    wary,
};
use crate::rules::{Board, Cell, Goal, Position};

const DEFAULT_MEMORY: usize = 256 << 20;
/// How far level 4 looks in most-lines and misère.
const LEVEL_4_PLIES: u32 = 3;

/// A computer player and analyst, for any board and rules.
///
/// Making one costs nothing. It takes memory only as a search needs it, and keeps what it has
/// learnt until it is given a position on another board.
pub struct Engine {
    level: Level,
    seed: u64,
    threads: usize,
    memory: usize,
    judge: Option<Judge>,
}

impl Engine {
    /// Level 5 with seed 0, on all cores but one, within 256 MiB.
    pub fn new() -> Self {
        Self {
            level: Level::STRONGEST,
            seed: 0,
            threads: Self::default_threads(),
            memory: DEFAULT_MEMORY,
            judge: None,
        }
    }

    /// All cores but one, and at least one.
    pub fn default_threads() -> usize {
        static SPARE: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, |cores| cores.get() - 1));
        SPARE.max(1)
    }

    /// How well [`choose`](Self::choose) plays. Analysis is always at full strength.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Varies the play. At levels 1 to 4, a seed and a position always give the same move.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed,
            judge: None,
            ..self
        }
    }

    /// The most threads to search on, the caller's included.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads,
            judge: None,
            ..self
        }
    }

    /// The most bytes to keep for searching. Anything under 2 MiB counts as 2 MiB.
    pub fn memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            judge: None,
            ..self
        }
    }

    /// A move at this engine's level, or `None` if the game is over.
    ///
    /// Levels 1 to 4 answer at once, and need no limit. Level 5 thinks until it has a proof or
    /// meets a limit. However soon it is stopped, the move is legal, and takes or blocks a win in
    /// one.
    pub fn choose(&mut self, position: &Position, limits: Limits) -> Option<Cell> {
        self.decide(position, limits).best
    }

    /// The position's value and best move. Returns as soon as the value is proven and a short look
    /// for its exact length is done.
    pub fn analyse(&mut self, position: &Position, limits: Limits) -> Analysis {
        self.judge(position.board())
            .assess(position, Purpose::Analyse, &mut Meter::new(limits))
    }

    /// [`choose`](Self::choose), with whatever was learnt on the way.
    #[doc(hidden)]
    pub fn decide(&mut self, position: &Position, limits: Limits) -> Analysis {
        let board = position.board();
        if self.level == Level::STRONGEST || position.outcome().is_some() {
            return self
                .judge(board)
                .assess(position, Purpose::Play, &mut Meter::new(limits));
        }
        // A fresh memory on one thread, so that the move depends on nothing but the seed and the
        // position.
        let seed = scramble(self.seed);
        let mut judge = Judge::new(board, seed, 1, 0);
        let plies = limits
            .depth
            .map_or(LEVEL_4_PLIES, |plies| plies.min(LEVEL_4_PLIES));
        let (grid, meter) = (
            &mut Grid::new(position),
            &mut Meter::new(limits.depth(plies)),
        );
        let best = match HABITS.get(self.level.index()) {
            _ if grid.goal() == Goal::Classic && !grid.has_runs() => {
                Some(wary::choose(self.level, position, judge.solver(meter)))
            }
            Some(habits) => Some(habits.choose(grid, &mut judge.threats[0], seed, meter)),
            None if grid.has_runs() => {
                Some(casual::tactical(grid, &mut judge.threats[0], seed, meter))
            }
            None => judge.search(position, meter).best,
        };
        Analysis {
            nodes: meter.nodes(),
            ..Analysis::new(Value::Unknown, best)
        }
    }

    pub(super) fn judge(&mut self, board: Board) -> &mut Judge {
        self.judge.take_if(|judge| judge.board != board);
        self.judge.get_or_insert_with(|| {
            Judge::new(board, scramble(self.seed), self.threads, self.memory)
        })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("level", &self.level)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
