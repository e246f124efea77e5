//! Finds even openings by playing them.

use rustc_hash::FxHashSet;

use super::{Advantage, CASUAL, Openings};
use crate::{
    engine::{
        Engine, Level, Limits, Value,
        arena::{Tally, play_levels, random_opening},
        grid::Grid,
        symmetry::Symmetries,
    },
    rules::{Board, Player, Position},
};

const OPENING_MOVES: usize = 4;
const CASUAL_GAMES: u64 = 400;
const STRONG_GAMES: u64 = 100;
/// Level 4 is quick, and throws out most openings before level 5 is troubled.
const SCREENS: [(Level, u64); 2] = [(Level::ALL[3], 60), (Level::STRONGEST, 40)];
/// An opening with a result that this many nodes can prove is not even, however it plays.
const PROOF_NODES: u64 = 500_000;
/// How far the wins of the whole set may stray from its losses, at either level.
const MOST_DRIFT: i64 = 12;
const MOST_CANDIDATES: u64 = 200_000;

/// Measures the empty board, and looks for `count` even openings. Level 5 plays with `nodes` a move.
pub fn measure_openings(board: Board, count: usize, nodes: u64, mut on_found: impl FnMut(usize)) -> Openings {
    let from_empty = |level, games| {
        let mut tally = Tally::default();
        (0..games)
            .for_each(|seed| tally.record(play_levels(&mut Position::new(board), [level; 2], nodes, seed), Player::X));
        tally
    };
    let advantage = Advantage {
        board,
        casual: from_empty(CASUAL, CASUAL_GAMES),
        strong: from_empty(Level::STRONGEST, STRONG_GAMES),
    };

    let (mut fair, mut seen, mut drifts) = (Vec::new(), FxHashSet::default(), [0; 2]);
    let mut candidates = (0..MOST_CANDIDATES).map(|seed| random_opening(board, OPENING_MOVES, seed));
    while fair.len() < count
        && let Some(opening) = candidates.next()
    {
        if is_lopsided(&opening)
            && seen.insert(Symmetries::of(board.shape()).least_of(&Grid::new(&opening)).0)
            && let Some(quick) = screen(&opening, SCREENS[0], nodes, drifts[0])
            && let Some(strong) = screen(&opening, SCREENS[1], nodes, drifts[1])
            && Engine::new().threads(1).analyse(&opening, Limits::new().nodes(PROOF_NODES)).value == Value::Unknown
        {
            drifts = [drifts[0] + quick.lead(), drifts[1] + strong.lead()];
            fair.push((opening.moves().to_vec(), strong));
            on_found(fair.len());
        }
    }
    Openings { advantage, fair }
}

/// No piece has another opposite it, so O cannot fall back on the mirror.
fn is_lopsided(opening: &Position) -> bool {
    let grid = Grid::new(opening);
    opening.moves().iter().all(|&cell| opening.owner(grid.opposite(cell)).is_none())
}

/// X's results, unless one side pulls ahead, here or over the whole set.
fn screen(opening: &Position, (level, games): (Level, u64), nodes: u64, drift: i64) -> Option<Tally> {
    let mut tally = Tally::default();
    for seed in 0..games {
        tally.record(play_levels(&mut opening.clone(), [level; 2], nodes, seed), Player::X);
        if tally.lead().unsigned_abs() > 4 + seed / 5 {
            return None;
        }
    }
    ((drift + tally.lead()).abs() <= MOST_DRIFT).then_some(tally)
}
