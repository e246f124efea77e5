//! The engine as its callers see it.

use std::{fmt, sync::LazyLock, thread};

use super::{level::Level, lower_levels, purpose::Purpose, searcher::Searcher};
use crate::{
    engine::{
        board::grid::scramble,
        search::{
            analysis::Analysis,
            limits::{Limits, NodeBudget},
        },
    },
    rules::{Board, Cell, Position},
};

const DEFAULT_MEMORY: usize = 256 << 20;

/// A computer player and analyst, for any board and rules.
///
/// Making one costs nothing. It takes memory only as a search needs it, and keeps what it has
/// learnt until it is given a position on another board.
pub struct Engine {
    level: Level,
    seed: u64,
    threads: usize,
    memory: usize,
    searcher: Option<Searcher>,
}

impl Engine {
    /// Level 5 with seed 0, on all cores but one, within 256 MiB.
    pub fn new() -> Self {
        Self {
            level: Level::STRONGEST,
            seed: 0,
            threads: Self::default_threads(),
            memory: DEFAULT_MEMORY,
            searcher: None,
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
            searcher: None,
            ..self
        }
    }

    /// The most threads to search on, the caller's included.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads,
            searcher: None,
            ..self
        }
    }

    /// The most bytes to keep for searching. Anything under 2 MiB counts as 2 MiB.
    pub fn memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes,
            searcher: None,
            ..self
        }
    }

    /// A move at this engine's level, or `None` if the game is over.
    ///
    /// Levels 1 to 4 answer at once, and need no limit. Level 5 thinks until it has a proof or
    /// meets a limit. However soon it is stopped, it first searches for a millisecond or two.
    pub fn choose(&mut self, position: &Position, limits: Limits) -> Option<Cell> {
        self.decide(position, limits).best
    }

    /// The position's value and best move. Returns as soon as the value is proven and a short look
    /// for its exact length is done.
    pub fn analyse(&mut self, position: &Position, limits: Limits) -> Analysis {
        let budget = &mut NodeBudget::new(limits);
        self.searcher(position.board())
            .assess(position, Purpose::Analyse, budget)
    }

    /// [`choose`](Self::choose), with whatever was learnt on the way.
    #[doc(hidden)]
    pub fn decide(&mut self, position: &Position, limits: Limits) -> Analysis {
        if self.level < Level::STRONGEST && position.outcome().is_none() {
            return lower_levels::decide(self.level, position, scramble(self.seed), limits);
        }
        let budget = &mut NodeBudget::new(limits);
        self.searcher(position.board())
            .assess(position, Purpose::Play, budget)
    }

    pub(crate) fn searcher(&mut self, board: Board) -> &mut Searcher {
        self.searcher.take_if(|searcher| searcher.board != board);
        self.searcher.get_or_insert_with(|| {
            Searcher::new(board, scramble(self.seed), self.threads, self.memory)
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
