//! A position reduced to the bit sets that a run of threats depends on.
//!
//! Counters for each line would need a loop over the lines through a cell, and another to take the
//! move back. With one bit a line, a threat and its block are a few vector operations on a copy.

use crate::{
    engine::board::{bits::Bits, grid::Grid},
    rules::{Board, Player},
};

/// Which cells lie on which lines. A set of cells takes `C` words, and a set of lines takes `W`.
pub(crate) struct Incidence<const C: usize, const W: usize> {
    pub(crate) cells_of: Vec<Bits<C>>,
    pub(crate) lines_through: Vec<Bits<W>>,
}

impl<const C: usize, const W: usize> Incidence<C, W> {
    pub(crate) fn new(board: Board) -> Self {
        let cells_of = |line| {
            board
                .cells_of(line)
                .iter()
                .map(|cell| cell.index())
                .collect()
        };
        let lines_through = |cell| {
            board
                .lines_through(cell)
                .iter()
                .map(|line| line.index())
                .collect()
        };
        Self {
            cells_of: board.lines().map(cells_of).collect(),
            lines_through: board.shape().cells().map(lines_through).collect(),
        }
    }
}

/// What a block does in return.
pub(crate) enum Counter {
    None,
    /// It threatens to win here.
    Threat(usize),
    /// It makes two threats, which ends the run.
    Fork,
}

/// The attacker is to move, and has no line that lacks just one piece. `L` is the width less one.
#[derive(Clone, Copy)]
pub(crate) struct State<const C: usize, const W: usize, const L: usize> {
    pub(crate) free: Bits<C>,
    /// The attacker's open lines that lack two pieces (the *pairs*), three, and so on.
    pub(crate) attack: [Bits<W>; L],
    defence: [Bits<W>; L],
}

impl<const C: usize, const W: usize, const L: usize> State<C, W, L> {
    #[inline(always)]
    pub(crate) fn new(grid: &Grid) -> Self {
        let open =
            |player: Player| std::array::from_fn(|level| grid.open(player, level + 2).narrow());
        Self {
            free: grid.free().narrow(),
            attack: open(grid.mover()),
            defence: open(grid.mover().opponent()),
        }
    }

    /// The free cells on at least one pair, and on at least two.
    #[inline(always)]
    pub(crate) fn threat_cells(&self, incidence: &Incidence<C, W>) -> (Bits<C>, Bits<C>) {
        let mut once = Bits::EMPTY;
        let mut twice = Bits::EMPTY;
        for line in self.attack[0].iter() {
            twice = twice | (once & incidence.cells_of[line]);
            once = once | incidence.cells_of[line];
        }
        (once & self.free, twice & self.free)
    }

    #[inline(always)]
    pub(crate) fn counter(
        &self,
        incidence: &Incidence<C, W>,
        threat: usize,
        block: usize,
    ) -> Counter {
        let lines =
            (self.defence[0] & incidence.lines_through[block]) - incidence.lines_through[threat];
        if lines.is_empty() {
            return Counter::None;
        }
        let mut lines = lines.iter();
        let gap = lines
            .next()
            .and_then(|line| self.other_gap(incidence, line, block));
        match gap {
            Some(gap) if lines.next().is_none() => Counter::Threat(gap),
            _ => Counter::Fork,
        }
    }

    /// A pair's empty cell other than this one.
    #[inline(always)]
    fn other_gap(&self, incidence: &Incidence<C, W>, pair: usize, cell: usize) -> Option<usize> {
        (incidence.cells_of[pair] & self.free).without(cell).first()
    }

    #[inline(always)]
    pub(crate) fn after(&self, incidence: &Incidence<C, W>, threat: usize, block: usize) -> Self {
        let attacked = incidence.lines_through[threat];
        let blocked = incidence.lines_through[block];
        let touched = attacked | blocked;
        let mut next = *self;
        next.free = self.free.without(threat).without(block);
        for level in 0..L {
            next.attack[level] = self.attack[level] - touched;
            next.defence[level] = self.defence[level] - touched;
            // The one line through both cells is the pair itself, so no line that gains a piece is
            // also closed.
            if level + 1 < L {
                next.attack[level] = next.attack[level] | (self.attack[level + 1] & attacked);
                next.defence[level] = next.defence[level] | (self.defence[level + 1] & blocked);
            }
        }
        next
    }

    /// Plays these threats in turn, and returns how many it took to make two at once.
    #[inline(always)]
    pub(crate) fn replay(
        &self,
        incidence: &Incidence<C, W>,
        mut forced: Option<usize>,
        threats: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let mut state = *self;
        for (step, threat) in threats.enumerate() {
            if !state.free.contains(threat) || forced.is_some_and(|forced| forced != threat) {
                return None;
            }
            let pairs = state.attack[0] & incidence.lines_through[threat];
            let mut pairs = pairs.iter();
            let block = state.other_gap(incidence, pairs.next()?, threat)?;
            if pairs.next().is_some() {
                return Some(step + 1);
            }
            forced = match state.counter(incidence, threat, block) {
                Counter::None => None,
                Counter::Threat(cell) => Some(cell),
                Counter::Fork => return None,
            };
            state = state.after(incidence, threat, block);
        }
        None
    }
}
