//! How long a search may go on.

use std::{fmt, time::Duration};

use crate::engine::budgets;

/// When a search must end. With no limit it ends only when its answer is exact, which may be never.
///
/// The engine reads no clock: a time limit is a stop signal that looks at one.
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<'a> Limits<'a> {
    /// No limit at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends after about this many positions. On one thread, the same seed and calls then give the
    /// same answers.
    pub fn nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..self
        }
    }

    /// Ends after looking this many plies ahead. Forced moves are followed further.
    pub fn depth(self, plies: u32) -> Self {
        Self {
            depth: Some(plies),
            ..self
        }
    }

    /// Ends once `stop` returns true. It is asked often, so it should be quick.
    pub fn until(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            stop: Some(stop),
            ..self
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("nodes", &self.nodes)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}

/// The time to give one move, out of what is left on the clock. Never more than half of it.
pub fn move_time(left: Duration, increment: Duration, empty_cells: usize) -> Duration {
    /// Kept back for delivering the move.
    const MARGIN: Duration = Duration::from_millis(20);
    let moves_to_go = (empty_cells / 2).clamp(4, 40) as u32;
    let usable = left.saturating_sub(MARGIN);
    let share = (usable / moves_to_go).saturating_add(increment / 4 * 3);
    share.min(usable / 2)
}

/// A search ran out of nodes or was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

/// Counts one thread's nodes against its limits.
pub(crate) struct NodeBudget<'a> {
    limits: Limits<'a>,
    nodes: u64,
    /// The count at which the present stage of the search ends.
    ceiling: u64,
    next_check: u64,
    stopped: bool,
    /// The stop signal is not heeded before this count.
    assured: u64,
}

impl<'a> NodeBudget<'a> {
    pub(crate) fn new(limits: Limits<'a>) -> Self {
        Self {
            limits,
            nodes: 0,
            ceiling: limits.nodes.unwrap_or(u64::MAX),
            next_check: 0,
            stopped: false,
            assured: 0,
        }
    }

    pub(crate) fn limits(&self) -> Limits<'a> {
        self.limits
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.ceiling.saturating_sub(self.nodes)
    }

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts nodes that another thread searched.
    pub(crate) fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        self.stopped = self.stopped || self.limits.is_stopped();
        if (self.stopped && self.nodes >= self.assured) || self.nodes >= self.ceiling {
            self.next_check = 0;
            return Err(Halt);
        }
        self.next_check = self.ceiling.min(self.nodes + budgets::BETWEEN_STOP_CHECKS);
        Ok(())
    }

    /// Lets this many more nodes be searched, even if the stop signal has come already.
    pub(crate) fn assure(&mut self, nodes: u64) {
        self.assured = self.nodes + nodes;
    }

    /// Runs a stage that may use at most this many of the nodes left.
    pub(crate) fn capped<T>(&mut self, nodes: u64, stage: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ceiling;
        self.ceiling = outer.min(self.nodes.saturating_add(nodes));
        self.next_check = self.next_check.min(self.ceiling);
        let result = stage(self);
        self.ceiling = outer;
        result
    }
}
