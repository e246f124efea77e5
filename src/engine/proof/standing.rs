//! What a strategy proves of a position in a game.
//!
//! A strategy is written for X, but the rules treat both sides alike. So here it is played by the
//! *winner*: the side that moves when both have as many pieces.

use super::strategy::Strategy;
use crate::{
    engine::board::{grid::Grid, symmetry::Symmetries},
    rules::{Cell, Player, Position},
};

/// No strategy has an entry with this many pieces a side, which spares long games the lookups.
const MOST_PIECES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    // The winner is to move.
    WonBy(Cell),
    WonByRun,
    /// The winner had a run, and has made only threats since. That proves nothing, but is worth a
    /// long look.
    Running,
    // The other side is to move.
    Lost,
    /// It must block one of those threats.
    Blocking,
}

/// Follows the game from its start. `None` if it has left the strategy and not come back to it, or
/// was never in it.
pub(crate) fn standing(strategy: &Strategy, position: &Position) -> Option<Standing> {
    let mut grid = Grid::at_start(position);
    let follower = Follower {
        strategy,
        symmetries: Symmetries::of(position.board().shape()),
        winner: winner(&grid)?,
    };
    let mut standing = follower.at_start(&grid);
    for &cell in position.moves() {
        let is_winners_move = grid.mover() == follower.winner;
        grid.play(cell);
        standing = if is_winners_move {
            follower.after_winners_move(standing, &grid, cell)
        } else {
            follower.after_defence(standing, &grid)
        };
    }
    standing
}

/// `None` if no game from the empty board has these numbers of pieces with this side to move.
fn winner(grid: &Grid) -> Option<Player> {
    let ours = grid.cells_owned(grid.mover()).count();
    let theirs = grid.cells_owned(grid.mover().opponent()).count();
    if ours == theirs {
        Some(grid.mover())
    } else if ours + 1 == theirs {
        Some(grid.mover().opponent())
    } else {
        None
    }
}

struct Follower<'a> {
    strategy: &'a Strategy,
    symmetries: &'static Symmetries,
    winner: Player,
}

impl Follower<'_> {
    fn at_start(&self, grid: &Grid) -> Option<Standing> {
        if grid.mover() == self.winner {
            return self.after_defence(None, grid);
        }
        // A diagram does not say which piece came last, so any may have been an entry's move.
        for last in grid.cells_owned(self.winner) {
            let (mut winners, losers) = self.pieces(grid);
            winners.retain(|&cell| cell != last);
            if let Some(planned) = self.entry(&winners, &losers)
                && self.is_as_planned(grid, last, planned)
            {
                return Some(Standing::Lost);
            }
        }
        None
    }

    fn after_winners_move(
        &self,
        before: Option<Standing>,
        grid: &Grid,
        played: Cell,
    ) -> Option<Standing> {
        match before? {
            Standing::WonBy(planned) if self.is_as_planned(grid, played, planned) => {
                Some(Standing::Lost)
            }
            Standing::WonByRun | Standing::Running if grid.has_threat(self.winner) => {
                Some(Standing::Blocking)
            }
            _ => None,
        }
    }

    fn after_defence(&self, before: Option<Standing>, grid: &Grid) -> Option<Standing> {
        // A win or a block comes before any entry.
        let win = grid.completion(self.winner);
        let forced = win.or_else(|| grid.completion(self.winner.opponent()));
        if forced.is_none() {
            let (winners, losers) = self.pieces(grid);
            if let Some(cell) = self.entry(&winners, &losers) {
                return Some(Standing::WonBy(cell));
            }
        }
        match (before?, forced) {
            (Standing::Lost, Some(cell)) => Some(Standing::WonBy(cell)),
            (Standing::Lost, None) => Some(Standing::WonByRun),
            (Standing::Blocking, _) => Some(Standing::Running),
            _ => None,
        }
    }

    /// Whether the move just played gave the same position as the planned one, up to symmetry.
    fn is_as_planned(&self, grid: &Grid, played: Cell, planned: Cell) -> bool {
        let (mut winners, losers) = self.pieces(grid);
        let (reached, _) = self.symmetries.least(&winners, &losers);
        winners.retain(|&cell| cell != played);
        winners.push(planned);
        let (meant, _) = self.symmetries.least(&winners, &losers);
        reached == meant
    }

    /// The strategy's move, turned to fit these pieces.
    fn entry(&self, winners: &[Cell], losers: &[Cell]) -> Option<Cell> {
        if winners.len() >= MOST_PIECES {
            return None;
        }
        let (image, symmetry) = self.strategy.entry(winners, losers)?;
        let mut cells = self.strategy.board().playable_cells();
        cells.find(|&cell| self.symmetries.image(symmetry, cell) == image)
    }

    /// The winner's, and the other side's.
    fn pieces(&self, grid: &Grid) -> (Vec<Cell>, Vec<Cell>) {
        let winners = grid.cells_owned(self.winner).collect();
        let losers = grid.cells_owned(self.winner.opponent()).collect();
        (winners, losers)
    }
}
